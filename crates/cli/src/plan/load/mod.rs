//! What a zone does at any size: a scene, with the user's crowd, skills or walls in place of its own.

mod areas;
mod feed;
mod population;
mod scene_file;
mod skills;
mod traits;
mod walls;

use super::args::{LoadArgs, scene_names};
use super::report::words;
use crate::input::{Vocabulary, load_crowd, source};
use anyhow::{Result, bail, ensure};
use areas::AreaChoice;
pub use areas::RANGE;
pub use feed::{Feed, Input, OwnCast};
use hitmask::{Shape, Targeting};
use hitmask_scenes::{Areas, Point, Scene, Simulation};
use hitmask_tables::nearest;
use population::Member;
use scene_file::SceneFile;
use skills::OwnSkill;
use std::path::Path;
use std::time::Duration;
use traits::Traits;
use walls::OwnWalls;

pub struct Load {
    pub description: String,
    /// What had to be assumed.
    pub notes: Vec<String>,
    /// Its number of casts is not used.
    pub scene: Scene,
    pub tick: Duration,
    pub keep_density: bool,
    /// If there are any, they are cast instead of the built-in ones.
    pub own_skills: Vec<OwnSkill>,
    /// The file that they come from.
    pub skills_source: String,
    pub built_in_skills: Vec<(Shape, Targeting)>,

    casts_per_body: f64,
    target_range: f32,
    /// Never empty.
    crowd: Option<Vec<Member>>,
    /// Layers, each with the share of bodies that get it.
    dealt_layers: Vec<(u64, f64)>,
    traits: Traits,
    walls: Option<OwnWalls>,
    /// The corners of the box that the scene's square is made to fill.
    stretched_to: Option<[Point; 2]>,
    /// Those of a scene file. A built-in scene that lags sees to that itself.
    history: Duration,
    most_lag_ms: u16,
}

impl Load {
    pub fn new(args: &LoadArgs) -> Result<Self> {
        let from_stdin = args.paths().filter(|path| source::is_stdin(path)).count();
        ensure!(from_stdin <= 1, "only one of the files can be `-`, standard input");

        let mut names = Vocabulary::default();
        let (file, mut description) = choose_scene(args, &mut names)?;
        let SceneFile {
            name,
            mut scene,
            tick,
            casts_per_body,
            target_range,
            layer_shares,
            skills,
            ..
        } = file;
        if args.scene.is_none() {
            scene.areas = Areas::USUAL;
        }
        let views = AreaChoice { share: args.view_share, range: args.view_range };
        let aggro = AreaChoice { share: args.aggro_share, range: args.aggro_range };
        areas::choose(&mut scene, views, aggro);
        let (own_skills, skills_source) = match &args.skills {
            None => (skills, name.clone()),
            Some(path) => {
                // A real zone's skills go with its factions, guilds and flags.
                let has_skills = !skills.is_empty() || scene.is_real_zone();
                ensure!(!has_skills, "{name} has skills of its own; leave out --skills");
                ensure!(
                    scene.volley.guns == 0,
                    "{name} only fires its own shots; leave out --skills"
                );
                (skills::from_file(path, &args.read, &mut names)?, source::name(path))
            }
        };
        skills::check(&own_skills, &skills_source)?;
        crate::input::check_columns(&args.read, &names)?;
        // Before the crowd is read, the table has only the layers that skills name.
        let named = skills::named_layers(&names.layers);
        let crowd = args.crowd.as_deref().map(|path| read_crowd(path, args, &mut names));
        let crowd = crowd.transpose()?;
        let on_bodies = crowd.iter().flatten().fold(0, |layers, it| layers | it.body.layers.bits());
        let (dealt_layers, mut notes) =
            skills::deal_layers(&own_skills, &named, &layer_shares, on_bodies)
                .map_err(|error| source::in_file(&name, error))?;
        let traits = Traits::new(&names.columns, &file.groupings, crowd.is_some(), &mut notes)
            .map_err(|error| source::in_file(&name, error))?;

        if args.walls.paths().next().is_some() {
            let is_open = !scene.is_real_zone() && scene.volley.guns == 0;
            ensure!(is_open, "{name} has a map of its own; leave out --walls and --tiles");
            ensure!(!args.keep_density, "walls cannot grow with a map; leave out --keep-density");
        }
        let walls = OwnWalls::load(&args.walls, &args.read, &mut names)?;
        notes.extend(skills::note_on_walls(&own_skills, walls.is_some()).map(String::from));
        notes.extend(areas::note(&scene).map(String::from));
        let is_placed = crowd.is_some() || file.has_map_side;
        let stretched_to = walls.as_ref().filter(|_| !is_placed).map(OwnWalls::bounds);

        if let Some((path, crowd)) = args.crowd.as_ref().zip(crowd.as_ref()) {
            description.push(format!("{} of {}", words::bodies(crowd.len()), source::name(path)));
        }
        if !own_skills.is_empty() {
            let skills = words::count(own_skills.len(), "skill", "skills");
            description.push(format!("{skills} of {skills_source}"));
        } else if casts_per_body > 0.0 {
            description.push("built-in skills".into());
        }
        description.extend(walls.iter().map(|walls| walls.description.clone()));
        if !file.history.is_zero() {
            description.push(format!("{} ms of history", file.history.as_millis()));
        }
        if casts_per_body > 0.0 {
            let rate = words::figure(casts_per_body / tick.as_secs_f64());
            description.push(format!("{rate} casts a body a second"));
        }
        description.extend(areas::describe(&scene));

        let sample =
            Simulation::new(&Scene { bodies: 1, clusters: 0, ..scene.clone() }, args.seed)?;
        let built_in = |skill: &hitmask_scenes::Skill| {
            let walls_block = skill.walls_block || walls.is_some();
            hitmask_scenes::Skill { walls_block, ..skill.clone() }.build()
        };
        Ok(Self {
            description: description.join(", "),
            notes,
            keep_density: args.keep_density,
            built_in_skills: sample.skills().iter().map(built_in).collect::<Result<_, _>>()?,
            scene,
            tick,
            own_skills,
            skills_source,
            casts_per_body,
            target_range,
            crowd,
            dealt_layers,
            traits,
            walls,
            stretched_to,
            history: file.history,
            most_lag_ms: file.most_lag_ms,
        })
    }

