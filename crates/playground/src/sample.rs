//! The scene that the playground opens on.

use crate::crowd;
use crate::scene::{Scene, Setup, XY};
use crate::sheet::Sheet;
use anyhow::Result;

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

const FILLER_BODIES: &str = "\
id,x,y,radius,layers,side,party,health,facing_deg
orc,,,0.5,enemy,red,,100,
orc,,,0.5,enemy,red,,70,
orc,,,0.5,enemy,red,,85,
goblin,,,0.4,enemy,red,,30,
goblin,,,0.4,enemy,red,,55,
troll,,,0.7,enemy,red,,100,
guard,,,0.5,ally,blue,owls,65,
";

pub(crate) const WALLS: &str = "\
id,x1,y1,x2,y2
1,9.5,2.6,8.2,5.6
2,11,-5.6,12.8,-3
3,21,-2,21,7
4,-7,6,-2,9
";

pub(crate) const NO_WALLS: &str = "id,x1,y1,x2,y2\n";
pub(crate) const NO_MOVES: &str = "time_ms,id\n";

/// `cookbook` is the text of the cookbook's skills.
pub fn sample(cookbook: &str) -> Result<Scene> {
    let mut crowd = Sheet::parse(NAMED_BODIES)?;
    crowd::fill(&mut crowd, Sheet::parse(FILLER_BODIES)?, XY.position, [7.0, 0.0], 300, 7);
    Ok(Scene {
        skills: format!("{FIRST_SKILLS}{}", cookbook.replace("\r\n", "\n")),
        crowd: crowd.text(),
        casts: "cast,skill,caster,time_ms,x,y,toward_x,toward_y\n1,shockwave,hero,0,0,0,12,1.5\n"
            .into(),
        moves: NO_MOVES.into(),
        walls: WALLS.into(),
        setup: Setup { walks: true, ..Setup::default() },
    })
}
