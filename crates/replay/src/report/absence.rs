//! When bodies were out of the crowd. The engine gives no verdict on a body that is not there, so
//! the times come from the moves.

use crate::input::{CastRow, MoveKind, Population};
use crate::time::{Millis, TickTimes};
use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

/// A stretch of time in which a body was out of the crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Absence {
    /// `None` if the body had not been in the crowd before.
    pub removed: Option<Duration>,
    /// `None` if the body stayed away.
    pub added: Option<Duration>,
    /// Whether the absence began or ended between the time that a cast is rewound to and the cast.
    is_within_lag: bool,
    /// Where the body last stood, or else where it appeared.
    pub position: [f32; 2],
}

impl Absence {
    /// When the body went, or else when it came, kept within `span`.
    pub fn time_within(&self, [from, until]: [Duration; 2]) -> Duration {
        self.removed.or(self.added).unwrap_or(from).min(until).max(from)
    }
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.removed.map(Millis), self.added.map(Millis)) {
            (Some(removed), Some(added)) => write!(f, "gone at {removed} ms, back at {added} ms"),
            (Some(removed), None) => write!(f, "gone at {removed} ms"),
            (None, Some(added)) => write!(f, "not yet in the crowd: added at {added} ms"),
            (None, None) => write!(f, "not in the crowd"),
        }?;
        f.write_str(if self.is_within_lag { ", within the lag" } else { "" })
    }
}

/// The absences of every body.
pub(crate) struct Absences {
    /// By the body's place, and then by time.
    by_place: HashMap<usize, Vec<Absence>>,
    ticks: TickTimes,
}

impl Absences {
    pub fn new(population: &Population, ticks: TickTimes) -> Self {
        let mut by_place: HashMap<_, Vec<Absence>> = HashMap::new();
        for step in &population.moves {
            let time = Some(step.time);
            let position = step.body.position;
            let absence = Absence { removed: None, added: None, is_within_lag: false, position };
            match step.kind {
                MoveKind::Remove => by_place
                    .entry(step.place)
                    .or_default()
                    .push(Absence { removed: time, ..absence }),
                MoveKind::Add => {
                    let absences = by_place.entry(step.place).or_default();
                    match absences.last_mut() {
                        Some(last) => last.added = time,
                        None => absences.push(Absence { added: time, ..absence }),
                    }
                }
                MoveKind::Walk | MoveKind::Teleport => {}
            }
        }
        Self { by_place, ticks }
    }

    pub fn has_any(&self, place: usize) -> bool {
        self.by_place.contains_key(&place)
    }

    /// The last absence that kept a body from a cast at some time from `from` until the tick at
    /// `until`. A move holds for its whole tick. `until` is the tick that ran the cast's last event,
    /// and not that event's time: a rewound cast needs the body both then and now.
    pub fn last_during(
        &self,
        place: usize,
        cast: &CastRow,
        [from, until]: [Duration; 2],
    ) -> Option<Absence> {
        let tick_of = |time: Duration| self.ticks.number_at(time);
        let absences = self.by_place.get(&place)?;
        let last_tick = tick_of(until);
        let begun =
            absences.partition_point(|it| it.removed.is_none_or(|at| tick_of(at) <= last_tick));
        let absence = absences[..begun].last()?;
        let is_within_lag = [absence.removed, absence.added]
            .into_iter()
            .flatten()
            .any(|time| cast.time - cast.rewind < time && time <= cast.time);
        let is_over = absence.added.is_some_and(|added| tick_of(added) <= tick_of(from));
        (!is_over).then_some(Absence { is_within_lag, ..*absence })
    }
}
