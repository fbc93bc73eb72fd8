//! One tick of a shot's flight, with parry's shape cast against each moving candidate.

use super::area::{Circle, Region};
use super::arithmetic::{greater, lesser, squared_distance};
use super::collect::Collector;
use super::disc::Disc;
use crate::guns::Flight;
use hitmask_scenes::{Point, Volley};
use parry2d::math::{Pose, Vector};
use parry2d::query::ShapeCastOptions;
use parry2d::query::details::cast_shapes_ball_ball;
use parry2d::shape::Ball;

/// The stretch that a shot covers in this tick.
#[derive(Clone, Copy)]
pub struct Sweep {
    launch: Vector,
    /// From the launch to where the tick begins. It is kept apart from `launch`, for accuracy.
    flown: Vector,
    /// In units a tick.
    velocity: Vector,
    /// In ticks: less than one where the range runs out.
    duration: f32,
    radius: f32,
    /// The radius and a body's longest step, since a store knows only where that step ended.
    reach: f32,
}

impl Sweep {
    #[inline(always)]
    pub fn new(flight: &Flight, volley: &Volley, longest_step: f32) -> Self {
        let velocity = Vector::from(flight.shot.facing) * volley.speed;
        Self {
            launch: flight.shot.position.into(),
            flown: velocity * flight.age as f32,
            velocity,
            duration: lesser(volley.range / volley.speed - flight.age as f32, 1.0),
            radius: volley.radius,
            reach: volley.radius + longest_step,
        }
    }
}

impl Region for Sweep {
    #[inline(always)]
    fn bounds(&self, margin: f32) -> [Point; 2] {
        let (from, to) = (self.flown, self.flown + self.velocity * self.duration);
        let least = Vector::new(lesser(from.x, to.x), lesser(from.y, to.y)) - (self.reach + margin);
        let greatest =
            Vector::new(greater(from.x, to.x), greater(from.y, to.y)) + (self.reach + margin);
        [(self.launch + least).into(), (self.launch + greatest).into()]
    }

    #[inline(always)]
    fn enclosure(&self) -> Circle {
        let half = self.velocity * (self.duration / 2.0);
        Circle::around_rounded(
            (self.launch + (self.flown + half)).into(),
            half.length() + self.reach,
        )
    }
}

/// Keeps the body that the shot touches first; at a tie, the one nearest to the launch.
pub struct FirstContact<'a> {
    pub sweep: Sweep,
    /// Where each body stood at the last tick.
    pub previous: &'a [Point],
    /// The time and squared distance, and the body.
    pub first: Option<((f32, f32), u32)>,
}

impl Collector for FirstContact<'_> {
    #[inline(always)]
    fn offer(&mut self, disc: Disc) {
        let sweep = &self.sweep;
        let was = Vector::from(self.previous[disc.body as usize]);
        let contact = cast_shapes_ball_ball(
            &Pose::from_translation(was - sweep.launch - sweep.flown),
            Vector::from(disc.position) - was - sweep.velocity,
            &Ball::new(sweep.radius),
            &Ball::new(disc.radius),
            ShapeCastOptions::with_max_time_of_impact(sweep.duration),
        );
        if let Some(contact) = contact {
            let rank =
                (contact.time_of_impact, squared_distance(disc.position, sweep.launch.into()));
            if self.first.is_none_or(|(best, _)| rank < best) {
                self.first = Some((rank, disc.body));
            }
        }
    }
}
