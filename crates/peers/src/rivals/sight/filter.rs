//! Sight in a real zone: the last of the filters, since it is the most expensive.

use super::fastest_ray_caster;
use super::ray_caster::{Line, RayCaster};
use crate::rivals::arithmetic::is_finite;
use crate::rivals::changes::Changes;
use crate::rivals::collect::{keep_if, sort_least};
use hitmask_scenes::{Point, Simulation};

pub struct SightFilter {
    ray_caster: Box<dyn RayCaster>,
    /// By the body's number.
    positions: Vec<Point>,
}

impl SightFilter {
    /// `None` without walls.
    pub fn new(start: &Simulation) -> Option<Self> {
        start.scene().has_walls().then(|| Self {
            ray_caster: fastest_ray_caster(start.walls()),
            positions: start.bodies().iter().map(|body| body.position).collect(),
        })
    }

    pub fn follow(&mut self, changes: &Changes) {
        for moves in [&changes.walks, &changes.jumps] {
            for step in moves.iter().filter(|step| is_finite(step.position)) {
                self.positions[step.body as usize] = step.position;
            }
        }
    }

    #[inline(always)]
    fn sees(&mut self, eye: Point, body: u32) -> bool {
        self.ray_caster.sees(&Line::new([eye, self.positions[body as usize]]))
    }

    /// Moves the bodies that are seen to the front, and returns their number.
    pub fn keep_seen(&mut self, eye: Point, bodies: &mut [u32]) -> usize {
        keep_if(bodies, |body| self.sees(eye, body))
    }

    /// Fills `hits` with the seen bodies of the least keys, and returns their number. It casts no
    /// ray once `hits` is full, and sorts little more than it has to.
    pub fn first_seen(&mut self, eye: Point, mut keys: &mut [u64], hits: &mut [u32]) -> usize {
        let (mut found, mut batch) = (0, 2 * hits.len());
        while !keys.is_empty() {
            let least = sort_least(keys, batch);
            for &key in least {
                hits[found] = key as u32;
                found += usize::from(self.sees(eye, key as u32));
                if found == hits.len() {
                    return found;
                }
            }
            let asked = least.len();
            (keys, batch) = (&mut keys[asked..], 4 * batch);
        }
        found
    }
}
