//! How a query takes and reads a skill's [`Rules`].

use super::{FilterTable, HitsTarget, NO_CAP, Rules};
use crate::crowd::View;
use crate::{Handle, Query, Skill};

impl<'a> Query<'a> {
    /// Adds all of a skill's rules on whom it hits: its [`targeting`](Skill::targeting), and those that
    /// only a skill can have, such as [`prefer`](crate::SkillBuilder::prefer). Of the latter, those
    /// of the last skill count.
    #[inline(always)]
    pub fn targeting_of(self, skill: &'a Skill) -> Self {
        Self { rules: skill.0.rules.as_deref(), ..self.targeting(skill.0.targeting) }
    }

    /// Names the target, for a skill's [`hits_target`](crate::SkillBuilder::hits_target).
    #[inline]
    pub fn target(self, target: Handle) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The rules, if they sort the bodies into tiers.
    #[inline(always)]
    pub(crate) fn tiers(&self) -> Option<&'a Rules> {
        self.rules.filter(|rules| rules.has_tiers())
    }

    /// Whether the order is by distance alone.
    #[inline(always)]
    pub(crate) fn is_nearest_first(&self) -> bool {
        self.targeting.is_nearest_first() && self.tiers().is_none()
    }

    /// The table of the bodies that use up a place, unless all do.
    #[inline(always)]
    pub(crate) fn cap_counts(&self) -> Option<&'a FilterTable> {
        self.rules?.cap_counts.as_ref()
    }

    /// How many hits must be put in order before the cap can be applied.
    #[inline(always)]
    pub(crate) fn hits_to_order(&self) -> usize {
        if self.cap_counts().is_some() { NO_CAP as usize } else { self.targeting.cap() }
    }

    /// The slot of the target, if the skill's `hits_target` is this.
    #[inline(always)]
    pub(crate) fn target_slot_if(&self, view: View, hits_target: HitsTarget) -> Option<u32> {
        self.rules.filter(|rules| rules.hits_target == hits_target)?;
        view.slot(self.target?)
    }
}
