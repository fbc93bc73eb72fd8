//! The index never changes an answer, so answers cannot show whether it narrows a query or keeps
//! its layout. These tests look at the candidate blocks instead.

use super::rebuild::BULK_MOVE_MIN_ROWS;
use super::{Index, Location};
use crate::geometry::{Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Scalar};
use crate::{Body, Crowd, Handle};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const BODIES: usize = 10_000;

fn points(centre: f32, side: f32) -> Vec<[f32; 2]> {
    let mut rng = Pcg32::seed_from_u64(side.to_bits().into());
    (0..BODIES).map(|_| [(); 2].map(|()| centre + side * rng.random_range(-0.5..0.5))).collect()
}

/// One body to 100 square units, with a giant and a body parked far away.
fn even_crowd(scale: f32) -> (Crowd, Vec<Handle>) {
    let mut crowd = Crowd::new();
    crowd.insert(Body::new(0, [1e9, 1e9])).unwrap();
    crowd.insert(Body::new(0, [0.0, 0.0]).radius(115.0 * scale)).unwrap();
    let insert = |(id, at)| crowd.insert(Body::new(id, at).radius(0.5 * scale)).unwrap();
    let handles = (0..).zip(points(0.0, 1_000.0 * scale)).map(insert).collect();
    (crowd, handles)
}

fn find_blocks(index: &Index, [x, y]: [f32; 2], degrees: f32, half: [f32; 2]) -> Vec<u32> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let frame = Frame { x, y, cos, sin };
    let envelope = Envelope { centre: [0.0; 2], half, rounding: 0.0 };
    let mut blocks = List::default();
    index.find_blocks(Scalar::default(), envelope.aabb(&frame), &|| (frame, envelope), &mut blocks);
    blocks.to_vec()
}

/// The mean number of candidate lanes for AABBs that each hold about 16 bodies.
fn mean_candidate_lanes(crowd: &Crowd, centre: f32, side: f32) -> usize {
    let boxes = points(centre, 0.9 * side).into_iter().take(200);
    boxes
        .map(|at| BLOCK * find_blocks(&crowd.index, at, 0.0, [side / 50.0; 2]).len())
        .sum::<usize>()
        / 200
}

fn assert_consistent(Crowd { index, bodies, .. }: &Crowd) {
    for slot in bodies.occupied() {
        let location = index.locations[slot];
        let body = bodies.entry(slot);
        let grid = &index.grids[location.grid()];
        let entry = grid.blocks[location.block()].get(location.lane());
        assert_eq!((entry.slot, entry.radius, entry.layers), (body.slot, body.radius, body.layers));
        assert!(grid.may_hold(location.block(), body.position) && grid.max_radius >= body.radius);
        assert!(!index.has_positions || entry.position == body.position);
    }
    let lanes = index.grids.iter().flat_map(|grid| &grid.blocks).flat_map(|block| block.radius);
    assert_eq!(lanes.filter(|radius| !radius.is_nan()).count(), bodies.len());
    assert!(index.grids.iter().all(|grid| grid.first_blocks.is_sorted()));
}

#[test]
fn a_cast_costs_what_is_near_it_in_any_unit() {
    for scale in [0.01, 1.0, 100.0] {
        let lanes = mean_candidate_lanes(&even_crowd(scale).0, 0.0, 1_000.0 * scale);
        assert!((16..80).contains(&lanes), "{lanes} lanes at a scale of {scale}");
    }
}

#[test]
fn bodies_parked_on_one_spot_do_not_coarsen_the_cells() {
    let (mut crowd, _) = even_crowd(1.0);
    crowd.insert_many(&[Body::new(0, [-9_999.0; 2]); BODIES]).unwrap();
    assert!(find_blocks(&crowd.index, [9.0, 9.0], 0.0, [20.0; 2]).len() < 12);
}

#[test]
fn a_long_diagonal_beam_does_not_pay_for_its_box() {
    let (crowd, _) = even_crowd(1.0);
    let along = find_blocks(&crowd.index, [0.0; 2], 0.0, [400.0, 1.0]).len();
    for degrees in [45.0, 120.0, 200.0, 315.0] {
        let count = find_blocks(&crowd.index, [0.0; 2], degrees, [400.0, 1.0]).len();
        assert!(count < 3 * along, "{count} blocks at {degrees}°, and {along} at 0°");
    }
}

