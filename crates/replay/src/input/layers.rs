//! The table from names to layers.
//!
//! Filters are read first and take the layers that they need. Bodies' other names get what is
//! left, so a crowd may have any number of them.

use crate::messages::{Warnings, suggestion};
use anyhow::{Result, ensure};
use hitmask::{Layers, limits};
use hitmask_tables::{Column, Names, Problem, Row, nearest, printable};
use std::collections::BTreeSet;

/// A crowd seldom has more kinds of cell than this, and to compare them is quicker than to parse.
const CELLS_REMEMBERED: usize = 16;

/// Names past the layers are only kept to suggest them.
const SPARE_NAMES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct LayerTable {
    /// Layer `i` has the name at `i`.
    names: Vec<String>,
    /// Where each of the first layers was named by a filter.
    filtered_in: Vec<String>,
    /// The first filter's name for which no layer was left, and where it stands.
    overflow: Option<(String, String)>,
    on_bodies: Layers,
    spare_names: BTreeSet<String>,
    cells: Vec<(String, Layers)>,
}

impl LayerTable {
    /// The names of these layers.
    pub fn names(&self, layers: Layers) -> impl Iterator<Item = &str> {
        let named = self.names.iter().enumerate();
        named.filter(move |&(bit, _)| layers.bits() >> bit & 1 == 1).map(|(_, name)| name.as_str())
    }

    fn find_or_add(&mut self, name: &str) -> Option<Layers> {
        let known = self.names.iter().position(|known| known == name);
        let layer = Layers::nth(known.unwrap_or(self.names.len())).ok()?;
        if known.is_none() {
            self.names.push(name.to_owned());
        }
        Some(layer)
    }

    /// The layer that a filter names, at a place such as a file. See [`Self::check_filters`].
    pub fn for_filter(&mut self, name: &str, place: impl Fn() -> String) -> Layers {
        let layer = self.find_or_add(name);
        self.filtered_in.resize_with(self.names.len(), &place);
        if layer.is_none() {
            self.overflow.get_or_insert_with(|| (printable(name), place()));
        }
        layer.unwrap_or_default()
    }

    /// Refuses filters that have named too many layers since the last call.
    pub fn check_filters(&mut self) -> Result<()> {
        let (name, place) = self.overflow.take().unwrap_or_default();
        ensure!(
            place.is_empty(),
            "{place}: `{name}` is one layer too many; the filters of all skills and casts together \
             may name {} layers",
            limits::LAYERS
        );
        Ok(())
    }

    /// The layers in a body's cell.
    #[inline]
    pub(super) fn of_body(&mut self, row: &Row, column: Column) -> Result<Option<Layers>, Problem> {
        let Some(cell) = row.get::<&str>(column)? else { return Ok(None) };
        if let Some(&(_, layers)) = self.cells.iter().find(|(known, _)| known == cell) {
            return Ok(Some(layers));
        }
        let mut layers = Layers::NONE;
        for name in row.require::<Names>(column)? {
            match self.find_or_add(name) {
                Some(layer) => layers |= layer,
                None if self.spare_names.len() < SPARE_NAMES => {
                    self.spare_names.insert(name.to_owned());
                }
                None => {}
            }
        }
        self.on_bodies |= layers;
        if self.cells.len() < CELLS_REMEMBERED {
            self.cells.push((cell.to_owned(), layers));
        }
        Ok(Some(layers))
    }

    pub fn warn_of_twins(&self, warnings: &mut Warnings) {
        let names: Vec<_> = self.names.iter().chain(&self.spare_names).collect();
        warnings.push_twins("layers", names.len(), |index| names[index]);
    }

    /// A filter on a layer that no body has may be a slip, or may be meant for another zone.
    pub(super) fn warn_of_unused_filters(&self, warnings: &mut Warnings) {
        let on_bodies = || self.names(self.on_bodies).chain(self.spare_names.iter().map(|n| &**n));
        for (bit, (name, place)) in self.names.iter().zip(&self.filtered_in).enumerate() {
            if self.on_bodies.bits() >> bit & 1 == 0 {
                let hint = suggestion(nearest(name, on_bodies()))
                    .or_else(|| (name == "0").then(|| "leave the cell empty for no filter".into()));
                let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                warnings
                    .push(format!("{place}: no body has the layer `{}`{hint}", printable(name)));
            }
        }
    }
}
