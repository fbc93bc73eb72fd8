//! Answers whose length the caller cannot know beforehand.

use crate::extras::Extras;
use crate::rows::{Event, Flight, Hit, Holder, Point, Wall};
use hitmask::{Batch, Cast, Line, Mask, Sights};

/// A buffer for each kind of answer. Use one again, and a steady tick allocates nothing.
///
/// Each answer stays until the next call of its kind, and is empty if that call was refused as a
/// whole.
#[derive(Default)]
pub struct Results {
    pub(crate) batch: Batch,
    pub(crate) offsets: Vec<u32>,
    pub(crate) mask: Mask,
    pub(crate) has_mask: bool,
    pub(crate) events: Vec<Event>,
    pub(crate) bodies: Vec<Hit>,
    pub(crate) flights: Vec<Flight>,
    pub(crate) inside: Vec<hitmask::Hit>,
    pub(crate) holders: Vec<Holder>,
    pub(crate) holder_offsets: Vec<u32>,
    pub(crate) walls: Vec<Wall>,
    pub(crate) points: Vec<Point>,
    pub(crate) rings: Vec<u32>,
    pub(crate) bytes: Vec<u8>,
    // Scratch memory, kept here and not in the zone so that several threads can query one zone at
    // once.
    pub(crate) casts: Vec<Cast<'static>>,
    pub(crate) extras: Extras,
    pub(crate) lines: Vec<Line>,
    pub(crate) sights: Sights,
    pub(crate) areas: Vec<hitmask::Holder>,
}

impl Results {
    /// The hits of all casts of the last [`query`](crate::Zone::query).
    pub fn hits(&self) -> &[Hit] {
        let len = self.offsets.last().map_or(0, |&end| end as usize);
        bytemuck::must_cast_slice(&self.batch.flat()[..len])
    }

    /// Where each cast's hits start, followed by the total.
    pub fn offsets(&self) -> &[u32] {
        &self.offsets
    }

    /// The words of the last [`mask`](crate::Zone::mask).
    pub fn words(&self) -> &[u64] {
        if self.has_mask { self.mask.words() } else { &[] }
    }

    /// The events of the last [`tick`](crate::Zone::tick).
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The last [list of bodies](crate::Zone::list_bodies).
    pub fn bodies(&self) -> &[Hit] {
        &self.bodies
    }

    /// The last [list of flights](crate::Zone::list_flights).
    pub fn flights(&self) -> &[Flight] {
        &self.flights
    }

    /// The bodies of the last [`inside`](crate::Zone::inside).
    pub fn inside(&self) -> &[Hit] {
        bytemuck::must_cast_slice(&self.inside)
    }

    /// The areas of all bodies of the last [`areas_holding`](crate::Zone::areas_holding).
    pub fn holders(&self) -> &[Holder] {
        &self.holders
    }

    /// Where each body's areas start, followed by the total.
    pub fn holder_offsets(&self) -> &[u32] {
        &self.holder_offsets
    }

    /// The last [list of doors](crate::Zone::list_doors), or [of tiles' edges](crate::walls_around_tiles).
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// The points of all rings of the last outline.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Where each ring's points start, followed by the total.
    pub fn rings(&self) -> &[u32] {
        &self.rings
    }

    /// The last [snapshot](crate::Zone::save) or [recording](crate::Recording::to_bytes).
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn set_outline(
        &mut self,
        outline: crate::Result<Vec<Vec<[f32; 2]>>>,
    ) -> crate::Result {
        self.points.clear();
        self.rings.clear();
        let outline = outline?;
        self.rings.push(0);
        for ring in outline {
            self.points.extend_from_slice(bytemuck::must_cast_slice(&ring));
            self.rings.push(self.points.len() as u32);
        }
        Ok(())
    }
}
