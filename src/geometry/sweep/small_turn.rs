//! Rotating a frame by the small angle of one leg.

use crate::geometry::Frame;

/// How far a chord may deviate from its arc, as a fraction of the shape's reach plus the body's
/// radius.
pub(super) const TOLERANCE: f32 = 4e-4;

/// `[cos, sin]` of a small angle, by Taylor series. Only sums and products, so every CPU gives the
/// same bits.
#[inline(always)]
pub(super) fn small_turn(radians: f32) -> [f32; 2] {
    let squared = radians * radians;
    let cos = 1.0 - squared * (0.5 - squared * (1.0 / 24.0 - squared * (1.0 / 720.0)));
    [cos, radians * (1.0 - squared * (1.0 / 6.0 - squared * (1.0 / 120.0)))]
}

/// The frame at the middle of the window, and how far a point can move from there within the
/// window, as a fraction of its distance from the cast.
pub(super) fn frame_at_mid_window(
    frame: &Frame,
    turn: f32,
    [opens, closes]: [f32; 2],
) -> (Frame, f32) {
    let middle = small_turn(turn * (opens + closes) / 2.0).map(f64::from);
    (frame.turned(middle), turn.abs() * (closes - opens) / 2.0 + 4.0 * TOLERANCE)
}
