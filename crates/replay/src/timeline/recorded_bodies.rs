//! The bodies of a recording over time.

use super::world::{BodyHistory, BodyState, Change};
use crate::input::{Inputs, Parts, Recorded};
use anyhow::Result;
use hitmask::{Body, Crowd, Handle, Step};
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

pub struct RecordedBodies {
    /// By place. A body that is not there at the start of the span begins as gone.
    pub histories: Vec<BodyHistory>,
    /// Whether the walks of the bodies that are far from the casts have lost some of their steps.
    pub is_thinned: bool,
}

/// The bodies during a span, in about `most` changes. If there are more, the bodies that are nearest
/// to a point of `focus` get half of them.
pub fn recorded_bodies(
    inputs: &Inputs,
    recorded: &Recorded,
    span: [Duration; 2],
    focus: &[[f32; 2]],
    most: usize,
) -> Result<RecordedBodies> {
    let mut collector = Collector::new(inputs, most, Vec::new());
    collector.play(recorded, span)?;
    let total: usize = collector.changes.iter().sum();
    if total <= most {
        return Ok(RecordedBodies { histories: collector.histories, is_thinned: false });
    }

    let gap = |place: usize| {
        let [x, y] = collector.histories[place].states[0].body.position;
        focus.iter().map(|at| (at[0] - x).hypot(at[1] - y)).fold(f32::MAX, f32::min)
    };
    let mut places = Vec::from_iter(0..collector.histories.len());
    places.sort_by_cached_key(|&place| gap(place).to_bits());
    let mut strides = vec![(2 * total).div_ceil(most.max(1)); places.len()];
    let mut left = most / 2;
    for place in places {
        let Some(rest) = left.checked_sub(collector.changes[place]) else { break };
        (left, strides[place]) = (rest, 1);
    }
    let mut collector = Collector::new(inputs, usize::MAX, strides);
    collector.play(recorded, span)?;
    Ok(RecordedBodies { histories: collector.histories, is_thinned: true })
}

struct Collector<'a> {
    inputs: &'a Inputs,
    histories: Vec<BodyHistory>,
    /// How many more states may be kept.
    room: usize,
    /// By place: of how many changes one is kept. Empty if all are.
    strides: Vec<usize>,
    /// By place: how many changes there were, and the state after the last.
    changes: Vec<usize>,
    latest: Vec<BodyState>,
    /// The place of each body that stands for one.
    places: HashMap<Handle, usize>,
    handles: Vec<Option<Handle>>,
    /// The places that were written to since the last tick, and whether their bodies have jumped.
    touched: BTreeMap<usize, bool>,
}

impl<'a> Collector<'a> {
    fn new(inputs: &'a Inputs, room: usize, strides: Vec<usize>) -> Self {
        let population = &inputs.population;
        let gone = |body| BodyState { time: 0.0, change: Change::Gone, body, parts: None };
        let mut latest = Vec::from_iter(population.bodies.iter().copied().map(gone));
        for step in &population.moves {
            latest.extend((step.place == latest.len()).then(|| gone(step.body)));
        }
        let history = |state: &BodyState| BodyHistory {
            id: population.ids.name(state.body.id).into_owned(),
            states: vec![state.clone()],
        };
        Self {
            inputs,
            histories: latest.iter().map(history).collect(),
            room,
            strides,
            changes: vec![0; latest.len()],
            handles: vec![None; latest.len()],
            latest,
            places: HashMap::new(),
            touched: BTreeMap::new(),
        }
    }

    fn play(&mut self, recorded: &Recorded, [from, until]: [Duration; 2]) -> Result<()> {
        let mut playback = recorded.playback.clone();
        playback.zone().crowd().iter().for_each(|(handle, body)| self.add(handle, body));
        self.commit(playback.zone().crowd(), None);
        while let Some(step) = playback.step()? {
            let zone = playback.zone();
            playback.written().iter().for_each(|&handle| self.touch(handle, false));
            match step {
                Step::Inserted(it) => {
                    zone.crowd().get(it).into_iter().for_each(|b| self.add(it, b))
                }
                Step::Teleported(handle) => self.touch(handle, true),
                Step::Removed(handle, _) => _ = self.places.remove(&handle),
                Step::BeforeTick(_) if zone.now() > until => break,
                Step::BeforeTick(time) => {
                    self.commit(zone.crowd(), (time > from).then(|| recorded.ticks.millis_at(time)))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, handle: Handle, body: Body) {
        let Some(place) = self.inputs.population.place(body.id) else { return };
        self.handles[place].replace(handle).map(|old| self.places.remove(&old));
        self.places.insert(handle, place);
        self.touch(handle, true);
    }

    fn touch(&mut self, handle: Handle, has_jumped: bool) {
        if let Some(&place) = self.places.get(&handle) {
            *self.touched.entry(place).or_default() |= has_jumped;
        }
    }

    /// Notes the changes of the tick at `time`, or without one, of the time before the span.
    fn commit(&mut self, crowd: &Crowd, time: Option<f64>) {
        for (place, has_jumped) in std::mem::take(&mut self.touched) {
            let last = &self.latest[place];
            let present = self.handles[place].and_then(|it| Some((it, crowd.get(it)?)));
            let mut state = BodyState { time: time.unwrap_or(0.0), ..last.clone() };
            state.change = Change::Gone;
            if let Some((handle, body)) = present {
                state.body = body;
                state.parts =
                    crowd.parts(handle).next().map(|_| Parts::from_iter(crowd.parts(handle)));
                let has_walked = !has_jumped && time.is_some();
                state.change = if has_walked { Change::Walked } else { Change::Placed };
            }
            let is_walk = state.change == Change::Walked;
            if is_walk && (state.body, &state.parts) == (last.body, &last.parts) {
                continue;
            }
            self.latest[place] = state.clone();
            let states = &mut self.histories[place].states;
            if states.last().is_some_and(|last| last.time == state.time) {
                let was_walk = states.pop().is_some_and(|it| it.change == Change::Walked);
                state.change = if is_walk && !was_walk { Change::Placed } else { state.change };
                states.push(state);
                continue;
            }
            self.changes[place] += 1;
            let stride = self.strides.get(place).copied().unwrap_or(1);
            if self.room > 0 && (!is_walk || self.changes[place].is_multiple_of(stride)) {
                self.room -= 1;
                states.push(state);
            }
        }
    }
}
