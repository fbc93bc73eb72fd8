//! The context of one tick, and the buffers that it reuses.

use super::areas::{AreaQueue, Exits};
use super::motion::Clock;
use super::motion::TickView;
use super::shots::DueShot;
use super::start::Start;
use super::state::{CastMut, Shared};
use super::step_queue::StepQueue;
use crate::crowd::View;
use crate::search::SlotSet;
use crate::time::{Epoch, Nanos};
use crate::{Answer, Crowd, Event, Groups, Handle, Skill, Strike};

/// The callback of `Flights::tick_with`.
pub(super) type Judge<'a> = &'a mut dyn FnMut(&Strike, &Crowd) -> Answer;

/// A cast that `then` has started, to be added once its parent is no longer borrowed.
#[derive(Clone)]
pub(super) struct ChildCast {
    pub start: Start,
    pub skill: Skill,
    pub groups: Groups,
    pub explained: Vec<Handle>,
}

#[derive(Clone, Default)]
pub(super) struct Buffers {
    pub step_queue: StepQueue,
    pub due_shots: Vec<DueShot>,
    /// The bodies that the current sweep has touched so far, as a list and as a set.
    pub touched: Vec<u32>,
    pub is_touched: SlotSet,
    pub area_queue: AreaQueue,
    pub exits: Exits,
    /// The child casts that the current cast has queued.
    pub child_casts: Vec<ChildCast>,
    /// By root cast's slot: the last tick in which the family added to [`Tick::child_work`], and
    /// how much it added.
    pub family_work: Vec<(u64, usize)>,
    /// How many ticks have run.
    pub ticks: u64,
    /// How many shapes the last tick has tested against the crowd. Each leg of a turn counts.
    pub tests: usize,
}

/// Everything that running a cast needs during one tick. Its methods are spread over this folder,
/// by topic.
pub(super) struct Tick<'a> {
    pub crowd: &'a Crowd,
    pub clock: Clock,
    pub epoch: Epoch,
    pub shared: &'a mut Shared,
    pub buffers: &'a mut Buffers,
    pub events: &'a mut Vec<Event>,
    pub judge: Option<Judge<'a>>,
    /// The work that child casts have caused in this tick: their events, plus a fixed cost for each
    /// cast.
    pub child_work: usize,
    /// A tick with more events and tests than this is abandoned.
    pub max_work: usize,
}

impl<'a> Tick<'a> {
    /// The crowd as `cast` sees it at `time`: from the history, while the cast is rewound.
    #[inline]
    pub fn view_at(&self, cast: &CastMut, time: Nanos) -> View<'a> {
        if time < cast.request.rewound_until { self.crowd.view_at(time) } else { self.crowd.view() }
    }

    /// The current tick, or a past one from the history.
    #[inline]
    pub fn tick_view(&self, ticks_back: u32) -> TickView<'a> {
        let view = self.crowd.view().with_ticks_back(ticks_back);
        let clock = view
            .past_tick()
            .map_or(self.clock, |(_, past)| Clock { last: past.begins, now: past.ends });
        TickView { view, clock }
    }

    /// The tick in which `cast` continues after `time`. Only a rewound cast gets a past one.
    #[inline]
    pub fn tick_view_after(&self, cast: &CastMut, time: Nanos) -> TickView<'a> {
        let is_past = cast.request.rewound_until > 0 && time < self.clock.last;
        self.tick_view(
            self.crowd
                .recorded_history()
                .filter(|_| is_past)
                .map_or(0, |history| history.ticks_back_at(time + 1)),
        )
    }
}
