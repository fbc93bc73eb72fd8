//! The bodies of a replay: the crowd at the start, and what the moves do to it.

use super::attributes::Parts;
use super::crowd::{self, CrowdRows};
use super::ids::{IdReader, Ids};
use super::moves::{self, Move, MoveRows};
use super::plane::Plane;
use super::roster::{Lines, Roster};
use super::saved::Resumed;
use super::source::{ReadOptions, Source};
use super::vocabulary::Vocabulary;
use crate::messages::{Warnings, both, in_file, suggestion};
use anyhow::{Result, bail};
use hitmask::Body;
use hitmask_tables::{Id, Mistake, nearest, printable};
use std::collections::HashSet;

/// Each id has a *place*: its row in [`bodies`](Self::bodies), or a later number if a move adds it.
#[derive(Debug)]
pub struct Population {
    /// The crowd file's rows, or a snapshot's bodies.
    pub bodies: Vec<Body>,
    /// The places of those that have parts.
    pub parts: Vec<(usize, Parts)>,
    /// After a snapshot: the places of those that are gone, with their last position and elevation.
    pub(crate) last_seen: Vec<(usize, [f32; 3])>,
    /// By time, and then in the file's order.
    pub moves: Vec<Move>,
    pub ids: Ids,
    /// The crowd file's.
    pub plane: Plane,
    roster: Roster,
}

impl Population {
    /// Reads a crowd, and then asks for its moves. Load skills into `vocabulary` first.
    pub fn load(
        crowd: Result<Source>,
        open_moves: impl FnOnce() -> Option<Result<Source>>,
        options: &ReadOptions,
        vocabulary: &mut Vocabulary,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut ids = IdReader::default();
        let crowd = crowd.and_then(|source| crowd::read(&source, options, vocabulary, &mut ids));
        let plane = crowd.as_ref().ok().map(|crowd| crowd.plane);
        let moves =
            open_moves().map(|source| moves::read(&source?, options, plane, vocabulary, &mut ids));
        let (crowd, mut moves) = both(crowd, moves.transpose())?;
        let CrowdRows { file, mut bodies, parts, lines, plane } = crowd;

        let of_moves = moves.iter_mut().flat_map(|moves| &mut moves.rows).map(|row| &mut row.id);
        let ids = ids.settle(bodies.iter_mut().map(|body| &mut body.id).chain(of_moves));
        let roster =
            Roster::new(&bodies, &lines, &ids).map_err(|mistakes| in_file(&file, mistakes))?;
        let (last_seen, no_moves) = Default::default();
        let crowd = Self { bodies, parts, last_seen, moves: no_moves, ids, plane, roster };
        crowd.with_moves(moves, warnings)
    }

    /// The bodies of a snapshot, and the moves after it.
    pub(super) fn resume(
        Resumed { file, crowd, time, note, .. }: &Resumed,
        moves: Option<Result<Source>>,
        options: &ReadOptions,
        vocabulary: &mut Vocabulary,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let (mut ids, plane) = (IdReader::default(), note.plane());
        let mut saved: Vec<_> = note.ids.iter().map(|name| ids.note(Id::Text(name))).collect();
        let read =
            |source: Result<_>| moves::read(&source?, options, Some(plane), vocabulary, &mut ids);
        let mut moves = moves.map(read).transpose()?;
        let of_moves = moves.iter_mut().flat_map(|moves| &mut moves.rows).map(|row| &mut row.id);
        let ids = ids.settle(saved.iter_mut().chain(of_moves));
        // The library knows a name by its rank, which a new one would shift.
        let known: HashSet<_> = note.ids.iter().map(String::as_str).collect();
        let is_plain = |name: &str| known.is_empty() && Ids::default().find(name).is_some();
        if let Some(new) = ids.texts().find(|name| !known.contains(name) && !is_plain(name)) {
            bail!(
                "{file}: the moves have the id `{}`, which they lacked when this was saved; \
                 new ids are possible only if all are whole numbers",
                printable(new)
            );
        }

        let bodies: Vec<_> = crowd.iter().map(|(_, body)| body).collect();
        let twice = || in_file(file, "the snapshot is inconsistent: two bodies have one id");
        let mut roster = Roster::new(&bodies, &Lines::default(), &ids).map_err(|_| twice())?;
        let mut last_seen = Vec::new();
        for &(id, spot) in &note.absent {
            if roster.find(&bodies, id).is_some() {
                return Err(twice());
            }
            let place = roster.add(&bodies, id);
            last_seen.extend(spot.map(|spot| (place, spot.map(f32::from_bits))));
        }
        moves.iter_mut().for_each(|moves| moves.rows.retain(|row| row.time > *time));
        let (parts, no_moves) = Default::default();
        let crowd = Self { bodies, parts, last_seen, moves: no_moves, ids, plane, roster };
        crowd.with_moves(moves, warnings)
    }

    fn with_moves(mut self, rows: Option<MoveRows>, warnings: &mut Warnings) -> Result<Self> {
        let Some(rows) = rows else { return Ok(self) };
        let moves = moves::resolve(rows, &self.bodies, &self.ids, &mut self.roster, warnings)?;
        Ok(Self { moves, ..self })
    }

    /// The library's id at each place.
    pub(crate) fn ids_by_place(&self) -> impl Iterator<Item = u64> {
        self.bodies.iter().map(|body| body.id).chain(self.roster.added())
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
    pub fn no_such_body(&self, name: &str) -> Mistake {
        // Enough for any cast of named characters, and quick on a million.
        let hint = suggestion(nearest(name, self.ids.texts().take(10_000)));
        Mistake::new("is not the id of any body, in the crowd or the moves")
            .with_value(name)
            .with_remedy(hint.unwrap_or_else(|| "correct it, or add the body".into()))
    }
}
