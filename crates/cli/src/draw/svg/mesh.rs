//! A mesh from above: the ground in shades by its depth, and lines where it passes the eye's level.

use super::bodies::BodyMarker;
use super::legend::Legend;
use super::plot::Plot;
use super::primitives::{pixels, stroke};
use super::walls::SIGHT_COLOUR;
use hitmask_replay::report::blocking_wall;
use hitmask_replay::timeline::Timeline;
use hitmask_replay::timeline::geometry::{bounding_box, cut, outline_between, to_point};
use kurbo::Point;

/// One for each of `Level::tops`.
const GROUND_COLOURS: [&str; 4] = ["#151b26", "#19212f", "#1f293a", "#29364b"];
const ABOVE_COLOUR: &str = "#221f20";
const CUT_COLOUR: &str = "#aebbd3";
const CUT: &str = r#" stroke-width="2""#;
const SHOW_ON_HOVER: &str = "<style>g:hover>.triangle{visibility:visible}</style>\n";

/// The ground, which goes under the casts, and the cuts, which go over them.
pub fn mesh(plot: &Plot, timeline: &Timeline) -> [String; 2] {
    if timeline.mesh.triangles.is_empty() {
        return Default::default();
    }
    let mut triangles = timeline.mesh.triangles.clone();
    let world = plot.world();
    triangles.retain(|it| world.overlaps(bounding_box(it.map(|[x, y, _]| to_point([x, y])))));
    let level = timeline.level();
    let shade = |span, colour: &str, class: &str| {
        let loops = outline_between(&triangles, span).into_iter();
        let data: String = loops.map(|points| plot.line(points) + "Z").collect();
        let path = format!("<path class=\"{class}\" d=\"{data}\" fill=\"{colour}\"/>\n");
        if data.is_empty() { data } else { path }
    };
    // What is above comes first, so that it shows only where there is no ground to hide.
    let mut shades = shade([level.eye, f32::INFINITY], ABOVE_COLOUR, "above");
    let mut bottom = f32::NEG_INFINITY;
    for (top, colour) in level.tops().into_iter().zip(GROUND_COLOURS) {
        shades += &shade([bottom, top], colour, if top == level.eye { "floor" } else { "below" });
        bottom = top;
    }
    let cuts = triangles.iter().filter_map(|corners| cut(corners, level.eye));
    let cuts: String = cuts.map(|ends| plot.line(ends)).collect();
    let path = stroke(&cuts, CUT_COLOUR, &format!(r#" class="cut"{CUT}"#));
    // The grid shows through.
    let ground = format!("{SHOW_ON_HOVER}<g opacity=\"0.85\">\n{shades}</g>\n");
    [ground, if cuts.is_empty() { cuts } else { path }]
}

/// A body's `svg`, with the triangle that hid it, which shows while the body is pointed at.
pub fn with_blocker(svg: String, marker: &BodyMarker, plot: &Plot, timeline: &Timeline) -> String {
    let blocker = marker
        .verdicts
        .iter()
        .find_map(|(_, summary)| timeline.blocker_index(blocking_wall(summary.verdict)?));
    let Some(index) = blocker else { return svg };
    let data = plot.line(timeline.mesh.blockers[index].outline());
    let paint = format!(r#"fill="{SIGHT_COLOUR}" fill-opacity="0.2" stroke="{SIGHT_COLOUR}""#);
    let hidden = r#"stroke-width="3" visibility="hidden" pointer-events="none""#;
    format!("<g><path class=\"triangle\" d=\"{data}Z\" {paint} {hidden}/>\n{svg}</g>\n")
}

pub fn add_to_legend(legend: &mut Legend, timeline: &Timeline) {
    if timeline.mesh.triangles.is_empty() {
        return;
    }
    let level = timeline.level();
    let [.., below, floor] = GROUND_COLOURS;
    let own = format!("floor at {}", pixels(level.floor.into()));
    for (words, colour) in [(own.as_str(), floor), ("below", below), ("above", ABOVE_COLOUR)] {
        legend.add(words, |Point { x, y }| {
            let [x, y] = [x - 6.0, y - 6.0].map(pixels);
            let paint = format!(r##"fill="{colour}" stroke="#566178""##);
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"12\" height=\"12\" {paint}/>\n")
        });
    }
    legend.add_line(&format!("mesh at eye level, {}", pixels(level.eye.into())), CUT_COLOUR, CUT);
    let elsewhere = timeline.casts.iter().filter(|it| !level.holds(it.level)).count();
    if elsewhere > 0 {
        legend.add(&format!("casts on other levels: {elsewhere}"), |_| String::new());
    }
    if timeline.mesh.left_out > 0 {
        legend
            .add(&format!("{} far triangles left out", timeline.mesh.left_out), |_| String::new());
    }
}
