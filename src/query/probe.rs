//! The first pass of a sweep: which bodies are near enough to a moving shape's way to be solved for.

use super::candidates::Candidates;
use super::tracks::{Bound, Bounds, Tracks};
use crate::Crowd;
use crate::crowd::index::{Area, outward};
use crate::kernels::SLACK;
use crate::lanes::Quad;

/// About how many candidates a track has.
const USUAL_CANDIDATES: usize = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Probes {
    bounds: Bounds,
    candidates: Candidates,
    /// The boxes around the striders' walks, toward −x, −y, +x and +y.
    strides: Vec<Quad>,
    /// The slots found, and the place of the track that found each.
    slots: Vec<u32>,
    places: Vec<usize>,
}

impl Probes {
    /// Gives the places of tracks, each with some of the slots near it. No pair comes twice.
    /// Filters are not applied, beyond the choice of grids.
    pub fn run(&mut self, crowd: &Crowd, tracks: &Tracks) -> impl Iterator<Item = (usize, &[u32])> {
        self.slots.clear();
        self.places.clear();
        if crowd.cpu.is_reference() {
            for place in 0..tracks.len() {
                self.slots.extend(crowd.bodies.occupied().map(|slot| slot as u32));
                self.places.resize(self.slots.len(), place);
            }
        } else {
            self.search(crowd, tracks);
        }
        let mut slots = &self.slots[..];
        self.places.chunk_by(usize::eq).map(move |places| {
            let own;
            (own, slots) = slots.split_at(places.len());
            (places[0], own)
        })
    }

    fn search(&mut self, crowd: &Crowd, tracks: &Tracks) {
        self.box_strides(crowd);
        let (Self { bounds, candidates, strides, slots, places }, trail) = (self, &crowd.trail);
        candidates.prepare(crowd, tracks.len().saturating_mul(USUAL_CANDIDATES));
        for (tracks, first, count) in tracks.chunks() {
            crowd.cpu.run(Bound { tracks, count, walk: trail.longest, bounds });
            let mut keep = |track: usize, slot: u32| {
                slots.push(slot);
                places.push(first + track);
            };
            let tested = candidates.test(crowd, &bounds.areas, count, &*bounds, ());
            tested.each_hit(|track, slot| {
                if strides.is_empty() || !trail.is_strider(slot as usize) {
                    keep(track, slot);
                }
            });
            if !strides.is_empty() {
                for track in 0..count {
                    let near = striders_near(strides, bounds.areas.get(track));
                    near.for_each(|strider| keep(track, trail.striders[strider]));
                }
            }
        }
    }

    fn box_strides(&mut self, Crowd { bodies, trail, .. }: &Crowd) {
        let columns = [trail.before(&bodies.positions), &bodies.positions];
        self.strides.clear();
        self.strides.extend(trail.striders.iter().map(|&slot| {
            let ([from, to], radius) =
                (columns.map(|column| outward(column[slot as usize])), bodies.radii[slot as usize]);
            // The exact test's slack grows with the walk and with the radius.
            from.fast_max(to) + (radius + 10.0 * SLACK * ((from - to).abs() + radius).reduce_add())
        }));
    }
}

/// The numbers of the strides that meet `area`.
fn striders_near(strides: &[Quad], area: Area) -> impl Iterator<Item = usize> {
    let [left, top, right, bottom] = (outward(area.origin) + area.extents).to_array();
    let opposite = -Quad::from([right, bottom, left, top]);
    (0..strides.len()).filter(move |&number| strides[number].simd_ge(opposite).all())
}
