//! A list of engines, each with the settings that it may try.

use crate::engine::Scanner;
use crate::runner::Runner;
use hitmask_scenes::{Floors, Scan, Sight, Simulation};

pub type TickLineup = Lineup<Simulation, dyn Runner>;
pub type ScanLineup = Lineup<Scan, dyn Scanner>;
pub type FloorsLineup = Lineup<Floors, dyn Scanner>;
pub type SightLineup = Lineup<Sight, dyn Scanner>;

/// Ways to build an `E` at the start `S` of a scene. Of the variants with one name, only the
/// fastest races.
pub struct Lineup<S: ?Sized, E: ?Sized> {
    pub variants: Vec<Variant<S, E>>,
}

/// An engine with one choice of settings.
pub struct Variant<S: ?Sized, E: ?Sized> {
    pub engine: &'static str,
    pub settings: String,
    pub build: Build<S, E>,
}

type Build<S, E> = Box<dyn Fn(&S) -> Box<E>>;

impl<S: ?Sized, E: ?Sized> Lineup<S, E> {
    pub fn new() -> Self {
        Self { variants: Vec::new() }
    }

    pub fn add(
        &mut self,
        engine: &'static str,
        settings: impl Into<String>,
        build: impl Fn(&S) -> Box<E> + 'static,
    ) {
        self.variants.push(Variant { engine, settings: settings.into(), build: Box::new(build) });
    }

    /// The engines' names, in the order of their first entries.
    pub fn engines(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for variant in &self.variants {
            if !names.contains(&variant.engine) {
                names.push(variant.engine);
            }
        }
        names
    }

    pub fn variants_of(&self, engine: &str) -> Vec<&Variant<S, E>> {
        self.variants.iter().filter(|variant| variant.engine == engine).collect()
    }

    /// Keeps only the engines that are `wanted`; all, if none is named.
    pub fn narrowed_to(mut self, wanted: &[String]) -> Self {
        let is_wanted = |engine| wanted.is_empty() || wanted.iter().any(|name| name == engine);
        self.variants.retain(|variant| is_wanted(variant.engine));
        self
    }
}
