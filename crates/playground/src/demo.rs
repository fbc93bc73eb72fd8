//! The scene that the playground opens on.

use crate::crowd;
use crate::file::SceneFile;
use crate::flags::Flags;
use crate::scene::Scene;
use crate::sheet::Sheet;
use anyhow::Result;
use hitmask_replay::input::FileKind::{Casts, Crowd, Skills, Walls};
use hitmask_replay::input::{AttributeColumns, Plane};
use hitmask_tables::Decimal;

const FIRST_SKILLS: &str = r#"# Shockwave
# Change a number: the hits follow.
[shockwave]
shape = "sector"
radius = 17
angle_deg = 75
motion = "expand"
speed = 9
walls = "block"
other_group = ["side"]

# Cleave
# It strikes the three nearest foes.
[cleave]
shape = "sector"
radius = 7
angle_deg = 110
max_targets = 3
other_group = ["side"]

"#;

/// Placed so that every skill of the cookbook finds somebody.
const NAMED_BODIES: &str = "\
id,x,y,radius,layers,side,party,health,facing_deg
hero,0,0,0.6,ally,blue,lions,100,0
paladin,-2.5,2.6,0.5,ally,blue,lions,40,0
bard,-2,-3,0.5,ally,blue,lions,90,0
druid,6.8,-2.6,0.5,ally,blue,owls,20,0
sentry,1.9,0.3,0.5,enemy,red,,100,10
scout,0.4,-1.5,0.5,enemy,red,,80,90
spy,0.5,1.5,0.5,enemy,red,,80,270
thief,-5,-0.4,0.5,enemy,red,,60,0
ogre,10.4,-0.6,0.9,enemy|champion,red,,100,180
";

/// Further rows of the crowd, which random copies replace.
const FILLER_BODIES: &str = "\
orc,,,0.5,enemy,red,,100,
orc,,,0.5,enemy,red,,70,
orc,,,0.5,enemy,red,,85,
goblin,,,0.4,enemy,red,,30,
goblin,,,0.4,enemy,red,,55,
troll,,,0.7,enemy,red,,100,
guard,,,0.5,ally,blue,owls,65,
";

const WALLS: &str = "\
id,x1,y1,x2,y2
1,9.5,2.6,8.2,5.6
2,11,-5.6,12.8,-3
3,21,-2,21,7
4,-7,6,-2,9
";

const CASTS: &str = "\
cast,skill,caster,time_ms,x,y,toward_x,toward_y
1,shockwave,hero,0,0,0,12,1.5
";

/// `cookbook` is the text of the cookbook's skills.
pub fn demo(cookbook: &str) -> Result<Scene> {
    let mut scene = Scene { walks: true, ..Scene::default() };
    for (kind, name, text) in [
        (Skills, "skills.toml", format!("{FIRST_SKILLS}{}", cookbook.replace("\r\n", "\n"))),
        (Crowd, "crowd.csv", format!("{NAMED_BODIES}{FILLER_BODIES}")),
        (Casts, "casts.csv", CASTS.into()),
        (Walls, "walls.csv", WALLS.into()),
    ] {
        scene.put(kind, SceneFile { is_demo: true, ..SceneFile::new(name, text) });
    }
    let crowd = Sheet::open(&scene, Crowd)?;
    let fillers = crowd.rows_where("x", str::is_empty);
    crowd::fill(&mut scene, crowd, fillers, [7.0, 0.0], 300, 7)?;
    Ok(scene)
}

/// Changes a scene's flags. They describe the user's files but hold for all, so the demo's tables
/// are written anew in the plane and with the decimal mark that the flags ask for.
pub fn set_flags(scene: &mut Scene, flags: Flags) -> Result<()> {
    let (old, new) = (scene.read_options()?, flags.options()?.read);
    if (old.plane, old.dialect.decimal) != (new.plane, new.dialect.decimal) {
        let has_commas = new.dialect.decimal == Some(Decimal::Comma);
        for kind in [Crowd, Casts, Walls] {
            let Some(file) = scene.file(kind).filter(|file| file.is_demo) else { continue };
            let sheet = Sheet::open_with(scene, kind, &AttributeColumns::default())?;
            let bytes = rewritten(&sheet, new.plane.unwrap_or(sheet.plane), has_commas)?;
            scene.put(kind, SceneFile { bytes, ..file.clone() });
        }
    }
    scene.flags = flags;
    Ok(())
}

fn rewritten(sheet: &Sheet, plane: Plane, has_commas: bool) -> Result<Vec<u8>> {
    let delimiter = if has_commas { b';' } else { b',' };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    let axis = sheet.plane.second();
    writer.write_record(sheet.names().map(|name| {
        let is_axis = name.trim_start_matches("toward_").trim_end_matches(['1', '2']) == axis;
        if is_axis { name.replace(axis, plane.second()) } else { name.into() }
    }))?;
    for row in 0..sheet.len() {
        writer.write_record(sheet.names().map(|name| {
            let cell = sheet.get(row, name);
            let plain = cell.replace(',', ".");
            match plain.parse::<f64>() {
                Ok(_) if has_commas => plain.replace('.', ","),
                Ok(_) => plain,
                Err(_) => cell.into(),
            }
        }))?;
    }
    Ok(writer.into_inner()?)
}
