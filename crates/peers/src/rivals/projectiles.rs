//! The state of a scene with shots: the shots in flight, and the bodies' previous positions.

use super::arithmetic::is_finite;
use super::changes::Changes;
use super::hit_list::HitList;
use super::sweep::{FirstContact, Sweep};
use crate::guns::Guns;
use hitmask_scenes::{Point, Shot, Simulation, Volley};

pub struct Projectiles<G> {
    volley: Volley,
    guns: G,
    longest_step: f32,
    previous: Vec<Point>,
    current: Vec<Point>,
}

impl<G: Guns> Projectiles<G> {
    pub fn new(start: &Simulation) -> Option<Self> {
        let (scene, volley) = (start.scene(), start.scene().scaled_volley());
        let positions = || start.bodies().iter().map(|body| body.position).collect();
        (volley.guns > 0).then(|| Self {
            volley,
            guns: G::new(&volley),
            longest_step: scene.step * scene.scale,
            previous: positions(),
            current: positions(),
        })
    }

    pub fn remember(&mut self, changes: &Changes) {
        self.previous.copy_from_slice(&self.current);
        for step in changes.walks.iter().filter(|step| is_finite(step.position)) {
            self.current[step.body as usize] = step.position;
        }
        for step in changes.jumps.iter().filter(|step| is_finite(step.position)) {
            self.previous[step.body as usize] = step.position;
            self.current[step.body as usize] = step.position;
        }
    }

    /// Fires the `shots`, and flies all for a tick. `search` offers a shot its candidates.
    #[inline(always)]
    pub fn fly(
        &mut self,
        shots: &[Shot],
        hits: &mut HitList,
        mut search: impl for<'a> FnMut(&Shot, FirstContact<'a>) -> FirstContact<'a>,
    ) {
        let lifetime = self.volley.ticks_in_flight();
        self.guns.tick(shots, |flight| {
            flight.ends(lifetime, |flight| {
                let sweep = Sweep::new(flight, &self.volley, self.longest_step);
                let contact = FirstContact { sweep, previous: &self.previous, first: None };
                let Some((_, body)) = search(&flight.shot, contact).first else { return false };
                hits.of_shots.push((flight.shot.gun, body));
                true
            })
        });
    }
}
