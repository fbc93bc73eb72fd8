//! Builds a [`Targeting`] from a [`SkillSpec`].

use super::build_skill::set;
use super::mistake::{refusal, require};
use super::names::Context;
use super::{LoadError, Mistake, Names, SkillSpec, WallMode};
use crate::SightFrom;
use crate::{GroupKind, HopElevation, Layers, Order, Revisit, Sight, Targeting};
use hitmask_tables::printable;

impl Context<'_> {
    /// Resolves `name`, found under `key`, or records the error that it is not a known `what`.
    pub fn look_up<T>(
        &mut self,
        key: &'static str,
        what: &str,
        name: &str,
        find: impl FnOnce(&mut dyn Names) -> Option<T>,
        errors: &mut LoadError,
    ) -> Option<T> {
        errors.note(find(self.names).ok_or_else(|| {
            let cause = format!("in {key}, `{}` is not a known {what}", printable(name));
            Mistake::of_key(key, cause).with_remedy(format!("correct it, or add the {what}"))
        }))
    }

    pub fn layers(
        &mut self,
        key: &'static str,
        names: &Option<Vec<String>>,
        errors: &mut LoadError,
    ) -> impl Iterator<Item = Layers> + use<> {
        self.look_up_all(key, "layer", names, |all, name| all.layer(name), errors)
    }

    pub fn group_kinds(
        &mut self,
        key: &'static str,
        names: &Option<Vec<String>>,
        errors: &mut LoadError,
    ) -> impl Iterator<Item = GroupKind> + use<> {
        self.look_up_all(key, "kind of group", names, |all, name| all.group_kind(name), errors)
    }

    fn look_up_all<T>(
        &mut self,
        key: &'static str,
        what: &str,
        names: &Option<Vec<String>>,
        find: fn(&mut dyn Names, &str) -> Option<T>,
        errors: &mut LoadError,
    ) -> impl Iterator<Item = T> + use<T> {
        let known = names
            .iter()
            .flatten()
            .filter_map(|name| self.look_up(key, what, name, |names| find(names, name), errors));
        known.collect::<Vec<_>>().into_iter()
    }
}

impl SkillSpec {
    /// Records and skips invalid keys, so that the rest of the skill can still be checked.
    pub(super) fn targeting(&self, context: &mut Context, errors: &mut LoadError) -> Targeting {
        self.check_companions(errors);
        let mut targeting = Targeting::new().order(self.order.unwrap_or(Order::Nearest));
        /// Passes each key to the `Targeting` method of the same name.
        macro_rules! pass_on {
            ($($key:ident),*) => { $(targeting = set(targeting, self.$key, Targeting::$key);)* };
        }
        pass_on!(
            hit_by,
            hits_caster,
            max_targets,
            hop_order,
            hop_revisit,
            hop_elevation,
            sight,
            sight_from
        );
        targeting =
            set(targeting, self.walls.map(|it| it != WallMode::Ignore), Targeting::walls_block);
        targeting = self.add_names(targeting, context, errors);

        let mut checked =
            |before, after: Result<_, _>| errors.note(after.map_err(refusal)).unwrap_or(before);
        targeting = set(targeting, self.above, |rules, most| checked(rules, rules.above(most)));
        targeting =
            set(targeting, self.eye_height, |rules, eye| checked(rules, rules.eye_height(eye)));
        targeting = set(targeting, self.below, |rules, most| checked(rules, rules.below(most)));
        // Several sides are a rule of the skill, which `add_settings` gives it.
        if let (Some(&[side]), Some(width)) =
            (self.approach_deg.as_deref(), self.approach_width_deg)
        {
            targeting = checked(targeting, targeting.approach(side, width));
        }
        set(targeting, self.hops, |rules, hops| {
            checked(rules, rules.hops(hops, self.hop_range.unwrap_or(0.0)))
        })
    }

