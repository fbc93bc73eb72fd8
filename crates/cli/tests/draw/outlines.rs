//! Paints a fine grid of points by the engine's answer, and holds what is drawn against it.

use crate::{Desk, of_class, page_data};
use kurbo::{Affine, BezPath, ParamCurve, ParamCurveNearest, Point};
use std::collections::HashSet;

const STILL: [&str; 19] = [
    r#"shape = "circle", radius = 5"#,
    r#"shape = "ring", inner_radius = 2.5, radius = 6"#,
    r#"shape = "sector", radius = 7, angle_deg = 60"#,
    r#"shape = "sector", radius = 6, angle_deg = 180"#,
    r#"shape = "sector", radius = 6, angle_deg = 359"#,
    r#"shape = "sector", radius = 6, angle_deg = 360, inner_radius = 1"#,
    r#"shape = "sector", radius = 6, angle_deg = 250, inner_radius = 3"#,
    r#"shape = "rect", length = 7, width = 2"#,
    r#"shape = "rect", length = 4, width = 3, back = 2"#,
    r#"shape = "rect", width = 2, back = 1"#,
    r#"shape = "trapezoid", length = 6, width = 1, end_width = 5"#,
    r#"shape = "trapezoid", length = 6, width = 4, end_width = 0"#,
    r#"shape = "capsule", length = 5, radius = 1.5"#,
    r#"shape = "cross", length = 6, width = 2"#,
    r#"shape = "cross", length = 1.5, width = 9"#,
    r#"shape = "polygon", points = [[0, 0], [-2, 5], [6, 1], [2, 0], [5, -4]]"#,
    r#"shape = "polygon", points = [[-5, -5], [5, -5], [5, 5], [-5, 5]], holes = [[[1, 1], [4, 1], [4, 3]], [[-4, -4], [-4, 0], [0, -1]]]"#,
    r#"shape = "union", parts = [{ shape = "ring", inner_radius = 3, radius = 4 }, { shape = "rect", width = 1, turn_deg = 40 }, { shape = "polygon", points = [[0, 0], [-6, -2], [-6, 2]] }]"#,
    r#"shape = "union", parts = [{ shape = "circle", radius = 2, offset_side = 3 }, { shape = "union", turn_deg = 100, offset_forward = -1, parts = [{ shape = "capsule", length = 3, radius = 1, offset_forward = 2, turn_deg = 30 }] }]"#,
];

const MOVING: [&str; 13] = [
    r#"shape = "circle", radius = 1, motion = "straight", speed = 9, range = 6"#,
    r#"shape = "circle", radius = 0.5, end_radius = 2.5, motion = "straight", speed = 9, range = 5"#,
    r#"shape = "circle", radius = 1, end_radius = 5, motion = "straight", speed = 9, range = 2"#,
    r#"shape = "ring", inner_radius = 3, radius = 4, motion = "straight", speed = 9, range = 2"#,
    r#"shape = "sector", radius = 3, angle_deg = 270, motion = "straight", speed = 9, range = 4"#,
    r#"shape = "sector", inner_radius = 2, radius = 6, angle_deg = 90, motion = "expand", speed = 9"#,
    r#"shape = "rect", length = 1, width = 2, motion = "curve", speed = 9, path = [[3, 7], [6, 0]]"#,
    r#"shape = "circle", radius = 1, motion = "curve", speed = 9000, path = [[3, 9], [6, 0]]"#,
    r#"shape = "ring", inner_radius = 2, radius = 6, motion = "contract", speed = 9"#,
    r#"shape = "rect", length = 6, width = 1, back = 1, motion = "swing", swing_deg = -200, speed_deg = 9000"#,
    r#"shape = "capsule", length = 3, radius = 1, motion = "swing", swing_deg = 1000, speed_deg = 900"#,
    r#"shape = "circle", radius = 1, motion = "straight", speed = 9, acceleration = 10, end_speed = 0, range = 9"#,
    r#"shape = "sector", radius = 2, angle_deg = 100, duration_ms = 20000, end_scale = 3"#,
];

const PLACINGS: [&str; 2] = ["", ", offset_forward = 1.5, offset_side = -1, turn_deg = 25"];
const CAST: &str = "skill,x,y,toward_x,toward_y\nit,300,-40,296.5,-35\n";
const SIDE: usize = 201;

fn grid_point(index: usize) -> Point {
    let [column, row] = [index % SIDE, index / SIDE].map(|step| step as f64 / 10.0 - 10.003);
    Point::new(300.0 + column, row - 40.0)
}

