//! The lists that casts carry, in the forms that the library borrows.

use crate::check;
use crate::codes::ExtraKind;
use crate::error::{Error, Result};
use crate::handles::handle;
use crate::rows::{Cast, Extra};
use hitmask::{GroupKind, Groups, Handle};
use std::ops::Range;

/// The extras of one call's casts.
#[derive(Default)]
pub(crate) struct Extras {
    /// One handle for each extra. Extras that are not `Except` get a handle that no body has.
    handles: Vec<Handle>,
    /// The lists of each cast, unless the call has no extras.
    casts: Vec<Result<Lists>>,
}

#[derive(Clone, Default)]
struct Lists {
    except: Range<usize>,
    groups: Groups,
}

impl Extras {
    pub fn read(&mut self, casts: &[Cast], extras: &[Extra]) {
        let body = |extra: &Extra| if has_kind(extra, ExtraKind::Except) { extra.value } else { 0 };
        self.handles.clear();
        self.handles.extend(extras.iter().map(|extra| handle(body(extra))));
        self.casts.clear();
        if !extras.is_empty() {
            // Adjacent casts often share a list, such as the guilds at war with theirs.
            for sharing in casts.chunk_by(|one, other| range(one) == range(other)) {
                let lists = Lists::new(range(&sharing[0]), extras);
                self.casts.extend(std::iter::repeat_n(lists, sharing.len()));
            }
        }
    }

    /// The bodies that a cast leaves out, and its groups, if it has extras.
    #[inline]
    pub fn of_cast(&self, index: usize, cast: &Cast) -> Result<Option<(&[Handle], &Groups)>> {
        if cast.extra_count == 0 {
            return Ok(None);
        }
        let lists = self.casts.get(index).ok_or_else(past_the_end)?;
        let Lists { except, groups } = lists.as_ref().map_err(Error::clone)?;
        Ok(Some((&self.handles[except.clone()], groups)))
    }
}

impl Lists {
    fn new(range: Range<usize>, extras: &[Extra]) -> Result<Self> {
        let mut lists = Self::default();
        if range.is_empty() && range.start != usize::MAX {
            return Ok(lists);
        }
        let own = extras.get(range.clone()).ok_or_else(past_the_end)?;
        for (extra, index) in own.iter().zip(range.clone()) {
            check_extra(extra).map_err(|error| error.at("extra", index))?;
        }
        if own.iter().any(|extra| has_kind(extra, ExtraKind::Except)) {
            lists.except = range;
        }
        for &kind in GroupKind::ALL {
            let is_of_kind = |extra: &&Extra| {
                has_kind(extra, ExtraKind::Group) && extra.index as usize == kind.index()
            };
            let mut groups =
                own.iter().filter(is_of_kind).map(|extra| extra.value as u32).peekable();
            if groups.peek().is_some() {
                lists.groups = lists.groups.with(kind, groups);
            }
        }
        Ok(lists)
    }
}

fn check_extra(extra: &Extra) -> Result {
    match check::code("kind", extra.kind)? {
        ExtraKind::Except => check::reserved(&[extra.index]),
        ExtraKind::Group if extra.value > u32::MAX.into() => {
            Err(Error::argument("a group has at most 32 bits"))
        }
        ExtraKind::Group => Ok(GroupKind::nth(extra.index as usize).map(drop)?),
    }
}

fn has_kind(extra: &Extra, kind: ExtraKind) -> bool {
    extra.kind == kind as u32
}

fn range(cast: &Cast) -> Range<usize> {
    let first = cast.first_extra as usize;
    first..first.saturating_add(cast.extra_count as usize)
}

fn past_the_end() -> Error {
    Error::argument("its extras reach past the end of the call's")
}
