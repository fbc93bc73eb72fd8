//! Walls and doors, and the lines of sight that they cut.

use super::plot::Plot;
use super::primitives::stroke;
use hitmask_replay::timeline::{Timeline, WallRecord};
use hitmask_web::markup;
use kurbo::Shape;
use std::collections::BTreeMap;

/// With more than this in view, walls are thin and have no tooltips.
const MANY: usize = 400;

pub const SIGHT: &str = r#" stroke-width="1.5" stroke-dasharray="2 4""#;
pub const SIGHT_COLOUR: &str = "#ff6b81";

/// The kinds of wall, in the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A wall that has a bottom or a top.
    Partial,
    Wall,
    Door,
}

impl Kind {
    fn of(record: &WallRecord) -> Self {
        if record.is_door() {
            Self::Door
        } else if record.is_partial() {
            Self::Partial
        } else {
            Self::Wall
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

/// The walls in view that stand while a cast is under way, and their kinds.
pub fn walls(plot: &Plot, timeline: &Timeline) -> (String, Vec<Kind>) {
    let casts = timeline.casts.iter();
    let start = casts.clone().map(|it| it.start + it.rewind).reduce(f64::min).unwrap_or(0.0);
    let end = casts.map(|cast| cast.end + cast.rewind).fold(start, f64::max);
    let mut by_kind = BTreeMap::<Kind, Vec<&WallRecord>>::new();
    for record in &timeline.walls {
        let [comes, goes] = record.span.map(|time| timeline.ticks.start_of(time));
        if comes < end && start <= goes && plot.world().overlaps(record.segment().bounding_box()) {
            by_kind.entry(Kind::of(record)).or_default().push(record);
        }
    }
    let are_many = by_kind.values().map(Vec::len).sum::<usize>() > MANY;
    let mut svg = String::new();
    for (kind, records) in &by_kind {
        let line = |record: &&WallRecord| plot.line([record.segment().p0, record.segment().p1]);
        if are_many {
            let lines: String = records.iter().map(line).collect();
            svg += &stroke(&lines, kind.colour(), r#" class="walls" stroke-width="1.5""#);
            continue;
        }
        for record in records {
            let title = markup(&timeline.facts_of_wall(record).join(" · "));
            let paint = format!(r#"class="wall" stroke="{}" stroke-width="3.5""#, kind.colour());
            svg += &format!("<path d=\"{}\" {paint}><title>{title}</title></path>\n", line(record));
        }
    }
    (svg, by_kind.into_keys().collect())
}
