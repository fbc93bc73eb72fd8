//! Chooses the casts of a recording that one picture can hold, and the time that they take.

use super::style::{Motion, SkillStyle};
use crate::input::{Inputs, Recorded};
use hitmask::Follow;
use std::cmp::Reverse;
use std::time::Duration;

/// This bounds the size of the page. A cast weighs 1, and an area 1 more for each of its ticks.
const MAX_WEIGHT: u64 = 10_000;
/// A long trail is drawn in fewer steps.
const MAX_CAST_WEIGHT: u64 = 500;

/// As many of these casts as fit, sorted: the latest of those that weigh least.
pub fn that_fit(casts: &[usize], inputs: &Inputs, recorded: &Recorded) -> Vec<usize> {
    let is_area = Vec::from_iter(inputs.skills.iter().map(|skill| {
        let is_lasting = SkillStyle::new(skill, 0).motion == Motion::Aura;
        is_lasting || skill.spec.follow.is_some_and(|follow| follow != Follow::default())
    }));
    let weight = |cast: usize| {
        let row = &inputs.casts[cast];
        let [first, last] = [row.time.max(recorded.span[0]), recorded.ends[cast]]
            .map(|time| recorded.ticks.number_at(time));
        let steps = if is_area[row.skill] { last.saturating_sub(first) } else { 0 };
        steps.saturating_add(1).min(MAX_CAST_WEIGHT)
    };
    let mut ranked = Vec::from_iter(casts.iter().map(|&cast| (weight(cast), Reverse(cast))));
    ranked.sort_unstable();
    let mut total = 0;
    let fitting = ranked.into_iter().map_while(|(weight, Reverse(cast))| {
        total += weight;
        (total <= MAX_WEIGHT).then_some(cast)
    });
    let mut fitting = Vec::from_iter(fitting);
    fitting.sort_unstable();
    fitting
}

/// From the tick before the earliest time that these casts look at, to the end of the last.
pub fn span_of(casts: &[usize], inputs: &Inputs, recorded: &Recorded) -> [Duration; 2] {
    let [from, until] = recorded.span;
    let start = |&cast: &usize| {
        let row = &inputs.casts[cast];
        row.time.max(from).saturating_sub(row.rewind + recorded.ticks.length)
    };
    let end = casts.iter().map(|&cast| recorded.ends[cast]).max();
    [casts.iter().map(start).min().unwrap_or(from), end.unwrap_or(until)]
}
