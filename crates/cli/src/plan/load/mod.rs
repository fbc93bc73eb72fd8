//! What a zone does at any size: a scene, with the user's crowd, skills or walls in place of its
//! own.

mod areas;
mod attributes;
pub mod generator;
mod population;
mod scene_file;
mod skills;
mod walls;
mod zone_body;

use super::args::{LoadArgs, scene_names};
use super::numbers;
use crate::input::{NameRegistry, check_stdin, load_crowd, source};
use anyhow::{Result, bail, ensure};
use areas::AreaChoice;
pub use areas::RANGE;

use attributes::RandomAttributes;
use hitmask::{Shape, Targeting};
use hitmask_scenes::{Areas, Point, Scene, Simulation};
use hitmask_tables::suggestion;
use scene_file::SceneFile;
use skills::UserSkill;
use std::path::Path;
use std::time::Duration;
use walls::UserWalls;
use zone_body::ZoneBody;

pub struct Load {
    pub description: String,
    /// Notes on what had to be assumed.
    pub notes: Vec<String>,
    /// The scene's own number of casts is ignored in favour of `casts_per_body`.
    pub scene: Scene,
    pub tick: Duration,
    pub keep_density: bool,
    /// The user's skills. If there are any, they are cast instead of the built-in ones.
    pub user_skills: Vec<UserSkill>,
    /// The file that the user's skills come from.
    pub skills_source: String,
    pub built_in_skills: Vec<hitmask::Skill>,

    casts_per_body: f64,
    target_range: f32,
    /// The user's crowd, which is never empty.
    crowd: Option<Vec<ZoneBody>>,
    /// Layers, each with the share of bodies that get it.
    random_layers: Vec<(u64, f64)>,
    attributes: RandomAttributes,
    walls: Option<UserWalls>,
    /// The corners of the box that the scene's square is made to fill.
    stretched_to: Option<[Point; 2]>,
    /// The history and the lag of a scene file. A built-in scene with lag sets up its own.
    history: Duration,
    most_lag_ms: u16,
}

impl Load {
    pub fn new(args: &LoadArgs) -> Result<Self> {
        check_stdin(args.paths())?;

        let mut names = NameRegistry::default();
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
        let (user_skills, skills_source) = match &args.skills {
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
        skills::check(&user_skills, &skills_source)?;
        crate::input::check_columns(&args.read, &names)?;
        // Before the crowd is read, the table has only the layers that skills name.
        let named = skills::named_layers(&names.layers);
        let crowd = args.crowd.as_deref().map(|path| read_crowd(path, args, &mut names));
        let crowd = crowd.transpose()?;
        let on_bodies = crowd.iter().flatten().fold(0, |layers, it| layers | it.body.layers.bits());
        let (random_layers, mut notes) =
            skills::choose_random_layers(&user_skills, &named, &layer_shares, on_bodies)
                .map_err(|error| source::in_file(&name, error))?;
        let attributes = RandomAttributes::new(
            &names.columns,
            &user_skills,
            &file.groupings,
            crowd.is_some(),
            &mut notes,
        )
        .map_err(|error| source::in_file(&name, error))?;

        if args.walls.paths().next().is_some() {
            let is_open = !scene.is_real_zone() && scene.volley.guns == 0;
            ensure!(is_open, "{name} has a map of its own; leave out --walls, --tiles and --mesh");
            ensure!(!args.keep_density, "walls cannot grow with a map; leave out --keep-density");
        }
        let walls = UserWalls::load(&args.walls, &args.read, crowd.as_deref(), &mut names)?;
        notes.extend(skills::note_on_walls(&user_skills, walls.is_some()).map(String::from));
        notes.extend(areas::note(&scene).map(String::from));
        let is_placed = crowd.is_some() || file.has_map_side;
        let stretched_to = walls.as_ref().filter(|_| !is_placed).map(UserWalls::bounds);

        if let Some((path, crowd)) = args.crowd.as_ref().zip(crowd.as_ref()) {
            description.push(format!("{} of {}", numbers::bodies(crowd.len()), source::name(path)));
        }
        if !user_skills.is_empty() {
            let skills = numbers::count(user_skills.len(), "skill", "skills");
            description.push(format!("{skills} of {skills_source}"));
        } else if casts_per_body > 0.0 {
            description.push("built-in skills".into());
        }
        description.extend(walls.iter().map(|walls| walls.description.clone()));
        if !file.history.is_zero() {
            description.push(format!("{} ms of history", file.history.as_millis()));
        }
        if casts_per_body > 0.0 {
            let rate = numbers::figure(casts_per_body / tick.as_secs_f64());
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
            user_skills,
            skills_source,
            casts_per_body,
            target_range,
            crowd,
            random_layers,
            attributes,
            walls,
            stretched_to,
            history: file.history,
            most_lag_ms: file.most_lag_ms,
        })
    }

    /// The least memory for a body with its casts and its areas, in the engine and the load
    /// together.
    pub fn least_bytes_per_body(&self) -> f64 {
        200.0 + 300.0 * self.casts_per_body + 1_000.0 * f64::from(self.scene.areas.per_body())
    }

    fn scene_of(&self, bodies: usize) -> Scene {
        let scene = if self.keep_density {
            self.scene.with_bodies_at_same_density(bodies)
        } else {
            self.scene.with_bodies(bodies)
        };
        // Rounded up, so that a small crowd still casts. The factor keeps a rounding error from
        // adding a cast.
        let casts = (self.casts_per_body * bodies as f64 * (1.0 - 1e-12)).ceil() as usize;
        Scene { casts, clusters: scene.clusters.min(bodies), ..scene }
    }
}

/// The scene, and the start of the load's description.
fn choose_scene(args: &LoadArgs, names: &mut NameRegistry) -> Result<(SceneFile, Vec<String>)> {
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
        let hint = suggestion(&name, scene_names())
            .unwrap_or_else(|| format!("the scenes are {}", scene_names().join(", ")));
        bail!("--scene `{name}` is neither a built-in scene nor a file; {hint}");
    };
    Ok((file, vec![format!("scene {name}")]))
}

fn read_crowd(path: &Path, args: &LoadArgs, names: &mut NameRegistry) -> Result<Vec<ZoneBody>> {
    let crowd = load_crowd(path, &args.read, names)?;
    let mut members: Vec<_> = crowd.bodies.into_iter().map(ZoneBody::from).collect();
    let name = source::name(path);
    ensure!(
        !members.is_empty(),
        "{name}: the crowd has no bodies, so there is nothing to multiply"
    );
    crowd.parts.into_iter().for_each(|(place, parts)| members[place].parts = Some(parts));
    Ok(members)
}
