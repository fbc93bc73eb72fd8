//! The general kernel: a union of primitives, each with its own transform.

use super::ray::{NEVER, Ray};
use super::{Circle, Frame, Kernel, Polygon, Rect, Ring, Sector};
use crate::simd::Lanes;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Primitive {
    Circle(Circle),
    Ring(Ring),
    Sector(Sector),
    /// A rectangle grown by `rounding` all round, and lengthened to the aim point if `aimed`.
    Rect {
        rect: Rect,
        rounding: f32,
        aimed: bool,
    },
    Polygon(Arc<Polygon>),
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub primitive: Primitive,
    /// The primitive's transform within the shape; `None` is the identity.
    pub frame: Option<Frame>,
}

impl Part {
    #[inline(always)]
    pub(crate) fn local_ray<V: Lanes>(&self, ray: &Ray<V>) -> Ray<V> {
        match &self.frame {
            Some(frame) => ray.seen_from(frame),
            None => *ray,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts<'a> {
    pub parts: &'a [Part],
    /// The distance to the aim point.
    pub aim: f32,
    pub slack: f32,
    /// 1 ÷ the shape's scale. The bodies are scaled by this, so that the primitives need not be.
    pub shrink: f32,
}

impl Parts<'_> {
    #[inline(always)]
    pub(crate) fn touch<V: Lanes>(&self, at: [V; 2], radius: V) -> V::Flags {
        // All false.
        let mut touched = radius.lt(f32::NEG_INFINITY);
        for part in self.parts {
            let at = match &part.frame {
                Some(frame) => frame.local(at),
                None => at,
            };
            let touches = match &part.primitive {
                Primitive::Circle(circle) => circle.touches(at, radius),
                Primitive::Ring(ring) => ring.touches(at, radius),
                Primitive::Sector(sector) => sector.touches(at, radius),
                Primitive::Rect { rect, rounding, aimed } => {
                    self.aimed(rect, *aimed).touches(at, radius + *rounding)
                }
                Primitive::Polygon(polygon) => polygon.touches(at, radius),
            };
            touched = touched | touches;
        }
        touched
    }

    #[inline(always)]
    pub(crate) fn entry<V: Lanes>(&self, ray: &Ray<V>) -> V {
        let mut first = ray.radius.splat(NEVER);
        for part in self.parts {
            let ray = part.local_ray(ray);
            first = first.min(match &part.primitive {
                Primitive::Circle(circle) => circle.entry(&ray),
                Primitive::Ring(ring) => ring.entry(&ray),
                Primitive::Sector(sector) => sector.entry(&ray),
                Primitive::Rect { rect, rounding, aimed } => {
                    self.aimed(rect, *aimed).entry(&Ray { radius: ray.radius + *rounding, ..ray })
                }
                Primitive::Polygon(polygon) => polygon.entry(&ray),
            });
        }
        first
    }

    #[inline(always)]
    fn aimed(&self, rect: &Rect, aimed: bool) -> Rect {
        rect.lengthened(if aimed { self.aim } else { 0.0 })
    }
}

impl Kernel for Parts<'_> {
    #[inline(always)]
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags {
        let [x, y] = frame.local(at);
        self.touch([x * self.shrink, y * self.shrink], radius * self.shrink + self.slack)
    }
}
