//! Bodies.

use crate::{Result, check};
use bytemuck::{Pod, Zeroable};
use hitmask::{GroupKind, Layers, ValueKind};

/// A disc that skills can hit. 80 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// Your id for the body. It comes back with every hit, and breaks ties, so keep it unique.
    pub id: u64,
    /// The bits that filters look at.
    pub layers: u64,
    /// Its centre, along the plane's first axis.
    pub x: f32,
    /// Its centre, along the second axis.
    pub y: f32,
    /// Its radius; 0 makes it a point.
    pub radius: f32,
    /// Where its feet are over the plane.
    pub elevation: f32,
    /// How far it reaches up from there.
    pub height: f32,
    /// Where it faces, from the first axis toward the second.
    pub facing_deg: f32,
    /// Its group of each kind, such as party and guild; 0 is none.
    pub groups: [u32; 4],
    /// Numbers to order hits by, such as health.
    pub values: [f32; 4],
    /// Must be 0.
    pub reserved: [u32; 2],
}

/// An extra disc of a body, in the body's own frame. 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BodyPart {
    /// Along the facing.
    pub forward: f32,
    /// Along the facing turned by +90 degrees.
    pub side: f32,
    /// Its radius.
    pub radius: f32,
}

/// A body that was found. 16 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Hit {
    /// Its handle.
    pub body: u64,
    /// Its id.
    pub id: u64,
}

impl Body {
    #[inline]
    pub(crate) fn to_library(self) -> Result<hitmask::Body> {
        check::reserved(&self.reserved)?;
        let body = hitmask::Body::new(self.id, [self.x, self.y]).radius(self.radius);
        let body = body.elevation(self.elevation).height(self.height).facing_deg(self.facing_deg);
        let mut body = body.layers(Layers::from_bits(self.layers));
        for (index, (group, value)) in self.groups.into_iter().zip(self.values).enumerate() {
            body = body.group(GroupKind::ALL[index], group).value(ValueKind::ALL[index], value);
        }
        Ok(body)
    }

    pub(crate) fn from_library(body: &hitmask::Body) -> Self {
        Self {
            id: body.id,
            layers: body.layers.bits(),
            x: body.position[0],
            y: body.position[1],
            radius: body.radius,
            elevation: body.elevation,
            height: body.height,
            facing_deg: body.facing_deg,
            groups: std::array::from_fn(|kind| body.get_group(GroupKind::ALL[kind])),
            values: std::array::from_fn(|kind| body.get_value(ValueKind::ALL[kind])),
            reserved: [0; 2],
        }
    }
}
