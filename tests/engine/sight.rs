//! Lines against walls and doors, held against whole numbers.

use crate::chance::{Chance, on_backend, property};
use crate::plain::figure::{apart, between, to_segment};
use crate::plain::sight::Ray;
use crate::stage::{ORIGIN, Stage, circle};
use hitmask::{
    Backend, Body, Crowd, Error, Hits, Layers, Line, Map, Pose, Sight, Sights, Targeting, Wall,
};
use std::cell::Cell;

fn line(ray: Ray) -> Line {
    let ([x1, y1, low], [x2, y2, high]) = (ray.from, ray.to);
    let line = Line::new([x1, y1], [x2, y2]).unwrap().elevations(low, high).unwrap();
    ray.layers.map_or(line, |layers| line.wall_layers(layers))
}

fn on_map(walls: &[Wall]) -> Crowd {
    let mut crowd = Crowd::new();
    crowd.set_map(Map::new(walls.iter().copied()).unwrap());
    crowd
}

/// Asks about each ray in every way, and returns how many are free and how many are not.
fn compare(crowd: &Crowd, walls: &[Wall], rays: &[Ray]) -> [usize; 2] {
    let free: Vec<_> = rays.iter().map(|ray| ray.is_free(walls)).collect();
    let firsts: Vec<_> = rays.iter().map(|ray| ray.first_wall(walls)).collect();
    let (lines, mut found): (Vec<_>, _) = (rays.iter().copied().map(line).collect(), Vec::new());
    for crowd in Backend::available().map(|backend| on_backend(crowd, backend)) {
        let together = crowd.sees_many(&lines, &mut Sights::new()).to_vec();
        crowd.first_walls(&lines, &mut found);
        for (number, &ray) in rays.iter().enumerate() {
            let back = Ray { from: ray.to, to: ray.from, ..ray };
            let answers = [together[number], crowd.sees(&line(ray)), crowd.sees(&line(back))];
            assert_eq!(answers, [free[number]; 3], "{ray:?} on {}", crowd.backend());
            let (found, first) = (found[number], firsts[number]);
            assert_eq!(found.map(|hit| hit.wall), first.map(|(id, _)| id), "{ray:?}");
            let (Some(found), Some((_, share))) = (found, first) else { continue };
            let [from, to] = [ray.from, ray.to].map(|[x, y, _]| [x, y].map(f64::from));
            assert!((found.distance - share * apart(from, to)).abs() <= 1e-7 * apart(from, to));
            let [x, y] = found.position;
            let is_level = ray.from[2] == ray.to[2];
            let so_far = Ray { to: [x, y, ray.to[2]], ..ray };
            assert!(!is_level || so_far.first_wall(walls).is_none(), "{ray:?} stops at {found:?}");
            // A line has to back up farther if it passes a wall within the grain of `f32`.
            let (stop, met) = (found.position.map(f64::from), between(from, to, share));
            let size = f64::from(x.abs().max(y.abs()));
            let is_grazed = |wall: &Wall| {
                let [start, end] = [wall.from, wall.to].map(|it| it.map(f64::from));
                let along = to_segment(start, end, between(stop, met, 0.5));
                along.min(to_segment(from, met, start)).min(to_segment(from, met, end))
                    <= size * 1e-6
            };
            let backed = apart(stop, met);
            assert!(
                backed <= size * 1e-4 + 1e-3 || walls.iter().any(is_grazed),
                "{ray:?}: {backed}"
            );
        }
    }
    let count = free.iter().filter(|&&is_free| is_free).count();
    [count, rays.len() - count]
}

/// From a few eyes, to points of the grid, to the ends of walls, and to just beside those.
fn any_rays(chance: &mut Chance, walls: &[Wall], centre: [f32; 2], spread: f32) -> Vec<Ray> {
    let point = |chance: &mut Chance| {
        let end = Some(chance.pick(walls).from).filter(|end| (end[0] - centre[0]).abs() < 99.0);
        let on_grid = chance.on_grid(centre, spread);
        let [x, y] = end.filter(|_| chance.one_in(4)).unwrap_or(on_grid);
        let x = chance.pick(&[x, x, x, x.next_up(), x.next_down()]);
        [x, y, chance.pick(&[0.0, 1.0]) * chance.whole(4)]
    };
    let mut rays = Vec::new();
    for _ in 0..6 {
        let (from, layers) = (point(chance), chance.one_in(4).then_some(Layers::from_bits(1)));
        let count = chance.pick(&[1, 3, 9, 20, 45]);
        rays.extend((0..count).map(|_| Ray { from, to: point(chance), layers }));
    }
    rays
}

