//! Walls and doors, and the lines of sight that they cut.

use super::ink::{line_text, stroke};
use super::plot::Plot;
use hitmask_replay::film::geometry::Bounds;
use hitmask_replay::film::{Barrier, Recording};
use hitmask_web::markup;
use std::collections::BTreeMap;

/// With more in sight, walls are thin and have no titles.
const MANY: usize = 400;

pub const SIGHT: &str = r#" stroke-width="1.5" stroke-dasharray="2 4""#;
pub const SIGHT_COLOUR: &str = "#ff6b81";

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It has a bottom or a top.
    Partial,
    Wall,
    Door,
}

impl Kind {
    fn of(barrier: &Barrier) -> Self {
        match (barrier.is_door(), barrier.is_partial()) {
            (true, _) => Self::Door,
            (_, true) => Self::Partial,
            _ => Self::Wall,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Partial => "wall with a top or bottom",
            Self::Wall => "wall",
            Self::Door => "door",
        }
    }

    pub fn colour(self) -> &'static str {
        match self {
            Self::Partial => "#7c889e",
            Self::Wall => "#d5dcea",
            Self::Door => "#e0a458",
        }
    }
}

/// Those in sight that stand while a cast is under way, and their kinds.
pub fn walls(plot: &Plot, recording: &Recording) -> (String, Vec<Kind>) {
    let stories = recording.casts.iter();
    let start = stories.clone().map(|it| it.start + it.rewind).reduce(f64::min).unwrap_or(0.0);
    let end = stories.map(|story| story.end + story.rewind).fold(start, f64::max);
    let mut by_kind = BTreeMap::<Kind, Vec<&Barrier>>::new();
    for barrier in &recording.walls {
        let [comes, goes] = barrier.span.map(|time| time - recording.tick);
        if comes < end && start <= goes && plot.world().meets(&Bounds::around(barrier.ends())) {
            by_kind.entry(Kind::of(barrier)).or_default().push(barrier);
        }
    }
    let are_many = by_kind.values().map(Vec::len).sum::<usize>() > MANY;
    let mut svg = String::new();
    for (kind, barriers) in &by_kind {
        let line = |barrier: &&Barrier| line_text(barrier.ends().map(|end| plot.pixel(end)));
        if are_many {
            let lines: String = barriers.iter().map(line).collect();
            svg += &stroke(&lines, kind.colour(), r#" class="walls" stroke-width="1.5""#);
            continue;
        }
        for barrier in barriers {
            let title = markup(&recording.facts_of_wall(barrier).join(" · "));
            let paint = format!(r#"class="wall" stroke="{}" stroke-width="3.5""#, kind.colour());
            svg +=
                &format!("<path d=\"{}\" {paint}><title>{title}</title></path>\n", line(barrier));
        }
    }
    (svg, by_kind.into_keys().collect())
}
