//! The index may never change an answer, so no answer shows whether it narrows a search or keeps its
//! layout. These look at the entries that it hands out.

use super::{Area, Areas, Grids, Index, outward};
use crate::lanes::{Lanes, Quad, Task};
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

/// Off the origin, with a rare class of large bodies, whose grid is a coarse one.
fn crowd_of_two_sizes() -> Crowd {
    let body = |(id, at)| Body::new(id, at).radius(if id % 40 == 0 { 12.0 } else { 0.9 });
    let mut crowd = Crowd::new();
    crowd.insert_many(&(0..).zip(points(700.0, 1_000.0)).map(body).collect::<Vec<_>>()).unwrap();
    assert!(crowd.index.each_grid(Grids(!0)).any(|(_, grid)| grid.shift > 0));
    crowd
}

#[test]
fn a_sliding_box_finds_once_each_body_that_it_passes_and_few_others() {
    let (crowd, mut rng) = (crowd_of_two_sizes(), Pcg32::seed_from_u64(1));
    let (mut found_in_all, mut passed_in_all) = (0, 0);
    for origin in points(700.0, 600.0).into_iter().take(60) {
        let slide = [(); 2].map(|()| rng.random_range(-4..5) as f32 * 111.0);
        let sides = [(); 4].map(|()| rng.random_range(0.0..70.0));
        let extents = outward(slide).fast_max(Quad::ZERO) + Quad::from(sides);
        let mut found = vec![0; BODIES];
        for (_, grid) in crowd.index.each_grid(Grids(!0)) {
            crowd.index.any_rows(grid, &Area { origin, extents, slide }, &mut |first, last| {
                let entries =
                    (first..=last).flat_map(|cell| crowd.index.cells.members(cell as usize));
                entries.for_each(|entry| found[entry.slot as usize] += 1);
            });
        }
        for ((_, body), &found) in crowd.iter().zip(&found) {
            let is_passed = (0..=50).any(|step| {
                (0..2).all(|axis| {
                    let at = body.position[axis] - origin[axis] - slide[axis] * step as f32 / 50.0;
                    -sides[axis] - body.radius < at && at < sides[axis + 2] + body.radius
                })
            });
            assert!(found == 1 || found == 0 && !is_passed, "{body:?} {origin:?} {slide:?}");
            (found_in_all, passed_in_all) =
                (found_in_all + found, passed_in_all + i32::from(is_passed));
        }
    }
    assert!(found_in_all < 2 * passed_in_all, "{found_in_all} for {passed_in_all}");
}

#[test]
fn plain_rows_are_those_of_the_general_search_in_coarse_grids_too() {
    let Crowd { index, .. } = crowd_of_two_sizes();
    for at in points(700.0, 900.0).into_iter().take(300) {
        let area = Area::new(at, Quad::splat(25.0));
        for (_, grid) in index.each_grid(Grids(!0)) {
            let (rows, mut runs) = (index.few_rows(grid, &area), Vec::new());
            index.any_rows(grid, &area, &mut |first, last| runs.push((first, last - first)));
            let plain = (0..rows.count).map(|row| (rows.first + row * grid.columns, rows.width));
            assert_eq!(runs, plain.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_gathering_draws_holes_from_around_it_without_a_new_layout() {
    let (mut crowd, handles) = even_crowd(1.0);
    let layout = crowd.index.layout;
    for (&handle, to) in handles.iter().zip(points(100.0, 30.0)).take(600) {
        crowd.teleport(handle, to).unwrap();
    }
    assert_eq!(crowd.index.layout, layout);
    assert!(crowd.index.cells.entries.len() < 3 * BODIES / 2);
}

#[test]
fn a_new_kind_of_body_gets_a_grid_that_fits_and_is_skipped_once_it_has_gone() {
    let (mut crowd, _) = even_crowd(1.0);
    let insert = |at| crowd.insert(Body::new(0, at).layers(Layers::from_bits(5))).unwrap();
    let strangers: Vec<_> = points(0.0, 1_000.0).into_iter().take(400).map(insert).collect();
    let count = usual_candidates(&crowd, 0.0, 1_000.0);
    assert!(crowd.index.has_mixed() && count < 60, "{count} candidates");
    strangers.into_iter().for_each(|stranger| _ = crowd.remove(stranger));
    assert!(!crowd.index.has_mixed());
    assert_eq!(crowd.index.each_grid(Grids(!0)).count(), 3);
}

#[test]
fn a_crowd_that_shrinks_gives_back_its_cells() {
    let (mut crowd, handles) = even_crowd(1.0);
    let cells = crowd.index.cells.cells.len();
    handles[100..].iter().for_each(|&handle| _ = crowd.remove(handle));
    assert!(crowd.index.cells.cells.capacity() < cells / 2);
}

#[test]
fn a_giant_is_tested_only_by_the_casts_near_it() {
    struct Near<'a>(&'a Crowd, &'a Areas);

    impl Task for Near<'_> {
        type Output = u32;

        fn run<V: Lanes>(self, lanes: V) -> u32 {
            let Self(Crowd { index, bodies, .. }, areas) = self;
            let (_, giants) = index.each_grid(Grids(!0)).find(|(_, grid)| grid.last == 0).unwrap();
            index.near_casts(lanes, bodies, giants, areas, 16)
        }
    }

    let (mut crowd, _) = even_crowd(1.0);
    let giant = crowd.iter().find(|(_, body)| body.radius > 100.0).unwrap().0;
    crowd.teleport(giant, [30.0, -70.0]).unwrap();
    let (mut areas, sides) = (Areas::default(), [1.0, 2.0, 4.0, 8.0]);
    for cast in 0..16 {
        // Each side of a box in turn faces the giant, and just reaches it or just does not.
        let (side, gap) = (cast % 4, if cast < 8 { 0.1 } else { -0.1 });
        let mut origin = [30.0, -70.0];
        origin[side % 2] += (115.0 + sides[side] + gap) * if side < 2 { 1.0 } else { -1.0 };
        areas.set(cast, &Area::new(origin, Quad::from(sides)), Grids(!0));
    }
    assert_eq!(crowd.cpu.run(Near(&crowd, &areas)), 0xFF00);
}

#[test]
fn a_box_of_any_width_finds_no_entry_twice() {
    let Crowd { index, bodies, .. } = crowd_of_two_sizes();
    for width in (0..4_000).step_by(3) {
        let area = Area::new([700.0, 300.0], Quad::from([0.0, 0.0, width as f32, 50.0]));
        let mut runs = Vec::new();
        index.search(&bodies, &area, Grids(!0), |run| runs.push(run));
        runs.retain(|run| !run.is_empty());
        runs.sort_by_key(|run| run.start);
        assert!(runs.windows(2).all(|pair| pair[0].end <= pair[1].start), "at {width}");
    }
}
