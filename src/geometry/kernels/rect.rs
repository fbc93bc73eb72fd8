//! Rectangles along the x axis. Capsules and crosses are made of them.

use super::ray::Ray;
use super::{Frame, Kernel, squared_length};
use crate::simd::Lanes;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    /// The x of the centre.
    pub middle: f32,
    pub half_length: f32,
    pub half_width: f32,
}

impl Rect {
    pub fn new(back: f32, length: f32, width: f32) -> Self {
        Self {
            middle: (length - back) / 2.0,
            half_length: (length + back) / 2.0,
            half_width: width / 2.0,
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { half_length: self.half_length + by, half_width: self.half_width + by, ..self }
    }

    #[inline(always)]
    pub(crate) fn lengthened(self, by: f32) -> Self {
        Self { middle: self.middle + by / 2.0, half_length: self.half_length + by / 2.0, ..self }
    }

    #[inline(always)]
    pub(crate) fn touches<V: Lanes>(&self, [x, y]: [V; 2], radius: V) -> V::Flags {
        let past_end = ((x - self.middle).abs() - self.half_length).max(0.0);
        let past_side = (y.abs() - self.half_width).max(0.0);
        squared_length([past_end, past_side]).le(radius.square())
    }

    #[inline(always)]
    pub(crate) fn entry<V: Lanes>(&self, ray: &Ray<V>) -> V {
        let (length, width) = (self.half_length, self.half_width);
        let ray = ray.seen_from(&Frame { x: self.middle, ..Frame::IDENTITY });
        let mut first = ray.side_entry(0, length, width).min(ray.side_entry(1, width, length));
        for corner in [[length, width], [length, -width], [-length, width], [-length, -width]] {
            first = first.min(ray.corner_entry(corner));
        }
        first
    }
}

impl Kernel for Rect {
    #[inline(always)]
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags {
        self.touches(frame.local(at), radius)
    }
}