    fn add_names(
        &self,
        mut targeting: Targeting,
        context: &mut Context,
        errors: &mut LoadError,
    ) -> Targeting {
        let mut layers = |key, names| context.layers(key, names, errors).reduce(Layers::union);
        targeting = set(targeting, layers("any_of", &self.any_of), Targeting::any_of);
        targeting = set(targeting, layers("all_of", &self.all_of), Targeting::all_of);
        targeting = set(targeting, layers("none_of", &self.none_of), Targeting::none_of);

        let mut kinds = |key, names| context.group_kinds(key, names, errors);
        targeting = kinds("same_group", &self.same_group).fold(targeting, Targeting::same_group);
        targeting = kinds("other_group", &self.other_group).fold(targeting, Targeting::other_group);

        // Do not look up an unused name: the caller's table may allocate an entry for it.
        if let Some(name) = self.order_by.as_ref().filter(|_| self.orders_by_value()) {
            let value = context.look_up("order_by", "value", name, |all| all.value(name), errors);
            targeting = set(targeting, value, Targeting::order_by);
        }
        if targeting.walls_block {
            let layers = context.look_up_all(
                "wall_layers",
                "wall layer",
                &self.wall_layers,
                |all, name| all.wall_layer(name),
                errors,
            );
            targeting = set(targeting, layers.reduce(Layers::union), Targeting::wall_layers);
        }
        targeting
    }

    fn orders_by_value(&self) -> bool {
        [self.order, self.hop_order]
            .iter()
            .any(|order| matches!(order, Some(Order::Lowest | Order::Highest)))
    }

    /// Checks keys that require other keys, where the builder could not tell a given value from the
    /// default.
    #[rustfmt::skip]
    fn check_companions(&self, errors: &mut LoadError) {
        const WALLS: &str = "walls = \"block\" or \"bounce\"";
        let walls = self.walls.unwrap_or_default();
        let has_hops = self.hops.is_some();
        // Each row: a setting, whether it is set, the key that it requires, and whether that is
        // set.
        let missing = [
            ("hop_range", self.hop_range.is_some(), "hops", has_hops),
            ("hops", self.hops > Some(0), "hop_range", self.hop_range.is_some()),
            ("an order of \"lowest\" or \"highest\"", self.orders_by_value(), "order_by", self.order_by.is_some()),
            ("approach_deg", self.approach_deg.is_some(), "approach_width_deg", self.approach_width_deg.is_some()),
            ("approach_width_deg", self.approach_width_deg.is_some(), "approach_deg", self.approach_deg.is_some()),
            ("acceleration", self.acceleration.is_some(), "end_speed", self.end_speed.is_some()),
            ("end_speed", self.end_speed.is_some(), "acceleration", self.acceleration.is_some()),
            ("walls = \"bounce\"", walls == WallMode::Bounce, "bounces", self.bounces.is_some()),
        ];
        for (owner, _, key, _) in missing.into_iter().filter(|&(_, is_set, _, holds)| is_set && !holds) {
            require(errors, owner, &[key], &[]);
        }
        let unused = [
            ("order_by", self.order_by.is_some(), "an order of \"lowest\" or \"highest\"", self.orders_by_value()),
            ("hop_order", self.hop_order.is_some_and(|order| order != Order::Nearest), "hops", has_hops),
            ("hop_revisit", self.hop_revisit.is_some_and(|word| word != Revisit::Never), "hops", has_hops),
            ("hop_elevation", self.hop_elevation == Some(HopElevation::Last), "hops", has_hops),
            ("bounces", self.bounces.is_some(), "walls = \"bounce\"", walls == WallMode::Bounce),
            ("wall_layers", self.wall_layers.as_ref().is_some_and(|names| !names.is_empty()), WALLS, walls != WallMode::Ignore),
            ("eye_height", self.eye_height.is_some(), WALLS, walls != WallMode::Ignore),
            ("sight", self.sight.is_some_and(|sight| sight != Sight::Center), WALLS, walls != WallMode::Ignore),
            ("sight_from", self.sight_from == Some(SightFrom::Caster), WALLS, walls != WallMode::Ignore),
        ];
        for (key, _, needs, _) in unused.into_iter().filter(|&(_, is_set, _, holds)| is_set && !holds) {
            errors.push(Mistake::about_key(key, format!("{key} needs {needs}")));
        }
    }
}