/// Away from the axes, where `f32` is too fine for the model.
fn any_centre(chance: &mut Chance) -> [f32; 2] {
    let far = chance.pick(&[200.0, 17_000.0, 300_000.0]);
    chance.on_grid([far, -far], 50.0)
}

#[test]
fn sight_is_exact_and_mutual() {
    let counts = Cell::new([0; 2]);
    property(60, |chance| {
        let (centre, (count, spread)) =
            (any_centre(chance), chance.pick(&[(4, 1.0), (12, 3.0), (90, 30.0), (900, 60.0)]));
        let mut walls: Vec<_> =
            (0..count).map(|id| chance.wall(id * 7 % 31, centre, spread)).collect();
        // Seams and corners.
        for number in (1..walls.len()).step_by(2) {
            walls[number].from = walls[number - 1].to;
        }
        if chance.one_in(3) {
            let way = chance.pick(&[[1.0, 0.0], [1.0, 1.0], [3.0, -2.0]]);
            let end = |length: f32| [0, 1].map(|i| centre[i] + way[i] * length);
            let length = chance.pick(&[4e3, 1e6, 2e8]);
            walls.push(Wall::new(40, end(-length), end(chance.pick(&[length, 1.0]))));
        }
        let found = compare(&on_map(&walls), &walls, &any_rays(chance, &walls, centre, spread));
        counts.set([0, 1].map(|i| counts.get()[i] + found[i]));
    });
    assert!(counts.get().iter().all(|&count| count > 800), "{counts:?}");
}

#[test]
fn doors_come_and_go() {
    property(12, |chance| {
        let centre = any_centre(chance);
        let fixed = chance.wall(0, centre, 9.0);
        let all: Vec<_> = (0..300).map(|id| chance.wall(1 + id / 2, centre, 60.0)).collect();
        let (mut crowd, mut doors) = (on_map(&[fixed]), Vec::<Wall>::new());
        for _ in 0..8 {
            let (count, opens) = (chance.pick(&[3, 40, 400]), chance.one_in(3));
            for _ in 0..count {
                let door =
                    if chance.one_in(9) { chance.wall(9, centre, 9.0) } else { chance.pick(&all) };
                if opens || chance.one_in(4) {
                    let is_there = doors.iter().any(|other| other.id == door.id);
                    assert_eq!(
                        crowd.remove_door(door.id).err(),
                        (!is_there).then_some(Error::NoSuchDoor)
                    );
                    doors.retain(|other| other.id != door.id);
                } else {
                    crowd.add_door(door).unwrap();
                    doors.push(door);
                }
            }
            assert_eq!(crowd.doors().count(), doors.len());
            assert!(crowd.doors().all(|door| doors.contains(&door)));
            let walls = [&doors[..], &[fixed]].concat();
            compare(&crowd, &walls, &any_rays(chance, &walls, centre, 20.0));
        }
    });
}

#[test]
fn merged_edges_of_tiles_block_as_the_single_edges_do() {
    property(30, |chance| {
        let ([columns, rows], origin) = ([(); 2].map(|()| 1 + chance.below(9)), any_centre(chance));
        let tiles: Vec<_> = (0..columns * rows).map(|_| chance.one_in(3)).collect();
        let is_solid = |x: usize, y: usize| x < columns && y < rows && tiles[y * columns + x];
        let corner = |x: usize, y: usize| [origin[0] + x as f32 / 2.0, origin[1] + y as f32 / 2.0];
        let mut edges = vec![Wall::new(0, origin, origin)];
        for (x, y) in (0..=columns).flat_map(|x| (0..=rows).map(move |y| (x, y))) {
            if is_solid(x, y) != is_solid(x.wrapping_sub(1), y) {
                edges.push(Wall::new(0, corner(x, y), corner(x, y + 1)));
            }
            if is_solid(x, y) != is_solid(x, y.wrapping_sub(1)) {
                edges.push(Wall::new(0, corner(x, y), corner(x + 1, y)));
            }
        }
        let merged = Wall::around_tiles(&tiles, columns, 0.5, origin).unwrap();
        assert!(
            merged.len() < edges.len() && merged.iter().zip(1..).all(|(wall, id)| wall.id == id)
        );
        let crowd = on_map(&merged);
        for ray in any_rays(chance, &edges, corner(columns / 2, rows / 2), 3.0) {
            assert_eq!(crowd.sees(&line(ray)), ray.is_free(&edges), "{ray:?}");
        }
    });
}

