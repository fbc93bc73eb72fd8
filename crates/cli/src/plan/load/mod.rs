//! What a zone does at any size: a scene, with the user's crowd or skills in place of its own.

mod feed;
mod population;
mod scene_file;
mod skills;

use super::args::{LoadArgs, scene_names};
use super::report::words;
use crate::input::{LayerTable, Vocabulary, load_crowd, source};
use anyhow::{Result, bail, ensure};
pub use feed::{Feed, Input, OwnCast};
use hitmask::{Shape, Skill, Targeting};
use hitmask_scenes::{Body, Scene, Simulation};
use hitmask_tables::nearest;
use scene_file::SceneFile;
use skills::OwnSkill;
use std::path::Path;
use std::time::Duration;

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
    /// What the scene's guns fire, if it has any.
    pub shot: Option<Skill>,
    pub has_flights: bool,
    casts_per_body: f64,
    target_range: f32,
    /// Never empty.
    crowd: Option<Vec<Body>>,
    /// Layers, each with the share of bodies that get it.
    dealt_layers: Vec<(u64, f64)>,
}

impl Load {
    pub fn new(args: &LoadArgs) -> Result<Self> {
        let paths = [&args.scene, &args.crowd, &args.skills].into_iter().flatten();
        let from_stdin = paths.filter(|path| source::is_stdin(path)).count();
        ensure!(from_stdin <= 1, "only one of the files can be `-`, standard input");

        let mut names = Vocabulary::default();
        let (file, mut description) = choose_scene(args, &mut names.layers)?;
        let SceneFile { name, scene, tick, casts_per_body, target_range, layer_shares, skills } =
            file;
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
        // Before the crowd is read, the table has only the layers that skills name.
        let named = skills::named_layers(&names.layers);
        let crowd = args.crowd.as_deref().map(|path| read_crowd(path, args, &mut names));
        let crowd = crowd.transpose()?;
        let on_bodies = crowd.iter().flatten().fold(0, |layers, body| layers | body.layers);
        let (dealt_layers, notes) =
            skills::deal_layers(&own_skills, &named, &layer_shares, on_bodies)
                .map_err(|error| source::in_file(&name, error))?;

        if let Some((path, crowd)) = args.crowd.as_ref().zip(crowd.as_ref()) {
            description.push(format!("{} of {}", words::bodies(crowd.len()), source::name(path)));
        }
        if !own_skills.is_empty() {
            let skills = words::count(own_skills.len(), "skill", "skills");
            description.push(format!("{skills} of {skills_source}"));
        } else if scene.volley.guns == 0 {
            description.push("built-in skills".into());
        }
        if casts_per_body > 0.0 {
            let rate = words::figure(casts_per_body / tick.as_secs_f64());
            description.push(format!("{rate} casts a body a second"));
        }

        let sample =
            Simulation::new(&Scene { bodies: 1, clusters: 0, ..scene.clone() }, args.seed)?;
        let shot =
            (scene.volley.guns > 0).then(|| scene.scaled_volley().build(tick)).transpose()?;
        Ok(Self {
            description: description.join(", "),
            notes,
            keep_density: args.keep_density,
            built_in_skills: sample.skills().iter().map(|s| s.build()).collect::<Result<_, _>>()?,
            has_flights: shot.is_some() || own_skills.iter().any(|own| !own.skill.is_instant()),
            scene,
            tick,
            own_skills,
            skills_source,
            shot,
            casts_per_body,
            target_range,
            crowd,
            dealt_layers,
        })
    }

    /// The casts and shots that a tick offers for each body.
    pub fn casts_per_body(&self) -> f64 {
        self.casts_per_body + self.scene.volley.guns as f64 / self.scene.bodies as f64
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
fn choose_scene(args: &LoadArgs, layers: &mut LayerTable) -> Result<(SceneFile, Vec<String>)> {
    let has_crowd = args.crowd.is_some();
    if has_crowd && args.scene.is_none() {
        return Ok((SceneFile::parse("the crowd's scene", "", true, layers)?, Vec::new()));
    }
    let path = args.scene.as_deref().unwrap_or(Path::new("siege"));
    let name = source::name(path);
    let file = if let Some(scene) = Scene::named(&name) {
        ensure!(!has_crowd, "--crowd cannot go with the built-in scene {name}, which has its own");
        SceneFile::built_in(&name, scene)
    } else if path.extension().is_some() || path.exists() || source::is_stdin(path) {
        SceneFile::read(path, &args.read, has_crowd, layers)?
    } else {
        let hint = match nearest(&name, scene_names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the scenes are {}", scene_names().join(", ")),
        };
        bail!("--scene `{name}` is neither a built-in scene nor a file; {hint}");
    };
    Ok((file, vec![format!("scene {name}")]))
}

fn read_crowd(path: &Path, args: &LoadArgs, names: &mut Vocabulary) -> Result<Vec<Body>> {
    let bodies = load_crowd(path, &args.read, names)?.bodies;
    let name = source::name(path);
    ensure!(!bodies.is_empty(), "{name}: the crowd has no bodies, so there is nothing to multiply");
    let plain = |hitmask::Body { id, position, radius, elevation, layers, .. }| Body {
        id,
        position,
        radius,
        elevation,
        layers: layers.bits(),
        ..Body::default()
    };
    Ok(bodies.into_iter().map(plain).collect())
}
