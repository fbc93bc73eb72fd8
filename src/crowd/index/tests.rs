//! The index may never change an answer, so no answer shows whether it narrows a search. These
//! count the entries that it hands out.

use super::{Area, Index, outward};
use crate::lanes::Quad;
use crate::layers::LayerFilter;
use crate::{Body, Crowd, Handle, Layers};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const BODIES: usize = 10_000;

fn points(centre: f32, side: f32) -> Vec<[f32; 2]> {
    let mut rng = Pcg32::seed_from_u64(side.to_bits().into());
    (0..BODIES).map(|_| [(); 2].map(|()| centre + side * rng.random_range(-0.5..0.5))).collect()
}

/// One body to 100 square units, in two layers, with a giant and a body parked far away.
fn even_crowd(scale: f32) -> (Crowd, Vec<Handle>) {
    let mut crowd = Crowd::new();
    crowd.insert(Body::new(0, [1e9, 1e9]).layers(Layers::from_bits(1))).unwrap();
    crowd
        .insert(Body::new(0, [0.0, 0.0]).radius(115.0 * scale).layers(Layers::from_bits(1)))
        .unwrap();
    let insert = |(id, at)| {
        let body = Body::new(id, at).radius(0.5 * scale).layers(Layers::from_bits(1 + id % 2));
        crowd.insert(body).unwrap()
    };
    let handles = (0..).zip(points(0.0, 1_000.0 * scale)).map(insert).collect();
    (crowd, handles)
}

fn candidates(index: &Index, area: &Area) -> usize {
    let one_layer = LayerFilter { any_of: Some(Layers::from_bits(1)), ..LayerFilter::OPEN };
    let mut count = 0;
    for (_, grid) in index.each_grid(index.grids([&one_layer, &LayerFilter::OPEN])) {
        let cells = &index.cells.cells;
        index.any_rows(grid, area, &mut |first, last| {
            count += (cells[last as usize].end - cells[first as usize].start) as usize;
        });
    }
    count
}

/// The mean over boxes that each hold about eight bodies of one layer.
fn usual_candidates(crowd: &Crowd, centre: f32, side: f32) -> usize {
    let boxes = points(centre, 0.9 * side).into_iter().take(200);
    boxes
        .map(|at| candidates(&crowd.index, &Area::new(at, Quad::splat(side / 50.0))))
        .sum::<usize>()
        / 200
}

#[test]
fn a_cast_costs_what_is_near_it_in_any_unit() {
    for scale in [0.01, 1.0, 100.0] {
        let count = usual_candidates(&even_crowd(scale).0, 0.0, 1_000.0 * scale);
        assert!((8..45).contains(&count), "{count} candidates at a scale of {scale}");
    }
}

#[test]
fn within_the_crowd_a_small_box_is_a_few_plain_rows() {
    let (crowd, _) = even_crowd(1.0);
    let open = crowd.index.grids([&LayerFilter::OPEN; 2]);
    for at in points(0.0, 900.0) {
        let area = Area::new(at, Quad::splat(20.0));
        let mut grids =
            crowd.index.each_grid(open).map(|(_, grid)| grid).filter(|grid| grid.len > 1_000);
        assert!(
            grids.all(|grid| matches!(crowd.index.few_rows(grid, &area).count, 1..=2)),
            "at {at:?}"
        );
    }
}

#[test]
fn a_long_diagonal_flight_does_not_pay_for_its_box() {
    let (crowd, _) = even_crowd(1.0);
    for [x, y] in [[400.0, 400.0], [-400.0, 400.0], [400.0, -400.0], [-400.0, -400.0]] {
        let slide = [2.0 * x, 2.0 * y];
        let extents = outward(slide).fast_max(Quad::ZERO) + 1.0;
        let count = candidates(&crowd.index, &Area { origin: [-x, -y], extents, slide });
        assert!(count < 1_100, "{count} candidates of the 3,200 in the box");
    }
}

#[test]
fn the_layout_follows_a_crowd_that_gathers_and_scatters() {
    let (mut crowd, handles) = even_crowd(1.0);
    for (centre, side) in [(5_000.0, 100.0), (-300.0, 30_000.0)] {
        for (&handle, to) in handles.iter().zip(points(centre, side)).cycle().take(2 * BODIES) {
            crowd.teleport(handle, to).unwrap();
        }
        // The layout is reviewed once enough has changed, however little each change is.
        for (&handle, to) in handles.iter().zip(points(centre, side).into_iter().rev()) {
            crowd.teleport(handle, to).unwrap();
        }
        let count = usual_candidates(&crowd, centre, side);
        assert!((8..80).contains(&count), "{count} candidates on a side of {side}");
    }
}

#[test]
fn cells_grow_for_quick_bodies_and_a_steady_crowd_keeps_its_layout() {
    let (mut crowd, handles) = even_crowd(1.0);
    let mut pace = |step: f32| {
        for tick in 0..60 {
            let swing = step * (tick % 2) as f32;
            let swung: Vec<_> = points(0.0, 1_000.0).iter().map(|&[x, y]| [x + swing, y]).collect();
            crowd.walk_columns(&handles, &swung).unwrap();
        }
        (crowd.index.layout, 1.0 / crowd.index.lattice.scale[0])
    };
    let (calm, still_calm, quick, calm_again) = (pace(0.3), pace(0.3), pace(6.0), pace(0.6));
    assert_eq!(calm, still_calm);
    assert!(quick.1 > 1.9 * calm.1 && calm_again.1 < quick.1, "{calm:?} {quick:?} {calm_again:?}");
}
