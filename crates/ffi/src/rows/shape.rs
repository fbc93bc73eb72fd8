//! Shapes that are built in code.

use bytemuck::{Pod, Zeroable};

/// A part of a shape, in a frame whose +x is the cast's facing. Its fields mean what the keys of a
/// skill file do. Fields that its kind does not take must be 0. 56 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ShapePart {
    /// A `HitmaskShape`.
    pub kind: u32,
    /// How many of the call's `points` belong to this part. The parts take theirs in order.
    pub corners: u32,
    /// The outer radius.
    pub radius: f32,
    /// The radius of the hole.
    pub inner_radius: f32,
    /// The full angle.
    pub angle_deg: f32,
    /// How far ahead it reaches.
    pub length: f32,
    /// The full width.
    pub width: f32,
    /// The full width at the far end.
    pub end_width: f32,
    /// How far behind the origin it reaches.
    pub back: f32,
    /// Turns the part about its own origin.
    pub turn_deg: f32,
    /// Then moves the part along the facing.
    pub offset_forward: f32,
    /// And moves it sideways, toward +y.
    pub offset_side: f32,
    /// Must be 0.
    pub reserved: [u32; 2],
}

/// Whom a shape hits. All zeros is everyone in sight but the caster, in any order. Filters on layers
/// come with each cast; for chains and hits from behind, write the skill as text. 48 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Targeting {
    /// If given, a wall that has layers blocks only with one of these.
    pub wall_layers: u64,
    /// `HitmaskGiven`: MAX_TARGETS, ABOVE, BELOW, WALL_LAYERS, EYE_HEIGHT.
    pub given: u32,
    /// `HitmaskRule` flags.
    pub rules: u32,
    /// If given, the most hits of one cast.
    pub max_targets: u32,
    /// A `HitmaskOrder`.
    pub order: u32,
    /// The value, from 0 to 3, that LOWEST and HIGHEST go by.
    pub order_by: u32,
    /// Bit k is the kind of group k. Unless 0, a body shares one of these with the caster.
    pub same_group: u32,
    /// A body shares none of these kinds with the caster.
    pub other_group: u32,
    /// If given, a body's feet are at most this far above the cast.
    pub above: f32,
    /// If given, its top is at most this far below the cast.
    pub below: f32,
    /// How far above the cast its lines of sight start. By default it is the caster's height, if
    /// the caster has the cast's elevation.
    pub eye_height: f32,
}
