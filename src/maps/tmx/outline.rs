//! The outline of an object of a `.tmx`.

use tiled::{Object, ObjectAlignment, ObjectShape};

/// The sides that stand for a quarter of an ellipse. They stray by under 0.5% of its radius.
const SIDES_PER_QUARTER: u32 = 8;

/// A polyline within the object's layer, whose first point comes again if it is closed. Points and
/// texts have none.
pub(super) fn outline(object: &Object) -> Vec<[f64; 2]> {
    let wide = |&(x, y): &(f32, f32)| [f64::from(x), f64::from(y)];
    let mut points = match object.shape {
        ObjectShape::Rect { width, height } => rectangle(object, wide(&(width, height))),
        ObjectShape::Ellipse { width, height } => {
            rounded(wide(&(width, height)), wide(&(width / 2.0, height / 2.0)))
        }
        ObjectShape::Capsule { width, height } => {
            rounded(wide(&(width, height)), [f64::from(width.min(height)) / 2.0; 2])
        }
        ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
            points.iter().map(wide).collect()
        }
        ObjectShape::Point(..) | ObjectShape::Text { .. } => Vec::new(),
    };
    if !matches!(object.shape, ObjectShape::Polyline { .. }) {
        points.extend(points.first().copied());
    }
    let (sin, cos) = sin_cos(object.rotation.into());
    let [left, top] = wide(&(object.x, object.y));
    points.iter().map(|[x, y]| [left + (x * cos - y * sin), top + (x * sin + y * cos)]).collect()
}

/// Exact at right angles, so that turned rectangles meet without a gap.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// A plain rectangle hangs from its top left corner, and a tile from where its tile set says.
fn rectangle(object: &Object, mut size: [f64; 2]) -> Vec<[f64; 2]> {
    let mut anchor = [0.0; 2];
    if let Some(set) = object.get_tile().map(|tile| tile.get_tileset()) {
        if size == [0.0; 2] {
            size = [set.tile_width.into(), set.tile_height.into()];
        }
        anchor = match set.object_alignment {
            ObjectAlignment::TopLeft => [0.0, 0.0],
            ObjectAlignment::Top => [0.5, 0.0],
            ObjectAlignment::TopRight => [1.0, 0.0],
            ObjectAlignment::Left => [0.0, 0.5],
            ObjectAlignment::Center => [0.5, 0.5],
            ObjectAlignment::Right => [1.0, 0.5],
            ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
            ObjectAlignment::Bottom => [0.5, 1.0],
            ObjectAlignment::BottomRight => [1.0, 1.0],
        };
    }
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    corners.map(|corner| [0, 1].map(|axis| (corner[axis] - anchor[axis]) * size[axis])).into()
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
fn rounded([width, height]: [f64; 2], [rx, ry]: [f64; 2]) -> Vec<[f64; 2]> {
    let centers = [[width - rx, height - ry], [rx, height - ry], [rx, ry], [width - rx, ry]];
    let arcs = centers.into_iter().zip(0..).flat_map(|([x, y], quarter)| {
        (0..=SIDES_PER_QUARTER).map(move |step| {
            let quarters = f64::from(quarter) + f64::from(step) / f64::from(SIDES_PER_QUARTER);
            let (sin, cos) = sin_cos(90.0 * quarters);
            [x + rx * cos, y + ry * sin]
        })
    });
    arcs.collect()
}
