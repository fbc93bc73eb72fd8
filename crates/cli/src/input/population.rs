//! The bodies of a replay: the crowd at the start, and what the moves do to it.

use super::ids::IdReader;
use super::roster::Roster;
use super::source::{in_file, name};
use super::{Ids, LayerTable, Move, Plane, ReadArgs, both, crowd, moves};
use anyhow::Result;
use hitmask::Body;
use hitmask_tables::{Problem, nearest};
use std::path::Path;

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
    pub(super) roster: Roster,
}

impl Population {
    /// Reads a crowd, and its moves if there are any. Load skills into `layers` first.
    pub fn load(
        crowd_path: &Path,
        moves_path: Option<&Path>,
        args: &ReadArgs,
        layers: &mut LayerTable,
    ) -> Result<Self> {
        let mut ids = IdReader::default();
        let crowd = crowd::read(crowd_path, args, layers, &mut ids);
        let plane = crowd.as_ref().ok().map(|crowd| crowd.plane);
        let moves = moves_path.map(|path| moves::read(path, args, plane, layers, &mut ids));
        let (crowd, moves) = both(crowd, moves.transpose())?;
        let crowd::CrowdRows { mut bodies, lines, plane, unelevated } = crowd;
        let (mut rows, moves_plane) = moves.unwrap_or_default();

        let stand_ins = bodies.iter_mut().map(|body| &mut body.id);
        let ids = ids.settle(stand_ins.chain(rows.iter_mut().map(|row| &mut row.id)));
        let roster = Roster::new(&bodies, &lines, &ids)
            .map_err(|problems| in_file(&name(crowd_path), problems))?;
        let mut population = Self { bodies, moves: Vec::new(), ids, plane, unelevated, roster };
        if let Some(file) = moves_path.map(name) {
            population.warn_of_other_plane(&file, moves_plane.unwrap_or(plane));
            moves::resolve(rows, &file, &mut population)
                .map_err(|problems| in_file(&file, problems))?;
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
        let hint = super::suggestion(nearest(name, self.ids.texts().take(10_000)));
        Problem::new("is not the id of any body, in the crowd or the moves")
            .with_value(name)
            .with_remedy(hint.unwrap_or_else(|| "correct it, or add the body".into()))
    }

    pub(super) fn warn_of_other_plane(&self, file: &str, plane: Plane) {
        if plane != self.plane {
            let (here, there) = (plane.second(), self.plane.second());
            crate::output::warn(format!(
                "{file}: its column `{here}` is taken for the axis that the crowd calls `{there}`; \
                 name them alike, or give all three and --plane if one is an elevation"
            ));
        }
    }
}
