//! The fifth stage: a chain's jumps from body to body.

use super::Search;
use crate::crowd::View;
use crate::geometry::Placement;
use crate::{Order, Query, Shape};

impl Query<'_> {
    /// The circle in which a hop looks for its body.
    pub(crate) fn hop_circle(&self) -> Shape {
        Shape::disc(self.targeting.hop_range)
    }

    /// The query for a hop from a body's centre: the same filters, nearest first.
    pub(crate) fn hop<'a>(&'a self, circle: &'a Shape, from: [f32; 2]) -> Query<'a> {
        let placement = Placement { aim: 0.0, ..self.placement.moved_to(from) };
        Query { shape: circle, placement, targeting: self.targeting.order(Order::Nearest), ..*self }
    }
}

impl Search {
    /// The first body in the order of a [`hop`](Query::hop) that `takes` agrees to.
    pub fn jump(
        &mut self,
        view: View,
        hop: &Query,
        mut takes: impl FnMut(u32) -> bool,
    ) -> Option<u32> {
        let mut taken = None;
        self.in_order(view, hop, 1, &mut |slot| {
            taken = takes(slot).then_some(slot);
            usize::from(taken.is_none())
        });
        taken
    }

    /// Appends all the hops that follow the hits from `start` on.
    #[inline(never)]
    pub(super) fn chain(
        &mut self,
        view: View,
        query: &Query,
        start: usize,
        accept: &mut dyn FnMut(u32) -> bool,
    ) {
        let (circle, mut chained) = (query.hop_circle(), std::mem::take(&mut self.chained));
        chained.mark_all(&self.found[start..]);
        for _ in 0..query.targeting.hops {
            let Some(&last) = self.found[start..].last() else { break };
            let hop = query.hop(&circle, view.position(last));
            let takes = |slot: u32| !chained.has(slot) && accept(slot);
            let Some(next) = self.jump(view, &hop, takes) else { break };
            chained.mark_all(&[next]);
            self.found.push(next);
        }
        chained.clear(&self.found[start..]);
        self.chained = chained;
    }
}
