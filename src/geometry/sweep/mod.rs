//! When a moving shape first touches a disc that stands or walks. A motion is a row of legs, and
//! nothing here knows which.

mod dash;
mod leg;
mod turn;

use super::Shape;
use super::plane::{difference, narrow};
use crate::simd::{BLOCK, Cpu, Eight, Lanes, with_lanes};
use crate::{Error, error};
use leg::Walkers;
pub(crate) use leg::{Leg, Sweeper};
pub(crate) use turn::LONGEST_TURN;

/// A disc that walks in a straight line through a tick, as seen from a cast's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub start: [f64; 2],
    pub walk: [f64; 2],
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn walking(from: [f32; 2], to: [f32; 2], radius: f32) -> Self {
        Self { start: from.map(f64::from), walk: difference(to, from), radius }
    }

    /// Its centre once it has done so much of its walk.
    #[inline]
    pub fn at(&self, share: f64) -> [f64; 2] {
        [self.start[0] + self.walk[0] * share, self.start[1] + self.walk[1] * share]
    }
}

impl Leg<'_> {
    /// The progress at which each of up to a [`BLOCK`] of discs is first touched within the window,
    /// or infinity.
    pub fn contacts(&self, cpu: Cpu, discs: &[Disc]) -> [f32; BLOCK] {
        let mut contacts = [f32::INFINITY; BLOCK];
        let mut are_near = [false; BLOCK];
        if self.turn == 0.0 {
            contacts = Block::of(discs).solve(cpu, self);
        } else {
            are_near = turn::are_near(cpu, self, discs);
        }
        for ((contact, disc), is_near) in contacts.iter_mut().zip(discs).zip(are_near) {
            if dash::is_dash(self, disc) {
                let near = dash::cut(self, disc);
                *contact = near.map_or(f32::INFINITY, |(leg, disc)| leg.contact_alone(cpu, disc));
            } else if is_near {
                *contact = self.contact_alone(cpu, *disc);
            }
        }
        contacts
    }

    fn contact_alone(&self, cpu: Cpu, disc: Disc) -> f32 {
        match self.turn {
            0.0 => Block::of(&[disc]).solve(cpu, self)[0],
            _ => turn::contact(cpu, self, &disc),
        }
    }
}

/// Discs as the lanes load them.
struct Block {
    start: [[f32; BLOCK]; 2],
    walk: [[f32; BLOCK]; 2],
    radius: [f32; BLOCK],
}

impl Block {
    const EMPTY: Self = Self { start: [[0.0; _]; _], walk: [[0.0; _]; _], radius: [f32::NAN; _] };

    #[inline]
    fn of(discs: &[Disc]) -> Self {
        if let [disc] = discs {
            // The lanes would wait for single values that have just been stored.
            let [start, walk] =
                [disc.start, disc.walk].map(|vector| narrow(vector).map(|value| [value; _]));
            return Self { start, walk, radius: [disc.radius; _] };
        }
        let mut block = Self::EMPTY;
        for (lane, disc) in discs.iter().enumerate() {
            block.set(lane, narrow(disc.start), narrow(disc.walk), disc.radius);
        }
        block
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, start: [f32; 2], walk: [f32; 2], radius: f32) {
        [self.start[0][lane], self.start[1][lane]] = start;
        [self.walk[0][lane], self.walk[1][lane]] = walk;
        self.radius[lane] = radius;
    }

    /// The one place where the solver is compiled.
    #[inline(never)]
    fn solve(&self, cpu: Cpu, leg: &Leg) -> [f32; BLOCK] {
        with_lanes!(cpu, |lanes| {
            let start = [Lanes::load(lanes, &self.start[0]), Lanes::load(lanes, &self.start[1])];
            let walk = [Lanes::load(lanes, &self.walk[0]), Lanes::load(lanes, &self.walk[1])];
            Eight::to_array(leg.contact(&Walkers {
                start,
                walk,
                radius: Lanes::load(lanes, &self.radius),
            }))
        })
    }
}

/// How a shape changes along a leg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Course {
    /// It keeps its size.
    Rigid,
    /// A circle, whose radius goes from the first value to the second.
    Widening([f32; 2]),
    /// The front of a circle, ring or sector, likewise.
    Front([f32; 2]),
}

impl Course {
    pub fn widening(shape: &Shape, end_radius: f32) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "end_radius", needs: "a circle" };
        let radius = shape.circle_radius().ok_or(not_round)?;
        Ok(Self::Widening([radius, error::size("end_radius", end_radius)?]))
    }

    pub fn contracting(shape: &Shape) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "contract", needs: "a circle, ring or sector" };
        shape.radii().map(|[inner, outer]| Self::Front([outer, inner])).ok_or(not_round)
    }

    /// The radius of a disc or front once so much of the motion has passed.
    pub fn radius(self, share: f64) -> Option<f32> {
        let (Self::Widening([from, to]) | Self::Front([from, to])) = self else { return None };
        Some(from + (to - from) * share as f32)
    }

    /// The same between two shares of the motion.
    pub fn between(self, shares: [f64; 2]) -> Self {
        let radii = shares.map(|share| self.radius(share).unwrap_or(0.0));
        match self {
            Self::Rigid => self,
            Self::Widening(_) => Self::Widening(radii),
            Self::Front(_) => Self::Front(radii),
        }
    }

    /// The same from a share of the motion on.
    pub fn from(self, share: f64) -> Self {
        match (self, self.radius(share)) {
            (Self::Widening([_, end]), Some(radius)) => Self::Widening([radius, end]),
            _ => self,
        }
    }

    pub fn expanding(shape: &Shape) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "expand", needs: "a circle, ring or sector" };
        shape.radii().map(Self::Front).ok_or(not_round)
    }
}
