//! Finds room for words on a picture. What finds none is left out.

use super::ink::{BACKGROUND, line_text, stroke, text, text_width};
use hitmask_replay::film::geometry::{Bounds, Point, minus, plus, polar};

pub struct Labels {
    area: Bounds,
    taken: Vec<Bounds>,
    pub svg: String,
}

impl Labels {
    pub fn new(area: Bounds) -> Self {
        Self { area: area.grown(-3.0), taken: Vec::new(), svg: String::new() }
    }

    /// Keeps labels off a disc.
    pub fn avoid(&mut self, centre: Point, radius: f64) {
        self.taken.push(Bounds::around([centre]).grown(radius));
    }

    /// Writes `words` beside a disc, with a line to it if they have to stand off. They go on the side
    /// away from the pixel `busy`, if there is room.
    pub fn beside(&mut self, disc: (Point, f64), busy: Point, colour: &str, words: &str) -> bool {
        let degrees = match disc.0[0] < busy[0] {
            true => [180, 270, 225, 135, 90, 0, 315, 45],
            false => [0, 270, 315, 45, 90, 180, 225, 135],
        };
        self.around(degrees, disc, colour, words)
    }

    /// The same, but under the disc if there is room.
    pub fn under(&mut self, disc: (Point, f64), colour: &str, words: &str) -> bool {
        self.around([90, 270, 180, 0, 45, 135, 315, 225], disc, colour, words)
    }

    fn around(&mut self, degrees: [u16; 8], disc: (Point, f64), colour: &str, words: &str) -> bool {
        let ((centre, radius), bearings) = (disc, degrees.map(|it| f64::from(it).to_radians()));
        [5.0, 18.0, 32.0].into_iter().any(|gap| {
            bearings.into_iter().any(|bearing| {
                let foot = plus(centre, polar(radius + gap, bearing));
                let [x, y] = polar(1.0, bearing).map(f64::round);
                let half = text_width(words) / 2.0 + 1.0;
                let mut middle = plus(foot, [x * half, y * 9.0]);
                if x == 0.0 {
                    // Over or under a disc at the edge, they may slide.
                    middle[0] = middle[0].max(self.area.min[0] + half).min(self.area.max[0] - half);
                }
                let has_room = self.put(middle, colour, "", words);
                if has_room && gap > 5.0 {
                    let leader = line_text([plus(centre, polar(radius + 2.0, bearing)), foot]);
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
            plus(goal, polar(f64::from(ring) * 11.0, f64::from(hour * 30 + 270).to_radians()))
        });
        places.any(|middle| self.put(middle, colour, r#" font-weight="600""#, words))
    }

    fn put(&mut self, middle: Point, colour: &str, attributes: &str, words: &str) -> bool {
        let half = [text_width(words) / 2.0, 7.5];
        let room = Bounds { min: minus(middle, half), max: plus(middle, half) };
        let is_inside = self.area.holds(room.min) && self.area.holds(room.max);
        if !is_inside || self.taken.iter().any(|taken| taken.meets(&room)) {
            return false;
        }
        self.taken.push(room);
        let halo = format!(r#"stroke="{BACKGROUND}" stroke-width="3" paint-order="stroke""#);
        let attributes = format!(r#" text-anchor="middle" {halo}{attributes}"#);
        self.svg += &text(plus(middle, [0.0, 4.0]), colour, &attributes, words);
        true
    }
}