#[test]
fn nothing_leaks_through_a_seam_a_corner_or_a_diagonal_gap() -> Result<(), Error> {
    let seam: Vec<_> = Wall::polyline(1, [[2.0, -3.0], [2.0, 2.0], [2.0, 5.0]]).collect();
    let corner: Vec<_> = Wall::polyline(1, [[2.0, -3.0], [2.0, 2.0], [-3.0, 2.0]]).collect();
    let gap = Wall::around_tiles(&[false, true, true, false], 2, 2.0, ORIGIN)?;
    for walls in [seam, corner, gap] {
        assert!(!on_map(&walls).sees(&Line::new([1.0, 1.0], [3.0, 3.0])?));
    }
    Ok(())
}

#[test]
fn along_a_wall_and_onto_it_is_free_but_a_shot_meets_it_there() -> Result<(), Error> {
    let crowd =
        on_map(&[Wall::new(1, [2.0, -3.0], [2.0, 3.0]), Wall::new(2, [1.0, 0.0], [1.0, 0.0])]);
    let [along, onto, away] =
        [[[2.0, -9.0], [2.0, 9.0]], [ORIGIN, [2.0, 0.0]], [[2.0, 0.0], ORIGIN]]
            .map(|[from, to]| Line::new(from, to).unwrap());
    assert!(crowd.sees(&along) && crowd.sees(&onto) && crowd.sees(&away));
    assert_eq!((crowd.first_wall(&along), crowd.first_wall(&away)), (None, None));
    let stop = crowd.first_wall(&onto).unwrap();
    assert!(stop.distance == 2.0 && (1.999_999..2.0).contains(&stop.position[0]));
    Ok(())
}

#[test]
fn a_tall_body_is_seen_over_a_low_wall() -> Result<(), Error> {
    let bodies = [0.0, 4.0, 4.1].into_iter().zip(1..);
    let stage = Stage::of(bodies.map(|(height, id)| Body::new(id, [8.0, 0.0]).height(height)))
        .with_walls([Wall::new(5, [4.0, -1.0], [4.0, 1.0]).top(2.0)]);
    let nova = circle(9.0);
    let query = nova.at(ORIGIN)?.targeting(Targeting::new().walls_block(true));
    assert!(stage.crowd.hits(&query, &mut Hits::new()).iter().map(|hit| hit.id).eq([3]));
    Ok(())
}

#[test]
fn an_offset_does_not_carry_the_eye_through_a_wall() -> Result<(), Error> {
    let stage = Stage::new(&[[8.0, 0.0]]).with_walls([Wall::new(5, [4.0, -1.0], [4.0, 1.0])]);
    let hammer = circle(1.0).offset(8.0, 0.0)?;
    let query = hammer.at(ORIGIN)?.targeting(Targeting::new().walls_block(true));
    assert_eq!(stage.crowd.explain(&query, stage.body[1]).to_string(), "hidden by wall 5");
    Ok(())
}

