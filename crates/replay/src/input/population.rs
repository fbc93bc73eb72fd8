//! The bodies of a replay: the crowd at the start, and what the moves do to it.

use super::crowd::{self, CrowdRows};
use super::ids::{IdReader, Ids};
use super::layers::LayerTable;
use super::moves::{self, Move};
use super::plane::Plane;
use super::roster::Roster;
use super::source::{ReadOptions, Source};
use crate::messages::{Warnings, both, in_file, suggestion};
use anyhow::Result;
use hitmask::Body;
use hitmask_tables::{Problem, nearest};

/// Each id has a *place*: its row in [`bodies`](Self::bodies), or a later number if a move adds it.
#[derive(Debug)]
pub struct Population {
    /// The crowd file's rows.
    pub bodies: Vec<Body>,
    /// By time, and then in the file's order.
    pub moves: Vec<Move>,
    pub ids: Ids,
    /// The crowd file's.
    pub plane: Plane,
    /// How many bodies were given no elevation, and so stand at 0.
    pub(super) unelevated: usize,
    roster: Roster,
}

impl Population {
    /// Reads a crowd, and then asks for its moves. Load skills into `layers` first.
    pub fn load(
        crowd: Result<Source>,
        open_moves: impl FnOnce() -> Option<Result<Source>>,
        options: &ReadOptions,
        layers: &mut LayerTable,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut ids = IdReader::default();
        let crowd =
            crowd.and_then(|source| crowd::read(&source, options, layers, &mut ids, warnings));
        let plane = crowd.as_ref().ok().map(|crowd| crowd.plane);
        let moves = open_moves()
            .map(|source| moves::read(&source?, options, plane, layers, &mut ids, warnings));
        let (crowd, mut moves) = both(crowd, moves.transpose())?;
        let CrowdRows { file, mut bodies, lines, plane, unelevated } = crowd;

        let of_moves = moves.iter_mut().flat_map(|moves| &mut moves.rows).map(|row| &mut row.id);
        let ids = ids.settle(bodies.iter_mut().map(|body| &mut body.id).chain(of_moves));
        ids.warn_of_twins(warnings);
        let roster =
            Roster::new(&bodies, &lines, &ids).map_err(|problems| in_file(&file, problems))?;
        let mut population = Self { bodies, moves: Vec::new(), ids, plane, unelevated, roster };
        if let Some(rows) = moves {
            population.warn_of_other_plane(&rows.file, rows.plane.unwrap_or(plane), warnings);
            let Self { bodies, ids, roster, .. } = &mut population;
            let (moves, unelevated) = moves::resolve(rows, bodies, ids, roster, warnings)?;
            population.moves = moves;
            population.unelevated += unelevated;
        }
        Ok(population)
    }

    /// The place of an id of the library.
    pub fn place(&self, id: u64) -> Option<usize> {
        self.roster.find(&self.bodies, id)
    }

    /// The place of an id as the files write it.
    pub fn place_of_name(&self, name: &str) -> Option<usize> {
        self.place(self.ids.find(name)?)
    }

    /// Says that no body ever has this id, and which was perhaps meant.
    pub fn no_such_body(&self, name: &str) -> Problem {
        // Enough for any cast of named characters, and quick on a million.
        let hint = suggestion(nearest(name, self.ids.texts().take(10_000)));
        Problem::new("is not the id of any body, in the crowd or the moves")
            .with_value(name)
            .with_remedy(hint.unwrap_or_else(|| "correct it, or add the body".into()))
    }

    pub(super) fn warn_of_other_plane(&self, file: &str, plane: Plane, warnings: &mut Warnings) {
        if plane != self.plane {
            let (here, there) = (plane.second(), self.plane.second());
            warnings.push(format!(
                "{file}: its column `{here}` is taken for the axis that the crowd calls `{there}`; \
                 name them alike, or give all three and --plane if one is an elevation"
            ));
        }
    }
}
