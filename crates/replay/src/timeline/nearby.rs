//! Chooses the bodies whose misses are explained, when there are too many to explain all.

use super::covered_area::CoveredArea;
use super::data::{CastRecord, Timeline};
use super::geometry::midpoint;
use hitmask::{Body, Crowd, Error, Hits, Shape, Targeting, limits};
use kurbo::Point;
use std::collections::BTreeSet;

/// Pairs of a cast and a body that get a verdict. This bounds the size of the page.
const MAX_PAIRS: usize = 120_000;
/// Verdicts in all: a pair gets one at each test and each tick of flight. This bounds the time.
const MAX_VERDICTS: f64 = 6e6;
/// How many positions are ranked for each body that is chosen.
const CANDIDATES_PER_BODY: usize = 20;
/// A cast in an empty spot widens its search until it finds this many positions.
const MIN_CANDIDATES: usize = 30;

/// For each cast of a first pass, the sorted places of the bodies to watch in the second.
pub fn choose(timeline: &Timeline) -> Result<Vec<Vec<usize>>, Error> {
    let quota = |cast: &CastRecord| {
        MAX_PAIRS.min((MAX_VERDICTS / cast.verdicts_per_body) as usize) / timeline.casts.len()
    };
    let needs_choice = |cast| quota(cast) < timeline.bodies.len();
    let index = timeline.casts.iter().any(needs_choice).then(|| PositionIndex::new(timeline));
    let index = index.transpose()?;
    let chosen = timeline.casts.iter().map(|cast| match &index {
        Some(index) if needs_choice(cast) => {
            index.nearest(cast, &CoveredArea::new(&cast.flights, &timeline.styles), quota(cast))
        }
        _ => Ok((0..timeline.bodies.len()).collect()),
    });
    chosen.collect()
}

/// A spatial index of every position that any body has had.
struct PositionIndex {
    /// A disc for each position, whose id is an index into `positions`.
    crowd: Crowd,
    positions: Vec<Position>,
}

struct Position {
    body: usize,
    centre: Point,
    radius: f64,
    /// When the body was there.
    span: [f64; 2],
}

impl PositionIndex {
    fn new(timeline: &Timeline) -> Result<Self, Error> {
        let mut discs = Vec::new();
        let mut positions = Vec::new();
        for (body, history) in timeline.bodies.iter().enumerate() {
            for (index, state) in history.states.iter().enumerate() {
                let until = history.states.get(index + 1).map_or(f64::INFINITY, |next| next.time);
                let span = [timeline.ticks.start_of(state.time), until];
                let radius = state.reach().min(limits::SIZE.into());
                let id = positions.len() as u64;
                discs.push(Body::new(id, state.body.position).radius(radius as f32));
                positions.push(Position { body, centre: state.position(), radius, span });
            }
        }
        let mut crowd = Crowd::new();
        crowd.insert_many(&discs[..discs.len().min(limits::BODIES)])?;
        Ok(Self { crowd, positions })
    }

    /// The bodies that came nearest to a cast while it lasted. Bodies that it hit need no
    /// explanation, so they rank last.
    fn nearest(
        &self,
        cast: &CastRecord,
        area: &CoveredArea,
        quota: usize,
    ) -> Result<Vec<usize>, Error> {
        if quota == 0 {
            return Ok(Vec::new());
        }
        let hit: BTreeSet<_> = cast.main_verdicts().map(|summary| summary.body).collect();
        let mut reach = (1.5 * cast.bounds.size().max_side() + 2.0 * area.hop_range()) as f32;
        // If the cast flies beyond the valid coordinates, search around its start instead.
        let [middle, start] =
            [midpoint(cast.bounds), cast.transform.origin].map(|at| [at.x as f32, at.y as f32]);
        let centre = if Shape::circle(0.0)?.at(middle).is_ok() { middle } else { start };
        let enough = quota.min(MIN_CANDIDATES);
        let circle = loop {
            let circle = Shape::circle(reach.min(limits::SIZE))?;
            if reach >= limits::SIZE || self.crowd.count(&circle.at(centre)?) >= enough {
                break circle;
            }
            reach = (2.0 * reach).max(1.0);
        };
        let cap =
            (cast.hits as usize).saturating_add(CANDIDATES_PER_BODY * quota).min(limits::BODIES);
        let query = circle.at(centre)?.targeting(Targeting::new().max_targets(cap as u32));
        let mut hits = Hits::new();
        let discs = self.crowd.hits(&query, &mut hits);
        let mut ranked: Vec<_> = discs
            .iter()
            .map(|disc| &self.positions[disc.id as usize])
            .filter(|it| it.span[0] <= cast.end && cast.start <= it.span[1])
            .map(|it| (hit.contains(&it.body), area.distance(it.centre) - it.radius, it.body))
            .collect();
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        let mut chosen = BTreeSet::new();
        for (_, _, body) in ranked {
            if chosen.insert(body) && chosen.len() == quota {
                break;
            }
        }
        Ok(chosen.into_iter().collect())
    }
}
