//! A scene: the files of a replay, and its flags.

use crate::file::SceneFile;
use crate::flags::Flags;
use crate::limits;
use anyhow::{Context, Result};
use hitmask::SkillSet;
use hitmask_replay::Warnings;
use hitmask_replay::input::{self, FileKind, Inputs, NameRegistry, ReadOptions};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Links and browsers keep scenes in this form, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// By the [name](FileKind::name) of their kind.
    pub(crate) files: BTreeMap<String, SceneFile>,
    #[serde(default)]
    pub flags: Flags,
    /// Whether the bodies that have no moves of their own walk about.
    #[serde(default)]
    pub walks: bool,
}

impl Scene {
    pub fn file(&self, kind: FileKind) -> Option<&SceneFile> {
        self.files.get(kind.name())
    }

    pub(crate) fn require(&self, kind: FileKind) -> Result<&SceneFile> {
        self.file(kind).with_context(|| format!("the scene has no {}", kind.name()))
    }

    pub(crate) fn is_demo(&self, kind: FileKind) -> bool {
        self.file(kind).is_some_and(|file| file.is_demo)
    }

    pub(crate) fn put(&mut self, kind: FileKind, file: SceneFile) {
        self.files.insert(kind.name().into(), file);
    }

    pub(crate) fn take(&mut self, kind: FileKind) -> Option<SceneFile> {
        self.files.remove(kind.name())
    }

    pub(crate) fn read_options(&self) -> Result<ReadOptions> {
        Ok(self.flags.options()?.read)
    }

    /// All the skills, cast or not, and the columns that they name.
    pub(crate) fn skill_set(&self) -> Result<(SkillSet, NameRegistry)> {
        let source = self.require(FileKind::Skills)?.source(FileKind::Skills)?;
        let mut registry = NameRegistry::default();
        let set = input::load_skills(&source, &self.read_options()?, &mut registry)?;
        Ok((set, registry))
    }

    /// Reads the files as the command does, and checks them against the playground's limits.
    pub fn load(&self, warnings: &mut Warnings) -> Result<Inputs> {
        self.load_with(&self.read_options()?, warnings)
    }

    pub(crate) fn load_with(
        &self,
        options: &ReadOptions,
        warnings: &mut Warnings,
    ) -> Result<Inputs> {
        let inputs = Inputs::load(|kind| Some(self.file(kind)?.source(kind)), options, warnings)?;
        let Inputs { population, walls, .. } = &inputs;
        let places = population.moves.iter().map(|step| step.place + 1);
        let bodies = places.fold(population.bodies.len(), usize::max);
        let doors = walls.door_changes.iter().filter(|change| change.closes).count();
        limits::check("bodies", bodies, limits::BODIES)?;
        limits::check("walking bodies", bodies * usize::from(self.walks), limits::WALKERS)?;
        limits::check("casts", inputs.casts.len(), limits::CASTS)?;
        limits::check("moves", population.moves.len(), limits::MOVES)?;
        limits::check("walls", walls.map.walls().len() + doors, limits::WALLS)?;
        Ok(inputs)
    }
}
