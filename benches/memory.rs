//! The heap that a crowd takes, index included, while it fills and then moves for some ticks.

use allocation_counter::measure;
use hitmask::{Body, Crowd};
use hitmask_scenes::{Frame, Scene, Simulation};

fn main() {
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
                    crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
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
