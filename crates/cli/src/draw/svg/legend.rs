//! The rows of signs and words under a picture.

use super::primitives::{MUTED, polyline, stroke, text, text_width};
use kurbo::Point;

pub struct Legend {
    left: f64,
    right: f64,
    /// Where the next entry starts, on its baseline.
    cursor: Point,
    pub svg: String,
}

impl Legend {
    pub fn new(start: Point, right: f64) -> Self {
        Self { left: start.x, right, cursor: start, svg: String::new() }
    }

    /// The width that an entry's words may have.
    pub fn room(&self) -> f64 {
        self.right - self.left - 40.0
    }

    pub fn bottom(&self) -> f64 {
        self.cursor.y
    }

    pub fn new_line(&mut self) {
        self.cursor = Point::new(self.left, self.cursor.y + 22.0);
    }

    /// `sign` draws around the point that it is given.
    pub fn add(&mut self, words: &str, sign: impl Fn(Point) -> String) {
        if self.cursor.x + text_width(words) + 20.0 > self.right {
            self.new_line();
        }
        self.svg += &sign(self.cursor + (6.0, -4.0));
        self.svg += &text(self.cursor + (19.0, 0.0), MUTED, "", words);
        self.cursor.x += text_width(words) + 32.0;
    }

    pub fn add_line(&mut self, words: &str, colour: &str, attributes: &str) {
        self.add(words, |Point { x, y }| {
            stroke(&polyline([(x - 7.0, y), (x + 7.0, y)]), colour, attributes)
        });
    }
}