#[test]
fn a_box_of_any_size_and_facing_finds_each_of_its_bodies_once() {
    let body = |(id, at)| Body::new(id, at).radius(if id % 40 == 0 { 12.0 } else { 0.9 });
    let mut crowd = Crowd::new();
    let mut rng = Pcg32::seed_from_u64(1);
    crowd.insert_many(&(0..).zip(points(700.0, 1_000.0)).map(body).collect::<Vec<_>>()).unwrap();
    assert!(crowd.index.grids[1].layout.shift > 0);
    for at in points(700.0, 2_000.0).into_iter().take(300) {
        let half = [(); 2].map(|()| 1_500.0 * rng.random_range(0.0_f32..1.0).powi(3));
        let degrees = rng.random_range(0..24) as f32 * 15.0;
        let mut found = vec![0; BODIES];
        for location in find_blocks(&crowd.index, at, degrees, half)
            .into_iter()
            .map(|block_id| Location(block_id * BLOCK as u32))
        {
            let entries = crowd.index.grids[location.grid()].entries(location.block());
            entries.for_each(|entry| found[entry.slot as usize] += 1);
        }
        let (sin, cos) = degrees.to_radians().sin_cos();
        for ((_, body), found) in crowd.iter().zip(found) {
            let [x, y] = [0, 1].map(|axis| body.position[axis] - at[axis]);
            let gaps = [(x * cos + y * sin).abs() - half[0], (y * cos - x * sin).abs() - half[1]];
            let touches = gaps[0].max(0.0).hypot(gaps[1].max(0.0)) < body.radius - 0.01;
            assert!(found == 1 || found == 0 && !touches, "{body:?} {at:?} {degrees} {half:?}");
        }
    }
}

#[test]
fn the_layout_follows_a_crowd_that_gathers_and_scatters() {
    let (mut crowd, handles) = even_crowd(1.0);
    for (centre, side) in [(5_000.0, 100.0), (-300.0, 30_000.0)] {
        // Density is checked after enough changes, however small each one is.
        let positions = points(centre, side);
        for (&handle, &to) in
            handles.iter().cycle().zip(positions.iter().chain(positions.iter().rev()))
        {
            crowd.teleport(handle, to).unwrap();
        }
        assert_consistent(&crowd);
        let lanes = mean_candidate_lanes(&crowd, centre, side);
        assert!((16..130).contains(&lanes), "{lanes} lanes on a side of {side}");
    }
}

#[test]
fn a_steady_crowd_keeps_its_layout_and_a_gathering_draws_holes_from_around_it() {
    let (mut crowd, handles) = even_crowd(1.0);
    let scale = crowd.index.lattice().scale;
    for tick in 0..60 {
        let step = |&[x, y]: &[f32; 2]| [x + 0.9 * tick as f32, y - 0.4 * tick as f32];
        crowd
            .walk_many(handles.iter().copied().zip(points(0.0, 1_000.0).iter().map(step)))
            .unwrap();
    }
    for (&handle, to) in handles.iter().zip(points(100.0, 30.0)).take(600) {
        crowd.teleport(handle, to).unwrap();
    }
    assert_consistent(&crowd);
    assert_eq!(crowd.index.lattice().scale, scale);
}

#[test]
fn the_search_narrows_again_once_the_widest_body_has_gone() {
    let (mut crowd, handles) = even_crowd(1.0);
    handles[..300].iter().for_each(|&body| crowd.set_radius(body, 5.0).unwrap());
    let max_radii = |crowd: &Crowd| crowd.index.grids.each_ref().map(|grid| grid.max_radius);
    let before = max_radii(&crowd);
    for radius in [1.0, 15.0, 9_000.0] {
        let wide = crowd.insert(Body::new(0, [0.0; 2]).radius(radius)).unwrap();
        assert_ne!(max_radii(&crowd), before);
        crowd.remove(wide).unwrap();
        assert!(radius == 1.0 || max_radii(&crowd)[1..] == before[1..]);
    }
}

#[test]
fn a_giant_is_tested_only_by_the_casts_near_it() {
    let (crowd, _) = even_crowd(1.0);
    for ([x, y], gap) in
        [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].into_iter().zip([0.1, -0.1, -0.1, 0.1])
    {
        let blocks =
            find_blocks(&crowd.index, [x * (117.0 + gap), y * (117.0 + gap)], 0.0, [2.0; 2]);
        assert_eq!(
            blocks.into_iter().any(|block| Location(block * BLOCK as u32).grid() > 0),
            gap < 0.0
        );
    }
}

#[test]
fn a_crowd_that_shrinks_gives_back_its_blocks() {
    let (mut crowd, handles) = even_crowd(1.0);
    handles[100..].iter().for_each(|&handle| _ = crowd.remove(handle));
    assert!(crowd.index.grids[0].blocks.capacity() < 200);
}

#[test]
fn a_huge_bulk_move_drops_the_positions_in_the_blocks_until_writes_are_small_again() {
    let mut positions: Vec<_> = (0..BULK_MOVE_MIN_ROWS.div_ceil(BODIES))
        .flat_map(|copy| points(copy as f32, 6_000.0))
        .collect();
    let mut crowd = Crowd::new();
    let bodies: Vec<_> = (0..).zip(&positions).map(|(id, &at)| Body::new(id, at)).collect();
    let handles = crowd.insert_many(&bodies).unwrap();
    for step in [2.0, 900.0] {
        positions.iter_mut().for_each(|at| at[1] += step);
        crowd.walk_columns(&handles, &positions).unwrap();
        assert!(!crowd.index.has_positions);
        assert_consistent(&crowd);
    }
    (0..20).for_each(|_| crowd.walk_columns(&handles[..32], &positions[32..64]).unwrap());
    assert!(crowd.index.has_positions);
    assert_consistent(&crowd);
}