#[test]
fn a_flank_counts_if_both_the_eye_and_the_centre_see_it() {
    let counts = Cell::new([0; 2]);
    property(30, |chance| {
        let centre = chance.on_grid([200.0, -200.0], 50.0);
        let walls: Vec<_> = (0..25).map(|id| chance.wall(id, centre, 20.0)).collect();
        let body = |id| chance.full_body(id, centre, 20.0).radius(chance.within(0.0, 3.0));
        let stage = Stage::of((1..60).map(body)).with_walls(walls.clone());
        let (nova, from) = (circle(99.0), [centre[0] + 0.013, centre[1] + 0.007, 1.0]);
        let query = nova.at(Pose::new([from[0], from[1]]).elevation(1.0)).unwrap();
        let query = query.targeting(Targeting::new().walls_block(true).sight(Sight::Flanks));
        let hits = stage.crowd.hits(&query, &mut Hits::new()).to_vec();
        for (handle, body) in stage.crowd.iter().skip(1) {
            let ([x, y], rays) = (body.position, Ray::to_body(from, &body, None));
            let is_free = |from, to| Ray { from, to, layers: None }.is_free(&walls);
            let (dx, dy) = (x - from[0], y - from[1]);
            let shows_a_flank = |radius: f32| {
                [radius, -radius].map(|side| side / dx.hypot(dy)).iter().any(|share| {
                    rays.iter().any(|ray| {
                        let flank = [x - dy * share, y + dx * share, ray.to[2]];
                        is_free(from, flank) && is_free(ray.to, flank)
                    })
                })
            };
            let [less, more] = [-0.01, 0.01].map(|off| shows_a_flank(body.radius + off));
            let (is_seen, is_hit) = (
                rays.iter().any(|ray| ray.is_free(&walls)),
                hits.iter().any(|hit| hit.handle == handle),
            );
            assert!(less != more || is_hit == (is_seen || less), "{body:?}");
            assert_eq!(stage.crowd.explain(&query, handle).to_string() == "hit", is_hit);
            counts
                .set([0, 1].map(|i| counts.get()[i] + usize::from(!is_seen && is_hit == (i == 1))));
        }
    });
    assert!(counts.get().iter().all(|&count| count > 80), "{counts:?}");
}

#[test]
fn thousands_of_walls_on_one_spot_and_walls_across_all_the_world() -> Result<(), Error> {
    let heap = (0..20_000).map(|id| Wall::new(30_000 - id, [5.0, -1.0], [5.0, 1.0]));
    let long = (0..300).map(|id| Wall::new(id, [-1e15, 9.0 + id as f32], [1e15, 9.0 + id as f32]));
    let crowd = on_map(&heap.chain(long).collect::<Vec<_>>());
    let ends = [[9.0, 0.0], [9.0, 8.0], [3.0, 9.5], [1e15, 1e15], [-1e15, 9.0]];
    let lines = ends.map(|to| Line::new(ORIGIN, to).unwrap());
    assert_eq!(crowd.sees_many(&lines, &mut Sights::new()), [false, true, false, false, true]);
    let firsts = lines.map(|line| crowd.first_wall(&line).map(|hit| hit.wall));
    assert_eq!(firsts, [Some(10_001), None, Some(0), Some(0), Some(0)]);
    Ok(())
}

#[test]
fn zones_share_a_map_across_threads_but_not_their_doors() -> Result<(), Error> {
    let (first, line) =
        (on_map(&[Wall::new(1, [9.0, -1.0], [9.0, 1.0])]), Line::new(ORIGIN, [20.0, 0.0])?);
    let map = first.map().clone();
    let other = std::thread::spawn(move || {
        let mut second = Crowd::new();
        second.add_door(Wall::new(2, [4.0, -1.0], [4.0, 1.0])).unwrap();
        second.set_map(map);
        second.first_wall(&line).map(|hit| hit.wall)
    });
    assert_eq!(
        (other.join().unwrap(), first.first_wall(&line).map(|hit| hit.wall)),
        (Some(2), Some(1))
    );
    Ok(())
}

#[test]
fn an_eye_that_all_but_touches_a_long_wall_sees_only_its_own_side() {
    let walls = [Wall::new(1, [-1e4, -1e4], [1e4, 1e4])];
    let ends = [[3.0, 1.0], [1.0, 3.0], [-1.0, -3.0], [-3.0, -1.0]];
    let lines = ends.map(|to| Line::new([0.0, 1e-4], to).unwrap());
    assert_eq!(on_map(&walls).sees_many(&lines, &mut Sights::new()), [false, true, false, true]);
}
