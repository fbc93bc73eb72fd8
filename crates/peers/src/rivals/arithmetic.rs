//! Scalar operations in their quickest form.

use hitmask_scenes::Point;

#[inline(always)]
pub fn is_finite([x, y]: Point) -> bool {
    // Zero times an infinity or a NaN is a NaN: one comparison for both axes.
    !(0.0 * x * y).is_nan()
}

#[inline(always)]
pub fn squared_distance(a: Point, b: Point) -> f32 {
    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
    dx * dx + dy * dy
}

/// `f32::max` spends three more instructions on NaNs. This returns `b` if there is one.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
