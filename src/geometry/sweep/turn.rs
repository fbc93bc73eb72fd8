//! The time of impact for a leg that rotates.
//!
//! In the shape's frame, a body moves along an arc. The arc is cut into chords, one per SIMD lane,
//! and each chord is solved as a straight move against the shape at rest.

use super::small_turn::{TOLERANCE, frame_at_mid_window, small_turn};
use super::{Disc, DiscBlock, Leg};
use crate::geometry::Frame;
use crate::geometry::plane::to_f32;
use crate::simd::{BLOCK, Cpu, per_lane};

/// Bounds the work for one body and one leg.
const MAX_CHORDS: usize = 64;

/// The most that one leg may rotate, in degrees. Eight chords then stay within `TOLERANCE`.
pub(crate) const MAX_TURN_DEG: f64 = 22.5;

fn at_rest<'a>(leg: &Leg<'a>, frame: Frame) -> Leg<'a> {
    Leg { frame, turn: 0.0, window: [0.0, 1.0], walked: [0.0, 1.0], ..*leg }
}

/// A conservative early-out: whether each disc can come near the shape within the window.
pub(super) fn are_near(cpu: Cpu, leg: &Leg, discs: &[Disc]) -> [bool; BLOCK] {
    let (middle, deviation) = frame_at_mid_window(&leg.frame, leg.turn, leg.window);
    let [from, to] = leg.walked;
    let mut block = DiscBlock::EMPTY;
    for (lane, disc) in discs.iter().enumerate() {
        let [x, y] = to_f32(disc.at(f64::from(from + to) / 2.0));
        let [dx, dy] = to_f32(disc.walk);
        let walked = (dx.abs() + dy.abs()) * (to - from) / 2.0;
        let distance = (x * x + y * y).sqrt().min(leg.reach + disc.radius) + walked;
        block.set(lane, [x, y], [0.0; 2], disc.radius + walked + deviation * distance);
    }
    block.solve(cpu, &at_rest(leg, middle)).map(|progress| progress <= 1.0)
}

/// [`Leg::contact`] for one disc.
pub(super) fn contact(cpu: Cpu, leg: &Leg, disc: &Disc) -> f32 {
    let [opens, closes] = leg.window;
    if disc.walk == [0.0; 2] {
        // Solve from the start of the leg, so that the tick rate cannot change the answer.
        let progress = first_chord(cpu, leg, disc, [0.0, 1.0], 1);
        if progress > opens || opens == 0.0 {
            return if progress <= closes { progress } else { f32::INFINITY };
        }
    }
    // The body's own move bends the arc further, which takes more chords.
    let turn = leg.turn.abs() * (closes - opens);
    let [dx, dy] = to_f32(disc.walk);
    let walk = (dx.abs() + dy.abs()) * (leg.walked[1] - leg.walked[0]) / (leg.reach + disc.radius);
    let chords = (turn * (turn / 8.0 + walk / 4.0) / TOLERANCE).sqrt();
    first_chord(cpu, leg, disc, leg.window, (chords as usize).min(MAX_CHORDS) / BLOCK + 1)
}

/// The progress of the first impact between `from` and `to`, using `blocks` × 8 chords.
fn first_chord(cpu: Cpu, leg: &Leg, disc: &Disc, [from, to]: [f32; 2], blocks: usize) -> f32 {
    let [cos, sin] = [leg.frame.cos, leg.frame.sin];
    let step = 1.0 / (blocks * BLOCK) as f32;
    let (start, end) = (disc.at(leg.walked[0].into()), disc.at(leg.walked[1].into()));
    let [start, walk] = [to_f32(start), to_f32([end[0] - start[0], end[1] - start[1]])]
        .map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]);
    let in_shape_frame = |fraction: f32| {
        let [cos, sin] = small_turn(leg.turn * (from + (to - from) * fraction));
        let [x, y] = [start[0] + walk[0] * fraction, start[1] + walk[1] * fraction];
        [x * cos + y * sin, y * cos - x * sin]
    };
    for first in (0..blocks).map(|block| block * BLOCK) {
        let ends = |after: usize| {
            per_lane(|lane| in_shape_frame((first + lane + after) as i32 as f32 * step))
        };
        let mut block = DiscBlock::EMPTY;
        let starts = ends(0);
        let ends = ends(1);
        for (lane, (start, end)) in starts.into_iter().zip(ends).enumerate() {
            block.set(lane, start, [end[0] - start[0], end[1] - start[1]], disc.radius);
        }
        let whole = at_rest(leg, Frame::IDENTITY);
        // A growing shape has a different radius on each chord.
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
