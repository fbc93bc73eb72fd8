//! Stage 5: a chain's hops from body to body.

use super::Search;
use crate::SightFrom;
use crate::crowd::View;
use crate::geometry::Placement;
use crate::query::Viewpoint;
use crate::{HopElevation, Query, Revisit, Shape};

/// The body that a hop starts from. `slot` is `None` if it has been removed.
#[derive(Clone, Copy)]
pub(crate) struct HopOrigin {
    pub slot: Option<u32>,
    pub position: [f32; 2],
    pub elevation: f32,
    pub height: f32,
}

impl HopOrigin {
    pub fn on(view: View, slot: u32) -> Self {
        Self {
            slot: Some(slot),
            position: view.position(slot),
            elevation: view.elevation(slot),
            height: view.height(slot),
        }
    }
}

/// The state of a chain, as far as choosing its next hop needs it.
pub(crate) trait Chain {
    fn has_hit(&self, slot: u32) -> bool;
    /// Offers a candidate. Called in the hop's order until it returns `true`.
    fn accepts(&mut self, slot: u32) -> bool;
}

impl<'a> Query<'a> {
    /// The circle in which a hop looks for its body.
    pub(crate) fn hop_circle(&self) -> Shape {
        Shape::disc(self.targeting.hop_range)
    }

    /// The query for a hop: the same filters, centred on the last body, with the eye at its top.
    pub(crate) fn hop(&self, circle: &'a Shape, from: HopOrigin) -> Self {
        let elevation = match self.targeting.hop_elevation {
            HopElevation::Cast => self.placement.elevation,
            HopElevation::Last => from.elevation,
        };
        let placement = Placement::plain(from.position, elevation);
        let targeting = self.targeting.order(self.targeting.hop_order).sight_from(SightFrom::Cast);
        Self {
            shape: circle,
            placement,
            targeting,
            rules: self.rules.and_then(|rules| rules.for_hops.as_deref()),
            viewpoint: Viewpoint {
                position: from.position,
                elevation: from.elevation,
                eye_height: from.height,
            },
            ..*self
        }
    }
}

impl Search {
    /// The body that a [`hop`](Query::hop) goes to.
    pub fn next_hop(
        &mut self,
        view: View,
        hop: &Query,
        from: HopOrigin,
        chain: &mut dyn Chain,
    ) -> Option<u32> {
        // Each pass says whether it accepts `[bodies not hit yet, bodies already hit]`.
        let passes: &[_] = match hop.targeting.hop_revisit {
            Revisit::Never => &[[true, false]],
            Revisit::Last => &[[true, false], [false, true]],
            Revisit::Always => &[[true, true]],
        };
        passes.iter().find_map(|accepts| {
            let mut taken = None;
            self.in_order(view, hop, 1, &mut |slot| {
                let is_wanted =
                    from.slot != Some(slot) && accepts[usize::from(chain.has_hit(slot))];
                taken = (is_wanted && chain.accepts(slot)).then_some(slot);
                usize::from(taken.is_none())
            });
            taken
        })
    }

    /// Appends the hops that continue from the last of the hits in `found[start..]`.
    #[inline(never)]
    pub(super) fn chain(
        &mut self,
        view: View,
        query: &Query,
        start: usize,
        accept: &mut dyn FnMut(u32) -> bool,
    ) {
        let circle = query.hop_circle();
        let mut chain = InstantChain { hit: std::mem::take(&mut self.chained), accept };
        chain.hit.insert_all(&self.found[start..]);
        for _ in 0..query.targeting.hops {
            let Some(&last) = self.found[start..].last() else { break };
            let from = HopOrigin::on(view, last);
            let Some(next) = self.next_hop(view, &query.hop(&circle, from), from, &mut chain)
            else {
                break;
            };
            chain.hit.insert_all(&[next]);
            self.found.push(next);
        }
        chain.hit.clear(&self.found[start..]);
        self.chained = chain.hit;
    }
}

/// The chain of a query, whose hops all happen at once.
struct InstantChain<'a> {
    hit: super::SlotSet,
    accept: &'a mut dyn FnMut(u32) -> bool,
}

impl Chain for InstantChain<'_> {
    fn has_hit(&self, slot: u32) -> bool {
        self.hit.has(slot)
    }

    fn accepts(&mut self, slot: u32) -> bool {
        (self.accept)(slot)
    }
}