    /// With its casts and its areas, in the engine and the load together.
    pub fn least_bytes_per_body(&self) -> f64 {
        200.0 + 300.0 * self.casts_per_body + 1_000.0 * f64::from(self.scene.areas.per_body())
    }

    fn scene_of(&self, bodies: usize) -> Scene {
        let scene = match self.keep_density {
            true => self.scene.with_bodies_at_same_density(bodies),
            false => self.scene.with_bodies(bodies),
        };
        // Rounded up, so that a small crowd still casts; but not for a binary fraction's error.
        let casts = (self.casts_per_body * bodies as f64 * (1.0 - 1e-12)).ceil() as usize;
        Scene { casts, clusters: scene.clusters.min(bodies), ..scene }
    }
}

/// The scene, and the start of the load's description.
fn choose_scene(args: &LoadArgs, names: &mut Vocabulary) -> Result<(SceneFile, Vec<String>)> {
    let has_crowd = args.crowd.is_some();
    if has_crowd && args.scene.is_none() {
        return Ok((SceneFile::parse("the crowd's scene", "", true, names)?, Vec::new()));
    }
    let path = args.scene.as_deref().unwrap_or(Path::new("siege"));
    let name = source::name(path);
    let file = if let Some(scene) = Scene::named(&name) {
        ensure!(!has_crowd, "--crowd cannot go with the built-in scene {name}, which has its own");
        SceneFile::built_in(&name, scene)
    } else if path.extension().is_some() || path.exists() || source::is_stdin(path) {
        SceneFile::read(path, &args.read, has_crowd, names)?
    } else {
        let hint = match nearest(&name, scene_names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the scenes are {}", scene_names().join(", ")),
        };
        bail!("--scene `{name}` is neither a built-in scene nor a file; {hint}");
    };
    Ok((file, vec![format!("scene {name}")]))
}

fn read_crowd(path: &Path, args: &LoadArgs, names: &mut Vocabulary) -> Result<Vec<Member>> {
    let crowd = load_crowd(path, &args.read, names)?;
    let mut members: Vec<_> = crowd.bodies.into_iter().map(Member::from).collect();
    let name = source::name(path);
    ensure!(
        !members.is_empty(),
        "{name}: the crowd has no bodies, so there is nothing to multiply"
    );
    crowd.parts.into_iter().for_each(|(place, parts)| members[place].parts = Some(parts));
    Ok(members)
}
