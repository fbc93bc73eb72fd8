//! Turning a frame by the small angle of one leg.

use crate::geometry::Frame;

/// How far a chord may stray from its arc, as a share of the shape's reach and the body's radius.
pub(super) const TOLERANCE: f32 = 4e-4;

/// The cosine and sine of a small angle. Only sums and products, so the same bits everywhere.
#[inline(always)]
pub(super) fn small_turn(radians: f32) -> [f32; 2] {
    let squared = radians * radians;
    let cos = 1.0 - squared * (0.5 - squared * (1.0 / 24.0 - squared * (1.0 / 720.0)));
    [cos, radians * (1.0 - squared * (1.0 / 6.0 - squared * (1.0 / 120.0)))]
}

/// The frame in the middle of the window, and how far a point strays from there within it, as a
/// share of its distance from the cast.
pub(super) fn within_window(frame: &Frame, turn: f32, [opens, closes]: [f32; 2]) -> (Frame, f32) {
    let middle = small_turn(turn * (opens + closes) / 2.0).map(f64::from);
    (frame.turned(middle), turn.abs() * (closes - opens) / 2.0 + 4.0 * TOLERANCE)
}
