//! Chooses the bodies that the engine is asked about, when there are too many to ask about all.

use super::geometry::Point;
use super::ground::Ground;
use super::recording::{Recording, Story};
use hitmask::{Body, Crowd, Error, Hits, Shape, Targeting, limits};
use std::collections::BTreeSet;

/// Pairs of a cast and a body that get a verdict. This bounds the size of the page.
const PAIRS: usize = 120_000;
/// Verdicts in all: a pair gets one at each test and each tick of flight. This bounds the time.
const VERDICTS: f64 = 6e6;
/// How many places are weighed for each body that is chosen.
const CHOICE: usize = 20;
/// A cast in an empty spot looks farther, until it finds this many.
const FEW: usize = 30;

/// For each cast of a first replay, the bodies to ask about in a second, in rising order.
pub fn choose(rehearsal: &Recording) -> Result<Vec<Vec<usize>>, Error> {
    let quota =
        |story: &Story| PAIRS.min((VERDICTS / story.rounds) as usize) / rehearsal.casts.len();
    let needs_choice = |story| quota(story) < rehearsal.bodies.len();
    let places =
        rehearsal.casts.iter().any(needs_choice).then(|| Places::new(rehearsal)).transpose()?;
    let chosen = rehearsal.casts.iter().map(|story| match &places {
        Some(places) if needs_choice(story) => {
            places.nearest(story, &Ground::new(&story.flights, &rehearsal.looks), quota(story))
        }
        _ => Ok((0..rehearsal.bodies.len()).collect()),
    });
    chosen.collect()
}

/// Everywhere that a body has stood. A place's id is its index in `stays`.
struct Places {
    crowd: Crowd,
    stays: Vec<Stay>,
}

struct Stay {
    body: usize,
    centre: Point,
    radius: f64,
    span: [f64; 2],
}

impl Places {
    fn new(rehearsal: &Recording) -> Result<Self, Error> {
        let (mut discs, mut stays) = (Vec::new(), Vec::new());
        for (body, life) in rehearsal.bodies.iter().enumerate() {
            for (index, state) in life.states.iter().enumerate() {
                let until = life.states.get(index + 1).map_or(f64::INFINITY, |next| next.time);
                let (centre, radius) = (state.position(), state.reach().min(limits::SIZE.into()));
                discs
                    .push(Body::new(stays.len() as u64, state.body.position).radius(radius as f32));
                let span = [state.time - rehearsal.tick, until];
                stays.push(Stay { body, centre, radius, span });
            }
        }
        let mut crowd = Crowd::new();
        crowd.insert_many(&discs[..discs.len().min(limits::BODIES)])?;
        Ok(Self { crowd, stays })
    }

    /// The bodies that came nearest to a cast in its life. Those that it hit need no asking, so
    /// they come last.
    fn nearest(&self, story: &Story, ground: &Ground, quota: usize) -> Result<Vec<usize>, Error> {
        if quota == 0 {
            return Ok(Vec::new());
        }
        let hit: BTreeSet<_> = story.headlines().map(|finding| finding.body).collect();
        let mut reach = (1.5 * story.bounds.longer_side() + 2.0 * ground.hop_range()) as f32;
        // A cast may fly off the edge of the world, and then its start must do.
        let [middle, start] =
            [story.bounds.centre(), story.frame.origin].map(|at| at.map(|it| it as f32));
        let centre = if Shape::circle(0.0)?.at(middle).is_ok() { middle } else { start };
        let circle = loop {
            let circle = Shape::circle(reach.min(limits::SIZE))?;
            if reach >= limits::SIZE || self.crowd.count(&circle.at(centre)?) >= quota.min(FEW) {
                break circle;
            }
            reach = (2.0 * reach).max(1.0);
        };
        let around = circle.at(centre)?;
        let mut hits = Hits::new();
        let most = (story.hits as usize).saturating_add(CHOICE * quota).min(limits::BODIES);
        let around = around.targeting(Targeting::new().max_targets(most as u32));
        let places = self.crowd.hits(&around, &mut hits);
        let stays = places.iter().map(|place| &self.stays[place.id as usize]);
        let mut weighed: Vec<_> = stays
            .filter(|stay| stay.span[0] <= story.end && story.start <= stay.span[1])
            .map(|stay| {
                (hit.contains(&stay.body), ground.gap(stay.centre) - stay.radius, stay.body)
            })
            .collect();
        weighed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        let mut chosen = BTreeSet::new();
        for (_, _, body) in weighed {
            if chosen.insert(body) && chosen.len() == quota {
                break;
            }
        }
        Ok(chosen.into_iter().collect())
    }
}
