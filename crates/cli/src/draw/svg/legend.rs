//! The rows of signs and words under a picture.

use super::ink::{QUIET, line_text, stroke, text, text_width};
use hitmask_replay::film::geometry::Point;

pub struct Legend {
    left: f64,
    right: f64,
    /// Where the next entry starts, on its baseline.
    cursor: Point,
    pub svg: String,
}

impl Legend {
    pub fn new([left, top]: Point, right: f64) -> Self {
        Self { left, right, cursor: [left, top], svg: String::new() }
    }

    /// The width that an entry's words may have.
    pub fn room(&self) -> f64 {
        self.right - self.left - 40.0
    }

    pub fn bottom(&self) -> f64 {
        self.cursor[1]
    }

    pub fn new_line(&mut self) {
        self.cursor = [self.left, self.cursor[1] + 22.0];
    }

    /// `sign` draws around the point that it is given.
    pub fn add(&mut self, words: &str, sign: impl Fn(Point) -> String) {
        if self.cursor[0] + text_width(words) + 20.0 > self.right {
            self.new_line();
        }
        let [x, y] = self.cursor;
        self.svg += &(sign([x + 6.0, y - 4.0]) + &text([x + 19.0, y], QUIET, "", words));
        self.cursor[0] += text_width(words) + 32.0;
    }

    pub fn add_line(&mut self, words: &str, colour: &str, attributes: &str) {
        self.add(words, |[x, y]| {
            stroke(&line_text([[x - 7.0, y], [x + 7.0, y]]), colour, attributes)
        });
    }
}
