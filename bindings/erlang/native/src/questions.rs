//! The calls that leave a zone as it is.

use crate::recording::SharedRecording;
use crate::reply::{Reply, batch, pack, pack_each, row, rows, skills_in, whole};
use crate::scheduler::cost::{BYTE_NS, TEST_NS, UNKNOWN_NS, VISIT_NS};
use crate::zone::OpenZone;
use hitmask_ffi::Results;
use hitmask_ffi::codes::Interface;
use hitmask_ffi::rows::{Body, Cast, Flight, Ground, Hit, Line, Point3, Verdict, WallHit};
use rustler::{Binary, Env, NifTaggedEnum, ResourceArc};

/// The arguments are those of the C function, with a binary for each array.
#[derive(NifTaggedEnum)]
pub enum Question<'a> {
    Query(Binary<'a>, Binary<'a>),
    Mask(Binary<'a>, Binary<'a>),
    Sees(Binary<'a>),
    FirstWalls(Binary<'a>),
    Grounds(Binary<'a>),
    GetBodies(Binary<'a>, u64),
    GetFlights(Binary<'a>),
    Inside(u64),
    AreasHolding(Binary<'a>),
    Explain(Binary<'a>, Binary<'a>, Binary<'a>),
    Outline(Binary<'a>, f64),
    OutlineFlight(u64, f64),
    Info,
    Counters,
    ListBodies,
    ListFlights,
    ListDoors,
    Save,
    Recording,
}

impl Question<'_> {
    pub fn estimate_ns(&self, open: &OpenZone) -> usize {
        let all_bodies = open.ids.len() * VISIT_NS;
        match self {
            Self::Query(casts, extras) | Self::Mask(casts, extras) => {
                let each = TEST_NS + all_bodies + extras.len() * BYTE_NS;
                casts.len().div_ceil(size_of::<Cast>()).max(1).saturating_mul(each)
            }
            Self::Sees(lines) | Self::FirstWalls(lines) => {
                lines.len() / size_of::<Line>() * TEST_NS
            }
            Self::Grounds(points) => points.len() / size_of::<Point3>() * TEST_NS,
            Self::GetBodies(names, _) | Self::GetFlights(names) => {
                names.len() / size_of::<u64>() * size_of::<Flight>() * BYTE_NS
            }
            Self::Info => 0,
            Self::ListBodies | Self::Inside(_) => all_bodies,
            Self::AreasHolding(bodies) => {
                let each = TEST_NS + open.zone.info().casts as usize * VISIT_NS;
                (bodies.len() / size_of::<u64>()).saturating_mul(each)
            }
            Self::Counters => all_bodies + open.zone.info().casts as usize * VISIT_NS,
            Self::ListFlights => open.zone.info().casts as usize * size_of::<Flight>() * BYTE_NS,
            Self::Explain(..)
            | Self::Outline(..)
            | Self::OutlineFlight(..)
            | Self::ListDoors
            | Self::Save
            | Self::Recording => UNKNOWN_NS,
        }
    }

    pub fn answer<'a>(self, env: Env<'a>, open: &OpenZone, results: &mut Results) -> Reply<'a> {
        let OpenZone { zone, ids } = open;
        let rings = |of: &Results| whole(env, (pack(env, of.points()), pack(env, of.rings())));
        let named_flights =
            |of: &[Flight]| (pack_each(env, of, |it| ids.flight(it)), skills_in(of, |it| it.skill));
        match self {
            Self::Query(casts, extras) => {
                let outcome = zone.query(&ids.casts(&casts)?, &ids.extras(&extras)?, results);
                let hits = pack_each(env, results.hits(), |hit| hit.id);
                batch(env, outcome, (hits, pack(env, results.offsets())))
            }
            Self::Mask(cast, extras) => {
                zone.mask(&ids.cast(&row(&cast)?), &ids.extras(&extras)?, results)?;
                whole(env, pack_each(env, results.words(), |word| word.to_le_bytes()))
            }
            Self::Sees(lines) => {
                let lines = rows(&lines)?;
                let mut seen = vec![0; lines.len()];
                batch(env, zone.sees(&lines, results, &mut seen), pack(env, &seen))
            }
            Self::FirstWalls(lines) => {
                let lines = rows(&lines)?;
                let mut walls = vec![WallHit::default(); lines.len()];
                batch(env, zone.first_walls(&lines, &mut walls), pack(env, &walls))
            }
            Self::Grounds(points) => {
                let points = rows(&points)?;
                let mut grounds = vec![Ground::default(); points.len()];
                batch(env, zone.grounds(&points, &mut grounds), pack(env, &grounds))
            }
            Self::GetBodies(bodies, rewind_ns) => {
                let handles = ids.handles(&bodies)?;
                let mut copies = vec![Body::default(); handles.len()];
                batch(env, zone.get_bodies(&handles, rewind_ns, &mut copies), pack(env, &copies))
            }
            Self::GetFlights(casts) => {
                let casts = rows(&casts)?;
                let mut flights = vec![Flight::default(); casts.len()];
                let outcome = zone.get_flights(&casts, &mut flights);
                batch(env, outcome, named_flights(&flights))
            }
            Self::Inside(cast) => {
                zone.inside(cast, results)?;
                whole(env, pack_each(env, results.inside(), |hit| hit.id))
            }
            Self::AreasHolding(bodies) => {
                let outcome = zone.areas_holding(&ids.handles(&bodies)?, results);
                let holders = pack_each(env, results.holders(), |holder| ids.holder(holder));
                let lists = (holders, pack(env, results.holder_offsets()));
                batch(env, outcome, (lists, skills_in(results.holders(), |holder| holder.skill)))
            }
            Self::Explain(cast, extras, bodies) => {
                let (cast, handles) = (ids.cast(&row(&cast)?), ids.handles(&bodies)?);
                let mut verdicts = vec![Verdict::default(); handles.len()];
                zone.explain(&cast, &ids.extras(&extras)?, &handles, &mut verdicts)?;
                whole(env, pack(env, &verdicts))
            }
            Self::Outline(cast, tolerance) => {
                zone.outline(&ids.cast(&row(&cast)?), tolerance as f32, results)?;
                rings(results)
            }
            Self::OutlineFlight(cast, tolerance) => {
                zone.outline_flight(cast, tolerance as f32, results)?;
                rings(results)
            }
            Self::Info => whole(env, pack(env, &[zone.info()])),
            Self::Counters => whole(env, pack(env, &[zone.counters()])),
            Self::Recording => {
                whole(env, ResourceArc::new(SharedRecording::new(zone.recording()?)))
            }
            Self::ListBodies => {
                zone.list_bodies(results);
                let slot_and_id = |hit: &Hit| [hit.body & Interface::SlotMask as u64, hit.id];
                whole(env, pack_each(env, results.bodies(), slot_and_id))
            }
            Self::ListFlights => {
                zone.list_flights(results);
                whole(env, named_flights(results.flights()))
            }
            Self::ListDoors => {
                zone.list_doors(results);
                whole(env, pack(env, results.walls()))
            }
            Self::Save => {
                // Its own, so that no scheduler is left holding a snapshot.
                let mut results = Results::default();
                zone.save(&mut results)?;
                whole(env, pack(env, results.bytes()))
            }
        }
    }
}
