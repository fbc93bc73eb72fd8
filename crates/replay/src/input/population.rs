//! The bodies of a replay: the crowd at the start, and what the moves do to it.

use super::attributes::Parts;
use super::crowd::{self, CrowdRows};
use super::id_index::{IdIndex, LineNumbers};
use super::ids::{IdReader, Ids};
use super::moves::{self, Move, MoveRows};
use super::name_registry::NameRegistry;
use super::options::ReadOptions;
use super::plane::Plane;
use super::resumed::Resumed;
use super::source::Source;
use crate::messages::{Warnings, both, in_file};
use anyhow::{Result, bail};
use hitmask::Body;
use hitmask_tables::{Id, Mistake, printable, suggestion};
use std::collections::HashSet;

/// Each id has a *place*, a dense index: its row in [`bodies`](Self::bodies), or a later number if
/// a move adds the body.
#[derive(Debug)]
pub struct Population {
    /// The crowd file's rows, or a snapshot's bodies.
    pub bodies: Vec<Body>,
    /// The bodies that have parts, by place.
    pub parts: Vec<(usize, Parts)>,
    /// After a snapshot: the places of the removed bodies, with their last position and elevation.
    pub(crate) last_seen: Vec<(usize, [f32; 3])>,
    /// By time, and then in the file's order.
    pub moves: Vec<Move>,
    pub ids: Ids,
    /// The plane of the crowd file.
    pub plane: Plane,
    id_index: IdIndex,
}

impl Population {
    /// Reads a crowd, and then asks for its moves. Load skills into `registry` first.
    pub fn load(
        crowd: Result<Source>,
        open_moves: impl FnOnce() -> Option<Result<Source>>,
        options: &ReadOptions,
        registry: &mut NameRegistry,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut ids = IdReader::default();
        let crowd = crowd.and_then(|source| crowd::read(&source, options, registry, &mut ids));
        let plane = crowd.as_ref().ok().map(|crowd| crowd.plane);
        let moves =
            open_moves().map(|source| moves::read(&source?, options, plane, registry, &mut ids));
        let (crowd, mut moves) = both(crowd, moves.transpose())?;
        let CrowdRows { file, mut bodies, parts, lines, plane } = crowd;

        let of_moves = moves.iter_mut().flat_map(|moves| &mut moves.rows).map(|row| &mut row.id);
        let ids = ids.assign_numbers(bodies.iter_mut().map(|body| &mut body.id).chain(of_moves));
        let id_index =
            IdIndex::new(&bodies, &lines, &ids).map_err(|mistakes| in_file(&file, mistakes))?;
        let crowd =
            Self { bodies, parts, last_seen: Vec::new(), moves: Vec::new(), ids, plane, id_index };
        crowd.with_moves(moves, warnings)
    }

    /// The bodies of a snapshot, and the moves after it.
    pub(super) fn resume(
        Resumed { file, zone, time, note, .. }: &Resumed,
        moves: Option<Result<Source>>,
        options: &ReadOptions,
        registry: &mut NameRegistry,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut ids = IdReader::default();
        let plane = note.plane();
        let mut saved: Vec<_> = note.ids.iter().map(|name| ids.note(Id::Text(name))).collect();
        let read =
            |source: Result<_>| moves::read(&source?, options, Some(plane), registry, &mut ids);
        let mut moves = moves.map(read).transpose()?;
        let of_moves = moves.iter_mut().flat_map(|moves| &mut moves.rows).map(|row| &mut row.id);
        let ids = ids.assign_numbers(saved.iter_mut().chain(of_moves));
        // The library knows a text id by its rank, which a new id would shift.
        let known: HashSet<_> = note.ids.iter().map(String::as_str).collect();
        let is_plain = |name: &str| known.is_empty() && Ids::default().find(name).is_some();
        if let Some(new) = ids.texts().find(|name| !known.contains(name) && !is_plain(name)) {
            bail!(
                "{file}: the moves have the id `{}`, which they lacked when this was saved; \
                 new ids are possible only if all are whole numbers",
                printable(new)
            );
        }

        let bodies: Vec<_> = zone.crowd().iter().map(|(_, body)| body).collect();
        let twice = || in_file(file, "the snapshot is inconsistent: two bodies have one id");
        let mut id_index =
            IdIndex::new(&bodies, &LineNumbers::default(), &ids).map_err(|_| twice())?;
        let mut last_seen = Vec::new();
        for &(id, location) in &note.absent {
            if id_index.find(&bodies, id).is_some() {
                return Err(twice());
            }
            let place = id_index.add(&bodies, id);
            last_seen.extend(location.map(|location| (place, location.map(f32::from_bits))));
        }
        moves.iter_mut().for_each(|moves| moves.rows.retain(|row| row.time > *time));
        let crowd =
            Self { bodies, parts: Vec::new(), last_seen, moves: Vec::new(), ids, plane, id_index };
        crowd.with_moves(moves, warnings)
    }

    /// The bodies at the start of a recording, each with an id of its own.
    pub(super) fn recorded(bodies: Vec<Body>, ids: Ids, plane: Plane) -> Result<Self> {
        let id_index = IdIndex::new(&bodies, &LineNumbers::default(), &ids)?;
        let (parts, last_seen, moves) = Default::default();
        Ok(Self { bodies, parts, last_seen, moves, ids, plane, id_index })
    }

    /// The place of an id of the library, which may be new.
    pub(super) fn place_or_add(&mut self, id: u64) -> usize {
        self.place(id).unwrap_or_else(|| self.id_index.add(&self.bodies, id))
    }

    fn with_moves(mut self, rows: Option<MoveRows>, warnings: &mut Warnings) -> Result<Self> {
        let Some(rows) = rows else { return Ok(self) };
        let moves = moves::resolve(rows, &self.bodies, &self.ids, &mut self.id_index, warnings)?;
        Ok(Self { moves, ..self })
    }

    /// The library's id at each place.
    pub(crate) fn ids_by_place(&self) -> impl Iterator<Item = u64> {
        self.bodies.iter().map(|body| body.id).chain(self.id_index.added())
    }

    /// The place of an id of the library.
    pub fn place(&self, id: u64) -> Option<usize> {
        self.id_index.find(&self.bodies, id)
    }

    /// The place of an id as the files write it.
    pub fn place_of_name(&self, name: &str) -> Option<usize> {
        self.place(self.ids.find(name)?)
    }

    /// Says that no body ever has this id, and which was perhaps meant.
    pub fn no_such_body(&self, name: &str) -> Mistake {
        // This many ids cover any set of named characters, and keep a crowd of a million quick.
        let hint = suggestion(name, self.ids.texts().take(10_000));
        Mistake::new("is not the id of any body, in the crowd or the moves")
            .with_value(name)
            .with_remedy(hint.unwrap_or_else(|| "correct it, or add the body".into()))
    }
}
