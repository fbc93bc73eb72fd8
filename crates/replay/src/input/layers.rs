//! The table from names to layers.
//!
//! Filters are read first and take the layers that they need. The other names of bodies or walls
//! get the layers that are left, so bodies and walls may have any number of names.

use crate::messages::Warnings;
use anyhow::{Result, ensure};
use hitmask::{Layers, NameTable, limits};
use hitmask_tables::{Column, Mistake, Names, Row, printable, suggestion};
use std::collections::BTreeSet;

/// A crowd seldom has more distinct cells than this, and comparing a cell is quicker than parsing
/// it.
const CACHED_CELLS: usize = 16;

/// Names for which no layer is left are kept only for spelling suggestions.
const SPARE_NAMES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct LayerTable {
    /// Layer `i` has the name at `i`, as it was first spelt.
    names: Vec<String>,
    /// The names, case-folded for comparison.
    folded: Vec<String>,
    /// Where each layer was first named by a filter, if it was.
    filtered_in: Vec<Option<String>>,
    /// The first filter's name for which no layer was left, and where it stands.
    overflow: Option<(String, String)>,
    /// The layers that some body or wall has.
    in_use: Layers,
    spare_names: BTreeSet<String>,
    cells: Vec<(String, Layers)>,
}

impl LayerTable {
    /// Layer `i` gets the name at `i`.
    pub(super) fn with_names(names: &[String], in_use: Layers) -> Self {
        let filtered_in = vec![None; names.len()];
        let folded = names.iter().map(|name| NameTable::fold(name).into_owned()).collect();
        Self { names: names.to_vec(), folded, filtered_in, in_use, ..Self::default() }
    }

    pub(crate) fn in_use(&self) -> Layers {
        self.in_use
    }

    /// The name of each layer, by its bit.
    pub(crate) fn all_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The names of these layers.
    pub fn names(&self, layers: Layers) -> impl Iterator<Item = &str> {
        let named = self.names.iter().enumerate();
        named.filter(move |&(bit, _)| layers.bits() >> bit & 1 == 1).map(|(_, name)| name.as_str())
    }

    fn find_or_add(&mut self, name: &str) -> Option<Layers> {
        // Try the exact spelling first: that is quicker, and a stored snapshot may have two
        // spellings of a name.
        let known = self.names.iter().position(|known| known == name).or_else(|| {
            let folded = NameTable::fold(name);
            self.folded.iter().position(|known| *known == folded)
        });
        let layer = Layers::nth(known.unwrap_or(self.names.len())).ok()?;
        if known.is_none() {
            self.names.push(name.to_owned());
            self.folded.push(NameTable::fold(name).into_owned());
            self.filtered_in.push(None);
        }
        Some(layer)
    }

    /// The layer that a filter names. `place` says where, for messages. See
    /// [`Self::check_filters`].
    pub fn for_filter(&mut self, name: &str, place: impl Fn() -> String) -> Layers {
        let layer = self.find_or_add(name);
        if let Some(layer) = layer {
            self.filtered_in[layer.bits().trailing_zeros() as usize].get_or_insert_with(place);
        } else {
            self.overflow.get_or_insert_with(|| (printable(name), place()));
        }
        layer.unwrap_or_default()
    }

    /// Refuses filters that have named too many layers since the last call. `what` is the message's
    /// word for a layer.
    pub fn check_filters(&mut self, what: &str) -> Result<()> {
        let (name, place) = self.overflow.take().unwrap_or_default();
        ensure!(
            place.is_empty(),
            "{place}: `{name}` is one {what} too many; the filters of all skills and casts together \
             may name {} {what}s",
            limits::LAYERS
        );
        Ok(())
    }

    /// The layers in the cell of a body or a wall.
    #[inline]
    pub(super) fn of_cell(&mut self, row: &Row, column: Column) -> Result<Option<Layers>, Mistake> {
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
        self.in_use |= layers;
        if self.cells.len() < CACHED_CELLS {
            self.cells.push((cell.to_owned(), layers));
        }
        Ok(Some(layers))
    }

    /// The layer of a mesh's group or node, if a filter names it. Most such names are no layers.
    pub(super) fn of_group(&mut self, name: &str) -> Option<Layers> {
        let folded = NameTable::fold(name);
        let mut known = self.folded.iter().zip(&self.filtered_in);
        let Some(bit) = known.position(|(known, place)| *known == folded && place.is_some()) else {
            if self.spare_names.len() < SPARE_NAMES {
                self.spare_names.insert(name.to_owned());
            }
            return None;
        };
        let layer = Layers::nth(bit).ok()?;
        self.in_use |= layer;
        Some(layer)
    }

    /// A filter on a layer that no `owner` has may be a slip, or may be meant for another zone.
    pub(super) fn warn_of_unused_filters(&self, owner: &str, warnings: &mut Warnings) {
        let in_use = || self.names(self.in_use).chain(self.spare_names.iter().map(|n| &**n));
        for (bit, (name, place)) in self.names.iter().zip(&self.filtered_in).enumerate() {
            if let Some(place) = place.as_ref().filter(|_| self.in_use.bits() >> bit & 1 == 0) {
                let hint = suggestion(name, in_use())
                    .or_else(|| (name == "0").then(|| "leave the cell empty for no filter".into()));
                let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                warnings
                    .push(format!("{place}: no {owner} has the layer `{}`{hint}", printable(name)));
            }
        }
    }
}