/// The path of a class, taken to the world by the picture's own axes.
fn drawn_in_svg(svg: &str, class: &str) -> Option<BezPath> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let axis = |class, attribute| {
        let ticks = of_class(&svg, class);
        let [(pixel, value), (far_pixel, far_value)] =
            [ticks[0], ticks[ticks.len() - 1]].map(|it| {
                let number = |text: Option<&str>| text.unwrap().parse::<f64>().unwrap();
                (number(it.attribute(attribute)), number(it.text()))
            });
        let scale = (far_value - value) / (far_pixel - pixel);
        (scale, value - pixel * scale)
    };
    let ((across, left), (down, top)) = (axis("first", "x"), axis("second", "y"));
    assert!(
        (across / down + 1.0).abs() < 1e-3,
        "both axes have one scale, and the second points up"
    );
    let path = BezPath::from_svg(of_class(&svg, class).first()?.attribute("d")?).unwrap();
    Some(Affine::new([across, 0.0, 0.0, down, left, top]) * path)
}

fn drawn_in_html(html: &str, part: &str) -> BezPath {
    let data = page_data(html);
    let flight = &data["casts"][0]["flights"][0];
    let pair = |key: &str| [0, 1].map(|axis| flight[key][axis].as_f64().unwrap());
    let ([x, y], [cos, sin]) = (pair("origin"), pair("facing"));
    let index = if part == "outline" { &flight["track"][0][6] } else { &flight[part] };
    let path = data["paths"][index.as_u64().unwrap() as usize].as_str().unwrap();
    Affine::new([cos, sin, -sin, cos, x, y]) * BezPath::from_svg(path).unwrap()
}

/// Where the edges cross a row, each with its part in the nonzero rule that viewers fill by.
fn crossings_of_row(lines: &BezPath, y: f64) -> Vec<(f64, i32)> {
    let edges = lines.segments().map(|edge| (edge.start(), edge.end()));
    let crossing = edges.filter(|(from, to)| (from.y < y) != (to.y < y)).map(|(from, to)| {
        (from.lerp(to, (y - from.y) / (to.y - from.y)).x, if from.y < y { 1 } else { -1 })
    });
    crossing.collect()
}

/// Holds the drawn `part` against the engine. They may differ only within `slack` of an edge.
fn compare(keys: &str, part: &str, slack: f64) {
    let skills = format!("it = {{ {keys} }}");
    let rows =
        (0..SIDE * SIDE).map(|id| format!("{id},{},{}\n", grid_point(id).x, grid_point(id).y));
    let grid = "id,x,y\n".to_owned() + &rows.collect::<String>();
    let desk = |crowd| Desk::new(&[("skills", &skills), ("casts", CAST), ("crowd", crowd)]);
    let answer = desk(&grid).succeed("run", &["--format", "csv"]);
    let ids = answer.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap());
    let hits: HashSet<usize> = ids.collect();
    assert!((500..SIDE * SIDE / 2).contains(&hits.len()), "{keys}: {} hits", hits.len());

    let desk = desk("x,y\n300,-40\n");
    let svg = desk.draw("it.svg", &[]);
    let in_svg = drawn_in_svg(&svg, part).or_else(|| drawn_in_svg(&svg, "outline")).unwrap();
    for (file, path) in [("svg", in_svg), ("html", drawn_in_html(&desk.draw("it.html", &[]), part))]
    {
        let mut lines = BezPath::new();
        kurbo::flatten(&path, 1e-4, |element| lines.push(element));
        let mut crossings = Vec::new();
        for (id, point) in (0..SIDE * SIDE).map(|id| (id, grid_point(id))) {
            if id % SIDE == 0 {
                crossings = crossings_of_row(&lines, point.y);
            }
            let to_the_left = crossings.iter().filter(|(x, _)| *x < point.x);
            let is_drawn = to_the_left.map(|(_, winding)| winding).sum::<i32>() != 0;
            let is_on_edge = || {
                lines.segments().any(|edge| edge.nearest(point, 1e-6).distance_sq < slack * slack)
            };
            assert!(is_drawn == hits.contains(&id) || is_on_edge(), "{file}, {keys}: at {point}");
        }
    }
}

#[test]
fn a_still_shape_is_drawn_where_it_hits() {
    for keys in STILL {
        PLACINGS.iter().for_each(|placing| compare(&format!("{keys}{placing}"), "outline", 0.002));
    }
}

#[test]
fn a_moving_shape_covers_the_ground_where_it_hits() {
    for keys in MOVING {
        PLACINGS.iter().for_each(|placing| compare(&format!("{keys}{placing}"), "footprint", 0.02));
    }
}
