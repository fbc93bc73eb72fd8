//! Why one body is not hit.

use super::single::{outside_by, touches};
use super::{Filter, Filters};
use crate::crowd::View;
use crate::{Query, Verdict};

/// Why a cast may not hit a body, wherever that stands in the plane.
pub(crate) fn failed_body_filter(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & Filters::POSITION_INDEPENDENT).first_failed(view, query, slot)
}

/// Why a hit cannot come at a body from the cast's position.
pub(crate) fn failed_position_filter(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & !Filters::POSITION_INDEPENDENT).first_failed(view, query, slot)
}

/// Which wall hides a body from the cast's position, if one does and that counts.
pub(crate) fn failed_sight(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & Filter::Sight.only()).first_failed(view, query, slot)
}

/// Why a shot that has had sight at its launch may not hit a body.
pub(crate) fn failed_filter_on_landing(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Filters::of(view, query) & !Filter::Sight.only()).first_failed(view, query, slot)
}

/// Why a still shape does not get to a body, if it does not.
pub(crate) fn out_of_reach(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    match touches(view, query, slot) {
        true => failed_position_filter(view, query, slot),
        false => Some(outside_by(view, query, slot)),
    }
}
