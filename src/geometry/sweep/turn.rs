//! A leg that turns.
//!
//! Seen from the shape, a body then goes along an arc. That is cut into chords, one a lane, and
//! each is solved as a straight walk against the shape at rest.

use super::small_turn::{TOLERANCE, small_turn, within_window};
use super::{Block, Disc, Leg};
use crate::geometry::Frame;
use crate::geometry::plane::to_f32;
use crate::simd::{BLOCK, Cpu, per_lane};

/// The most that a leg may turn, in degrees. One block of chords then stays within `TOLERANCE`.
pub(crate) const LONGEST_TURN: f64 = 22.5;

fn at_rest<'a>(leg: &Leg<'a>, frame: Frame) -> Leg<'a> {
    Leg { frame, turn: 0.0, window: [0.0, 1.0], walked: [0.0, 1.0], ..*leg }
}

/// Whether each disc comes near enough within the window to be solved for.
pub(super) fn are_near(cpu: Cpu, leg: &Leg, discs: &[Disc]) -> [bool; BLOCK] {
    let ((middle, stray), [from, to]) =
        (within_window(&leg.frame, leg.turn, leg.window), leg.walked);
    let mut block = Block::EMPTY;
    for (lane, disc) in discs.iter().enumerate() {
        let ([x, y], [dx, dy]) = (to_f32(disc.at(f64::from(from + to) / 2.0)), to_f32(disc.walk));
        let walked = (dx.abs() + dy.abs()) * (to - from) / 2.0;
        let distance = (x * x + y * y).sqrt().min(leg.reach + disc.radius) + walked;
        block.set(lane, [x, y], [0.0; 2], disc.radius + walked + stray * distance);
    }
    block.solve(cpu, &at_rest(leg, middle)).map(|progress| progress <= 1.0)
}

/// [`Leg::contact`] for one disc.
pub(super) fn contact(cpu: Cpu, leg: &Leg, disc: &Disc) -> f32 {
    let [opens, closes] = leg.window;
    if disc.walk == [0.0; 2] {
        // From the start of the leg, so that the tick's length cannot matter.
        let progress = first_chord(cpu, leg, disc, [0.0, 1.0], 1);
        if progress > opens || opens == 0.0 {
            return if progress <= closes { progress } else { f32::INFINITY };
        }
    }
    // A walk bends the arc further.
    let (turn, [dx, dy]) = (leg.turn.abs() * (closes - opens), to_f32(disc.walk));
    let walk = (dx.abs() + dy.abs()) * (leg.walked[1] - leg.walked[0]) / (leg.reach + disc.radius);
    let chords = (turn * (turn / 8.0 + walk / 4.0) / TOLERANCE).sqrt();
    first_chord(cpu, leg, disc, leg.window, (chords as usize).min(64) / BLOCK + 1)
}

fn first_chord(cpu: Cpu, leg: &Leg, disc: &Disc, [from, to]: [f32; 2], blocks: usize) -> f32 {
    let ([cos, sin], step) = ([leg.frame.cos, leg.frame.sin], 1.0 / (blocks * BLOCK) as f32);
    let (start, end) = (disc.at(leg.walked[0].into()), disc.at(leg.walked[1].into()));
    let [start, walk] = [to_f32(start), to_f32([end[0] - start[0], end[1] - start[1]])]
        .map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]);
    let seen = |fraction: f32| {
        let [cos, sin] = small_turn(leg.turn * (from + (to - from) * fraction));
        let [x, y] = [start[0] + walk[0] * fraction, start[1] + walk[1] * fraction];
        [x * cos + y * sin, y * cos - x * sin]
    };
    for first in (0..blocks).map(|block| block * BLOCK) {
        let ends =
            |after: usize| per_lane(|lane| seen((first + lane + after) as i32 as f32 * step));
        let (mut block, starts, ends) = (Block::EMPTY, ends(0), ends(1));
        for (lane, (start, end)) in starts.into_iter().zip(ends).enumerate() {
            block.set(lane, start, [end[0] - start[0], end[1] - start[1]], disc.radius);
        }
        let whole = at_rest(leg, Frame::IDENTITY);
        // A front has another radius along each chord.
        let along = match leg.growth {
            0.0 => block.solve(cpu, &whole),
            growth => per_lane(|lane| {
                let radius =
                    leg.radius + growth * (from + (to - from) * (first + lane) as f32 * step);
                block.solve(cpu, &Leg { radius, growth: growth * (to - from) * step, ..whole })
                    [lane]
            }),
        };
        if let Some(lane) = along.iter().position(|&along| along <= 1.0) {
            return (from + (to - from) * (((first + lane) as f32 + along[lane]) * step)).min(to);
        }
    }
    f32::INFINITY
}
