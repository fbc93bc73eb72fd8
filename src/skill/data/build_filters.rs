//! Builds the rules of a [`SkillSpec`] that are made of filter tables and bounds on values.

use super::build_skill::set;
use super::mistake::refusal;
use super::names::Context;
use super::{FilterSpec, LoadError, Mistake, SkillSpec};
use crate::{FilterTable, Layers, SkillBuilder, ValueKind};
use std::collections::BTreeMap;

impl SkillSpec {
    /// The tables of `prefer`, `cap_counts` and `hop_filter`, after one with the skill's own filters.
    pub fn filter_tables(&self) -> impl Iterator<Item = FilterSpec> {
        let own = FilterSpec {
            any_of: self.any_of.clone(),
            all_of: self.all_of.clone(),
            none_of: self.none_of.clone(),
            same_group: self.same_group.clone(),
            other_group: self.other_group.clone(),
            value_below: self.value_below.clone(),
            value_above: self.value_above.clone(),
        };
        let others = self.prefer.iter().flatten().chain(&self.cap_counts).chain(&self.hop_filter);
        std::iter::once(own).chain(others.cloned())
    }

    pub(super) fn add_filters(
        &self,
        mut skill: SkillBuilder,
        context: &mut Context,
        errors: &mut LoadError,
    ) -> SkillBuilder {
        for (kind, bound) in bounds("value_below", &self.value_below, context, errors) {
            skill = skill.value_below(kind, bound);
        }
        for (kind, bound) in bounds("value_above", &self.value_above, context, errors) {
            skill = skill.value_above(kind, bound);
        }
        let mut build = |key, place: &str, spec: Option<&FilterSpec>| {
            let mut own = LoadError::empty();
            let table = spec?.build(context, &mut own);
            let is_valid = own.mistakes().is_empty();
            errors.append(own, |mistake| Some(mistake.within(key, &format!("in {place}, "))));
            is_valid.then_some(table)
        };
        for (tier, number) in self.prefer.iter().flatten().zip(1..) {
            let tier = build("prefer", &format!("table {number} of prefer"), Some(tier));
            skill = set(skill, tier, SkillBuilder::prefer);
        }
        let counted = build("cap_counts", "cap_counts", self.cap_counts.as_ref());
        let hopped_to = build("hop_filter", "hop_filter", self.hop_filter.as_ref());
        set(set(skill, counted, SkillBuilder::cap_counts), hopped_to, SkillBuilder::hop_filter)
    }
}

impl FilterSpec {
    fn build(&self, context: &mut Context, errors: &mut LoadError) -> FilterTable {
        if self.is_empty() {
            let remedy = "give it one of any_of, all_of, none_of, same_group, other_group, \
                          value_below, value_above";
            errors.push(Mistake::new("the table has no filter").with_remedy(remedy));
        }
        let mut table = FilterTable::new();
        let mut layers = |key, names| context.layers(key, names, errors).reduce(Layers::union);
        table = set(table, layers("any_of", &self.any_of), FilterTable::any_of);
        table = set(table, layers("all_of", &self.all_of), FilterTable::all_of);
        table = set(table, layers("none_of", &self.none_of), FilterTable::none_of);

        let mut kinds = |key, names| context.group_kinds(key, names, errors);
        table = kinds("same_group", &self.same_group).fold(table, FilterTable::same_group);
        table = kinds("other_group", &self.other_group).fold(table, FilterTable::other_group);

        for (kind, bound) in bounds("value_below", &self.value_below, context, errors) {
            table = errors.note(table.value_below(kind, bound).map_err(refusal)).unwrap_or(table);
        }
        for (kind, bound) in bounds("value_above", &self.value_above, context, errors) {
            table = errors.note(table.value_above(kind, bound).map_err(refusal)).unwrap_or(table);
        }
        table
    }

    fn is_empty(&self) -> bool {
        let names =
            [&self.any_of, &self.all_of, &self.none_of, &self.same_group, &self.other_group];
        names.into_iter().flatten().all(Vec::is_empty)
            && self.value_below.iter().chain(&self.value_above).all(BTreeMap::is_empty)
    }
}

fn bounds(
    key: &'static str,
    bounds: &Option<BTreeMap<String, f32>>,
    context: &mut Context,
    errors: &mut LoadError,
) -> Vec<(ValueKind, f32)> {
    let known = bounds.iter().flatten().filter_map(|(name, &bound)| {
        Some((context.look_up(key, "value", name, |all| all.value(name), errors)?, bound))
    });
    known.collect()
}
