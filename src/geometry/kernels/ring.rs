//! Circles and rings.

use super::ray::Ray;
use super::{Frame, Kernel, squared_length};
use crate::simd::Lanes;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub radius: f32,
}

impl Circle {
    #[inline(always)]
    pub(crate) fn touches<V: Lanes>(&self, at: [V; 2], radius: V) -> V::Flags {
        squared_length(at).le((radius + self.radius).square())
    }

    #[inline(always)]
    pub(crate) fn entry<V: Lanes>(&self, ray: &Ray<V>) -> V {
        ray.contact(ray.radius + self.radius, ray.zero()).entry()
    }
}

impl Kernel for Circle {
    #[inline(always)]
    fn hits<V: Lanes>(&self, frame: &Frame, [x, y]: [V; 2], radius: V) -> V::Flags {
        self.touches([x - frame.x, y - frame.y], radius)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub inner: f32,
    pub outer: f32,
}

impl Ring {
    #[inline(always)]
    pub(crate) fn touches<V: Lanes>(&self, at: [V; 2], radius: V) -> V::Flags {
        between(at, radius, radius.splat(self.inner), radius.splat(self.outer))
    }

    #[inline(always)]
    pub(crate) fn entry<V: Lanes>(&self, ray: &Ray<V>) -> V {
        let zero = ray.zero();
        let [inward, outward] = crossings(ray, zero + self.inner, zero + self.outer, zero);
        inward.min(outward)
    }
}

/// Whether a disc overlaps the ring between two radii.
#[inline(always)]
pub(crate) fn between<V: Lanes>(at: [V; 2], radius: V, inner: V, outer: V) -> V::Flags {
    let distance = squared_length(at);
    distance.le((outer + radius).square()) & distance.ge((inner - radius).max(0.0).square())
}

/// The times of impact with a ring from outside, and from its hole. Both radii grow at the rate
/// `growth`.
#[inline(always)]
pub(crate) fn crossings<V: Lanes>(ray: &Ray<V>, inner: V, outer: V, growth: V) -> [V; 2] {
    [
        ray.contact(outer + ray.radius, growth).entry(),
        ray.contact(inner - ray.radius, growth).exit(),
    ]
}
