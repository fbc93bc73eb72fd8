//! A skill's priorities in plain terms.

use super::Actor;
use crate::chance::Chance;
use hitmask::{FilterTable, GroupKind, Handle, HitsTarget, Layers, SkillBuilder, ValueKind};

#[derive(Clone, Debug, Default)]
pub struct Table {
    any_of: Option<Layers>,
    none_of: Layers,
    same_group: Option<GroupKind>,
    other_group: Option<GroupKind>,
    below: Option<(ValueKind, f32)>,
    above: Option<(ValueKind, f32)>,
}

impl Table {
    fn of_values(chance: &mut Chance) -> Self {
        // Bodies have these very values, so the bounds' strictness matters.
        let mut bound =
            || chance.one_in(3).then(|| (chance.pick(&ValueKind::ALL[..2]), chance.whole(4)));
        Self { below: bound(), above: bound(), ..Self::default() }
    }

    fn any(chance: &mut Chance) -> Self {
        Self {
            any_of: chance.one_in(3).then(|| chance.layers()),
            none_of: Layers::from_bits(chance.pick(&[0, 0, 0, 4])),
            same_group: chance.one_in(3).then(|| chance.pick(GroupKind::ALL)),
            other_group: chance.one_in(5).then(|| chance.pick(GroupKind::ALL)),
            ..Self::of_values(chance)
        }
    }

    fn build(&self) -> FilterTable {
        let mut table = FilterTable::new().none_of(self.none_of);
        table = self.any_of.into_iter().fold(table, FilterTable::any_of);
        table = self.same_group.into_iter().fold(table, FilterTable::same_group);
        table = self.other_group.into_iter().fold(table, FilterTable::other_group);
        table = self.below.map_or(table, |(kind, bound)| table.value_below(kind, bound).unwrap());
        self.above.map_or(table, |(kind, bound)| table.value_above(kind, bound).unwrap())
    }

    /// `shares` says whether the body shares a kind of group with the caster.
    pub fn passes(&self, Actor { body, .. }: &Actor, shares: impl Fn(GroupKind) -> bool) -> bool {
        self.any_of.is_none_or(|layers| body.layers.intersects(layers))
            && !body.layers.intersects(self.none_of)
            && self.same_group.is_none_or(&shares)
            && !self.other_group.is_some_and(&shares)
            && self.below.is_none_or(|(kind, bound)| body.get_value(kind) < bound)
            && self.above.is_none_or(|(kind, bound)| body.get_value(kind) > bound)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Priorities {
    pub values: Table,
    pub prefer: Vec<Table>,
    pub hits_target: HitsTarget,
    pub cap_counts: Option<Table>,
    pub hop_filter: Option<Table>,
    pub approaches: Option<(Vec<f32>, f32)>,
}

impl Priorities {
    /// Draws only what a still shape with or without a cap and hops can have.
    pub fn any(chance: &mut Chance, has_cap: bool, has_hops: bool) -> Self {
        use HitsTarget::*;
        Self {
            values: Table::of_values(chance),
            prefer: (0..chance.pick(&[0, 0, 1, 2, 2, 14, 20]))
                .map(|_| Table::any(chance))
                .collect(),
            hits_target: chance.pick(&[IfTouched, IfTouched, Never, First, Always]),
            cap_counts: (has_cap && chance.one_in(3)).then(|| Table::any(chance)),
            hop_filter: (has_hops && chance.one_in(2)).then(|| Table::any(chance)),
            approaches: chance
                .one_in(6)
                .then(|| (vec![chance.degrees(), chance.degrees()], chance.within(40.0, 200.0))),
        }
    }

    pub fn add_to(&self, mut skill: SkillBuilder) -> SkillBuilder {
        skill =
            self.values.below.iter().fold(skill, |it, &(kind, bound)| it.value_below(kind, bound));
        skill =
            self.values.above.iter().fold(skill, |it, &(kind, bound)| it.value_above(kind, bound));
        skill = self.prefer.iter().map(Table::build).fold(skill, SkillBuilder::prefer);
        skill = self.cap_counts.iter().map(Table::build).fold(skill, SkillBuilder::cap_counts);
        skill = self.hop_filter.iter().map(Table::build).fold(skill, SkillBuilder::hop_filter);
        skill = self
            .approaches
            .iter()
            .fold(skill, |it, (sides, width)| it.approaches(sides.clone(), *width));
        skill.hits_target(self.hits_target)
    }

    pub fn tier(&self, actor: &Actor, target: Handle, shares: impl Fn(GroupKind) -> bool) -> usize {
        if actor.handle == target
            && matches!(self.hits_target, HitsTarget::First | HitsTarget::Always)
        {
            return 0;
        }
        1 + self.prefer.iter().take_while(|table| !table.passes(actor, &shares)).count()
    }
}
