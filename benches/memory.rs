//! The heap that a crowd takes, index included, while it fills and then moves for some ticks, and that
//! of areas.

use allocation_counter::measure;
use hitmask::{Body, Crowd, Flights, Rehit, Shape, Skill, Whereabouts};
use hitmask_scenes::{Frame, Scene, Simulation};
use hitmask_scenes::{Level, build_mesh};
use std::time::Duration;

const VIEWS: usize = 1_000;

fn main() {
    crowds();
    areas();
    meshes();
}

fn meshes() {
    println!("\ntriangles,bytes_a_triangle,bytes_while_building");
    for side in [400.0, 2_530.0] {
        let triangles = Level::new(side, 1).triangles;
        let mut map = None;
        let heap = allocation_counter::measure(|| map = build_mesh(&triangles).ok());
        let each = |bytes: f64| bytes / triangles.len() as f64;
        println!(
            "{},{:.0},{:.0}",
            triangles.len(),
            each(heap.bytes_current as f64),
            each(heap.bytes_max as f64)
        );
    }
}

/// What more bodies inside cost: the same views on the same moving crowd, at two ranges.
fn areas() {
    let [(few, small), (many, large)] = [1.0, 90.0].map(views);
    let bytes = (large - small) as f64 / (many - few) as f64;
    println!("\nviews,bodies_inside,bytes_a_body_inside,bytes_an_empty_view");
    println!("{VIEWS},{many},{bytes:.1},{}", small / VIEWS as i64);
}

/// How many bodies the views hold in all, and the heap of their flights.
fn views(range: f32) -> (usize, i64) {
    let mut simulation = Simulation::new(&Scene::named("front").unwrap(), 1).unwrap();
    let (mut crowd, mut frame) = (Crowd::new(), Frame::default());
    let bodies: Vec<_> = simulation.bodies().iter().map(Body::from).collect();
    let (handles, mut flights) = (crowd.insert_many(&bodies).unwrap(), Flights::new());
    let mut events = Vec::new();
    let view = Skill::still(Shape::circle(range).unwrap()).until_cancelled();
    let view = view.rehit(Rehit::Reentry).swept(false).build().unwrap();
    for &carrier in &handles[..VIEWS] {
        flights.start(Duration::ZERO, view.at([0.0; 2]).carried_by(carrier)).unwrap();
    }
    for tick in 0..200 {
        simulation.advance(&mut frame);
        let moves = frame.moves.iter().map(|step| (handles[step.body as usize], step.position));
        crowd.walk_many(moves).unwrap();
        flights.tick(&mut crowd, tick * Duration::from_millis(50), &mut events).unwrap();
    }
    let mut inside = Vec::new();
    let count = |it: Whereabouts| flights.inside(it.cast, &mut inside).map_or(0, |()| inside.len());
    let held = flights.iter().map(count).sum();
    (held, -measure(|| drop(flights)).bytes_current)
}

fn crowds() {
    println!("scene,bodies,remembers_walks,bytes_a_body,peak_bytes_a_body");
    for (name, remembers_walks) in
        [("world", false), ("world", true), ("horde", false), ("horde", true)]
    {
        let scene = Scene::named(name).unwrap();
        let mut simulation = Simulation::new(&scene, 1).unwrap();
        let bodies: Vec<_> = simulation.bodies().iter().map(Body::from).collect();
        let mut frames = vec![Frame::default(); 16];
        frames.iter_mut().for_each(|frame| simulation.advance(frame));

        let (mut crowd, mut handles) = (Crowd::new(), Vec::with_capacity(bodies.len()));
        let used = measure(|| {
            crowd = Crowd::with_capacity(bodies.len());
            for Frame { moves, .. } in &frames {
                if remembers_walks {
                    crowd.end_tick_at(Duration::ZERO).unwrap();
                }
                handles.extend(
                    bodies[handles.len()..].iter().map(|&body| crowd.insert(body).unwrap()),
                );
                crowd
                    .walk_many(
                        moves.iter().map(|step| (handles[step.body as usize], step.position)),
                    )
                    .unwrap();
            }
        });
        let [held, peak] = [used.bytes_current as f64, used.bytes_max as f64]
            .map(|bytes| bytes / crowd.len() as f64);
        println!("{name},{},{remembers_walks},{held:.1},{peak:.1}", crowd.len());
    }
}
