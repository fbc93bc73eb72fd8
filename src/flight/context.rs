//! What the steps of one tick work with.

use super::areas::{AreaQueue, Exits};
use super::motion::Clock;
use super::shots::DueShot;
use super::start::Start;
use super::state::{CastMut, Shared};
use super::step_queue::StepQueue;
use crate::crowd::View;
use crate::search::SlotSet;
use crate::time::{Epoch, Nanos};
use crate::{Answer, Crowd, Event, Groups, Handle, Skill, Strike};

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Strike) -> Answer;

#[derive(Clone, Default)]
pub(super) struct Buffers {
    pub step_queue: StepQueue,
    pub due_shots: Vec<DueShot>,
    /// The bodies that the shape being swept has touched so far, as a list and as a set.
    pub touched: Vec<u32>,
    pub is_touched: SlotSet,
    pub area_queue: AreaQueue,
    pub exits: Exits,
    /// The skills that the cast in hand has started.
    pub starts: Vec<(Start, Skill, Groups, Vec<Handle>)>,
    /// By the slot of each root: the last tick in which its family has added to [`Tick::started_work`],
    /// and how much.
    pub work: Vec<(u64, usize)>,
    pub ticks: u64,
}

/// What a cast is worked off with. The other files of this folder give it its methods.
pub(super) struct Tick<'a> {
    pub crowd: &'a Crowd,
    pub clock: Clock,
    pub epoch: Epoch,
    pub shared: &'a mut Shared,
    pub buffers: &'a mut Buffers,
    pub events: &'a mut Vec<Event>,
    pub judge: Option<Judge<'a>>,
    /// The events of skills that others have started, and a few for each such start.
    pub started_work: usize,
}

impl<'a> Tick<'a> {
    /// The bodies as a cast sees them at a time.
    #[inline]
    pub fn view_at(&self, cast: &CastMut, time: Nanos) -> View<'a> {
        if time < cast.request.rewound_until { self.crowd.view_at(time) } else { self.crowd.view() }
    }

    /// The walks of one tick: this one, or one so many frames back.
    #[inline]
    pub fn walks_of(&self, frame: u32) -> (View<'a>, Clock) {
        let view = self.crowd.view().with_ticks_back(frame);
        (
            view,
            view.past_tick()
                .map_or(self.clock, |(_, frame)| Clock { last: frame.begins, now: frame.ends }),
        )
    }

    /// The walks among which a cast goes on from a time.
    #[inline]
    pub fn walks_after(&self, cast: &CastMut, time: Nanos) -> (View<'a>, Clock) {
        let is_past = cast.request.rewound_until > 0 && time < self.clock.last;
        self.walks_of(
            self.crowd
                .past()
                .filter(|_| is_past)
                .map_or(0, |history| history.ticks_back_at(time + 1)),
        )
    }
}
