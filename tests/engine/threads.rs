//! Work that is split among threads gives what one thread gives.

use crate::chance::{Chance, crowd_of};
use hitmask::{Batch, Body, Columns, Contacts, Crowd, Handle, HitBy, Hits, Mask, Shape, Targeting};

const BODIES: usize = 270_003;

fn in_pool(threads: usize, work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
}

fn large_crowd(chance: &mut Chance) -> (Vec<Body>, Crowd, Vec<Handle>) {
    let bodies: Vec<_> = (0..BODIES as u64).map(|id| chance.body(id, [0.0; 2], 3_000.0)).collect();
    let (crowd, handles) = crowd_of(&bodies);
    (bodies, crowd, handles)
}

#[test]
fn masks_have_the_same_bits() {
    let (bodies, ..) = large_crowd(&mut Chance::new(1));
    let [x, y] =
        [0, 1].map(|axis| bodies.iter().map(|body| body.position[axis]).collect::<Vec<_>>());
    let (columns, sector) =
        (Columns::points(&x, &y).unwrap(), Shape::sector(4_000.0, 300.0).unwrap());
    in_pool(3, || {
        let (mut alone, mut split) = (Mask::new(), Mask::new());
        columns.mask(&sector, [5.0, 5.0], &mut alone).unwrap();
        columns.par_mask(&sector, [5.0, 5.0], &mut split).unwrap();
        assert!(alone.count() > BODIES / 2 && alone.words() == split.words());
    });
}

#[test]
fn a_batch_has_the_same_hits_in_the_casts_order() {
    let chance = &mut Chance::new(2);
    let (_, crowd, _) = large_crowd(chance);
    let shapes: Vec<_> = (0..20).map(|_| chance.shape()).collect();
    let (mut alone, mut split) = (Batch::new(), Batch::new());
    for (threads, count) in [(3, 5_001), (2, 1_500), (3, 7)] {
        let query = |i: usize| {
            let origin = chance.near([0.0; 2], 3_000.0);
            shapes[i % 20].at(chance.pose(origin)).unwrap()
        };
        let queries: Vec<_> = (0..count).map(query).collect();
        crowd.batch(&queries, &mut alone);
        in_pool(threads, || crowd.par_batch(&queries, &mut split));
        assert!(alone.iter().eq(split.iter()) && (0..count).all(|i| alone[i] == split[i]));
        assert_eq!(split.flat().len(), alone.iter().flatten().count());
    }
}

#[test]
fn a_bulk_write_leaves_the_same_crowd_whatever_its_rows() {
    let chance = &mut Chance::new(3);
    let (bodies, mut alone, handles) = large_crowd(chance);
    alone.end_tick_at(std::time::Duration::ZERO).unwrap();
    let mut split = alone.clone();
    let wall = Shape::rect(0.0, 900.0).unwrap();
    for disorder in 0..5 {
        let mut positions: Vec<_> =
            bodies.iter().map(|body| chance.near(body.position, 1.0)).collect();
        let mut handles = handles.clone();
        match disorder {
            1 => positions[100_000][0] = f32::NAN,
            2 => {
                (handles[40], positions[40]) = (handles[BODIES - 40], bodies[BODIES - 40].position)
            }
            3 => drop((handles.reverse(), positions.reverse())),
            _ => {}
        }
        let outcome = alone.walk_columns(&handles, &positions).map_err(|error| error.to_string());
        in_pool(2 + disorder % 2, || {
            assert_eq!(
                split.par_walk_columns(&handles, &positions).map_err(|error| error.to_string()),
                outcome
            );
        });
        assert!(alone.iter().eq(split.iter()));
        let sweep = wall.at([-2_000.0, 0.0]).unwrap().travelling(4_000.0).unwrap();
        assert!(
            alone.sweep(&sweep, &mut Contacts::new()) == split.sweep(&sweep, &mut Contacts::new())
        );
        alone.end_tick_at(std::time::Duration::ZERO).unwrap();
        split.end_tick_at(std::time::Duration::ZERO).unwrap();
    }
}

#[test]
fn a_split_write_leaves_every_body_where_queries_find_it() {
    let chance = &mut Chance::new(4);
    let (bodies, mut crowd, handles) = large_crowd(chance);
    let mut positions: Vec<_> = bodies.iter().map(|body| body.position).collect();
    let (dot, mut hits) = (Shape::circle(0.0).unwrap(), Hits::new());
    for (threads, pace) in [(2, 3.0), (3, 40.0), (9, 9.0)] {
        positions.iter_mut().for_each(|at| *at = chance.near(*at, pace));
        in_pool(threads, || crowd.par_walk_columns(&handles, &positions).unwrap());
        for (&handle, &at) in handles.iter().zip(&positions).step_by(3) {
            let query = dot.at(at).unwrap().targeting(Targeting::new().hit_by(HitBy::Center));
            assert!(crowd.hits(&query, &mut hits).iter().any(|hit| hit.handle == handle));
        }
    }
}
