//! Places labels on a picture without overlap. A label that finds no room is left out.

use super::primitives::{BACKGROUND, polyline, stroke, text, text_width};
use kurbo::{Point, Rect, Vec2};

pub struct Labels {
    area: Rect,
    taken: Vec<Rect>,
    pub svg: String,
}

impl Labels {
    pub fn new(area: Rect) -> Self {
        Self { area: area.inflate(-3.0, -3.0), taken: Vec::new(), svg: String::new() }
    }

    /// Keeps labels off a disc.
    pub fn avoid(&mut self, centre: Point, radius: f64) {
        self.taken.push(Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius)));
    }

    /// Writes `words` beside a disc, with a line to it if they have to stand off. They go on the
    /// side away from the pixel `busy`, if there is room.
    pub fn beside(
        &mut self,
        centre: Point,
        radius: f64,
        busy: Point,
        colour: &str,
        words: &str,
    ) -> bool {
        let degrees = if centre.x < busy.x {
            [180, 270, 225, 135, 90, 0, 315, 45]
        } else {
            [0, 270, 315, 45, 90, 180, 225, 135]
        };
        self.around(degrees, centre, radius, colour, words)
    }

    /// The same, but under the disc if there is room.
    pub fn under(&mut self, centre: Point, radius: f64, colour: &str, words: &str) -> bool {
        self.around([90, 270, 180, 0, 45, 135, 315, 225], centre, radius, colour, words)
    }

    fn around(
        &mut self,
        degrees: [u16; 8],
        centre: Point,
        radius: f64,
        colour: &str,
        words: &str,
    ) -> bool {
        let directions = degrees.map(|it| Vec2::from_angle(f64::from(it).to_radians()));
        [5.0, 18.0, 32.0].into_iter().any(|gap| {
            directions.into_iter().any(|direction| {
                let foot = centre + direction * (radius + gap);
                let Vec2 { x, y } = direction.round();
                let half = text_width(words) / 2.0 + 1.0;
                let mut middle = foot + (x * half, y * 9.0);
                if x == 0.0 {
                    // A label over or under a disc may slide away from the picture's edge.
                    middle.x = middle.x.max(self.area.x0 + half).min(self.area.x1 - half);
                }
                let has_room = self.put(middle, colour, "", words);
                if has_room && gap > 5.0 {
                    let leader = polyline([centre + direction * (radius + 2.0), foot]);
                    self.svg += &stroke(&leader, colour, r#" stroke-opacity="0.6""#);
                }
                has_room
            })
        })
    }

    /// Writes `words` in bold at the free place nearest to `goal`.
    pub fn near(&mut self, goal: Point, colour: &str, words: &str) -> bool {
        let steps = (0..6).flat_map(|ring| (0..12).map(move |hour| (ring, hour)));
        let mut places = steps.map(|(ring, hour)| {
            goal + Vec2::from_angle(f64::from(hour * 30 + 270).to_radians())
                * (f64::from(ring) * 11.0)
        });
        places.any(|middle| self.put(middle, colour, r#" font-weight="600""#, words))
    }

    fn put(&mut self, middle: Point, colour: &str, attributes: &str, words: &str) -> bool {
        let room = Rect::from_center_size(middle, (text_width(words), 15.0));
        if !self.area.contains_rect(room) || self.taken.iter().any(|taken| taken.overlaps(room)) {
            return false;
        }
        self.taken.push(room);
        let halo = format!(r#"stroke="{BACKGROUND}" stroke-width="3" paint-order="stroke""#);
        let attributes = format!(r#" text-anchor="middle" {halo}{attributes}"#);
        self.svg += &text(middle + (0.0, 4.0), colour, &attributes, words);
        true
    }
}
