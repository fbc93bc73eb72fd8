//! Records a walking scene, and leaves out the moves that cannot change a verdict.

use crate::geometry::{Point, bounding_box, is_near};
use crate::walk::{FARTHEST, Stroller, Walk};
use anyhow::Result;
use hitmask_replay::Warnings;
use hitmask_replay::input::Inputs;
use hitmask_replay::play::{PlainHost, Settings};
use hitmask_replay::time::from_millis;
use hitmask_replay::timeline::{self, Timeline};
use std::time::Duration;

/// Steps after the last cast has ended change no verdict, and steps far from every cast change no
/// hit. So the strollers first stand still. Those that the casts come near then walk for as long as
/// the casts last. If the casts now last longer or come near others, everyone walks all the way.
pub fn record(
    inputs: &mut Inputs,
    settings: &Settings,
    walk: &Walk,
    explains_misses: bool,
    warnings: &mut Warnings,
) -> Result<Timeline> {
    let casts: Vec<_> = (0..inputs.casts.len()).collect();
    let own_moves = std::mem::take(&mut inputs.population.moves);
    let pass = |inputs: &mut Inputs, strollers: &[Stroller], until, explains| {
        inputs.population.moves = [&own_moves[..], &walk.moves(inputs, strollers, until)].concat();
        inputs.population.moves.sort_by_key(|step| step.time);
        let record = if explains { timeline::record } else { timeline::record_hits };
        let mut pass_warnings = Warnings::default();
        let timeline = record(inputs, settings, &PlainHost, &casts, &mut pass_warnings)?;
        anyhow::Ok((timeline, pass_warnings))
    };
    let lasts = |timeline: &Timeline| {
        let end = timeline.casts.iter().map(|cast| cast.end).fold(0.0, f64::max);
        from_millis(end).map_or(walk.lasts(), |end| (end + settings.tick).min(walk.lasts()))
    };
    let near = |timeline: &Timeline, inputs: &Inputs, slack| match explains_misses {
        true => walk.strollers.clone(),
        false => strollers_near(timeline, inputs, walk, slack),
    };

    let is_still = walk.strollers.is_empty();
    let mut outcome = pass(inputs, &[], Duration::ZERO, explains_misses && is_still)?;
    if !is_still {
        let (walkers, until) =
            (near(&outcome.0, inputs, 2.0), lasts(&outcome.0) + 4 * settings.tick);
        outcome = pass(inputs, &walkers, until, explains_misses)?;
        let has_walked = |it: &Stroller| walkers.binary_search_by_key(&it.0, |it| it.0).is_ok();
        if lasts(&outcome.0) > until || !near(&outcome.0, inputs, 1.0).iter().all(has_walked) {
            outcome = pass(inputs, &walk.strollers, walk.lasts(), explains_misses)?;
        }
    }
    let (mut timeline, last_warnings) = outcome;
    last_warnings.lines().iter().for_each(|line| warnings.push(line));
    for &(place, ..) in &walk.strollers {
        timeline.bodies[place].states.truncate(1);
    }
    Ok(timeline)
}

/// The strollers that a cast of the timeline could touch, hop to or aim at, if their walks were
/// `slack` times as wide.
fn strollers_near(timeline: &Timeline, inputs: &Inputs, walk: &Walk, slack: f64) -> Vec<Stroller> {
    if timeline.casts.iter().any(|cast| cast.flights_left_out > 0 || !cast.lists_all_hits) {
        return walk.strollers.clone();
    }
    let hops = inputs.skills.iter().filter_map(|skill| skill.spec.hop_range);
    let reaches: Vec<_> =
        timeline.bodies.iter().map(|it| it.states.first().map_or(0.0, |it| it.reach())).collect();
    let widest = reaches.iter().copied().fold(0.0, f64::max);
    let hop = hops.reduce(f32::max).map_or(0.0, |range| f64::from(range) + widest);
    let areas = timeline.casts.iter().map(|cast| {
        let corners = [[cast.bounds.x0, cast.bounds.y0], [cast.bounds.x1, cast.bounds.y1]];
        let hits = cast.summaries.iter().map(|summary| [summary.at.x, summary.at.y]);
        bounding_box(corners.into_iter().chain(hits))
    });
    let areas: Vec<[Point; 2]> = areas.collect();
    let is_wanted = |&&(place, _, size): &&Stroller| {
        let start = inputs.population.bodies[place].position.map(f64::from);
        let margin = reaches[place] + hop + slack * FARTHEST * f64::from(size);
        areas.iter().any(|&area| is_near(area, start, margin))
            || inputs.casts.iter().any(|cast| cast.target == Some(place))
    };
    walk.strollers.iter().filter(is_wanted).copied().collect()
}
