//! The bodies as a rewound cast sees them.

use hitmask_scenes::{Body, Frame, Simulation, TICK};
use std::borrow::Cow;
use std::collections::VecDeque;

const TICK_MS: u16 = TICK.as_millis() as u16;

/// The crowd at each of the last ticks, the present first. Before the first tick it stood still.
pub struct History(VecDeque<Vec<Body>>);

impl History {
    pub fn new(start: &Simulation) -> Self {
        let scene = start.scene();
        let ticks = match scene.lag() {
            Some(lag) => usize::from(lag.max_ms / TICK_MS) + 2,
            None => 1 + usize::from(scene.volley.guns > 0),
        };
        Self(vec![start.bodies().to_vec(); ticks].into())
    }

    pub fn advance(&mut self, frame: &Frame) {
        let mut bodies = self.0.pop_back().expect("the present is always kept");
        self.0.front().into_iter().for_each(|last| bodies.clone_from(last));
        frame.apply_to(&mut bodies);
        self.0.push_front(bodies);
    }

    /// The crowd at an earlier tick. Only the ticks that the scene's shots or lag need are kept.
    pub fn ticks_ago(&self, ticks: usize) -> &[Body] {
        &self.0[ticks]
    }

    /// The current bodies at their earlier positions. Bodies that had not spawned yet are in no
    /// layer.
    pub fn rewound(&self, lag_ms: u16) -> Cow<'_, [Body]> {
        if lag_ms == 0 {
            return self.ticks_ago(0).into();
        }
        let ticks = usize::from(lag_ms / TICK_MS);
        let share = f64::from(lag_ms % TICK_MS) / f64::from(TICK_MS);
        let then = |((now, later), earlier): ((&Body, &Body), &Body)| {
            let earlier = if earlier.id == later.id { earlier } else { later };
            let [from, to] = [later, earlier].map(|body| body.position.map(f64::from));
            let position = [0, 1].map(|i| (from[i] + share * (to[i] - from[i])) as f32);
            Body { position, layers: if later.id == now.id { now.layers } else { 0 }, ..*now }
        };
        self.0[0].iter().zip(&self.0[ticks]).zip(&self.0[ticks + 1]).map(then).collect()
    }
}
