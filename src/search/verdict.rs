//! Why one body is not hit.

use super::single::{outside_by, touches};
use super::{Filter, Filters};
use crate::crowd::View;
use crate::{HitsTarget, Query, Verdict};

/// The first failed filter among those that do not depend on the query's position.
pub(crate) fn failed_body_filter(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & Filters::POSITION_INDEPENDENT).first_failed(view, query, slot)
}

/// The first failed filter among those that depend on the query's position: approach and sight.
pub(crate) fn failed_position_filter(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & !Filters::POSITION_INDEPENDENT).first_failed(view, query, slot)
}

/// The wall that hides a body from the query's position, if walls block this query.
pub(crate) fn failed_sight(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & Filter::Sight.only()).first_failed(view, query, slot)
}

/// The first failed filter other than sight, for a shot whose sight was checked at launch.
pub(crate) fn failed_filter_on_landing(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & !Filter::Sight.only()).first_failed(view, query, slot)
}

/// Why a still shape misses a body: it does not touch it, or a position filter fails.
pub(crate) fn out_of_reach(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    if touches(view, query, slot) || query.target_slot_if(view, HitsTarget::Always) == Some(slot) {
        failed_position_filter(view, query, slot)
    } else {
        Some(outside_by(view, query, slot))
    }
}
