//! hitmask's own entries. They use its public API and set nothing but the back end.

use crate::engine::{Engine, Scanner};
use crate::lineup::{ScanLineup, TickLineup};
use hitmask::{
    Backend, Batch, Body, Columns, Crowd, Event, EventKind, Flights, Handle, Hit, Hits, Mask, Pose,
    Query, Shape, Skill, Targeting,
};
use hitmask_scenes::{Frame, Scan, Scene, Shot, Simulation};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);
const VALID: &str = "a scene holds only good values";

#[derive(Clone, Copy, PartialEq)]
enum Calls {
    Batch,
    Single,
    Parallel,
    /// A batch, on a crowd that remembers walks as it does for casts in flight.
    Tracking,
}

/// The back ends below the default, which runs as `hitmask`.
fn narrower_backends() -> impl Iterator<Item = (&'static str, Backend)> {
    Backend::available().skip(1).filter_map(|backend| match backend {
        Backend::Avx2 => Some(("hitmask_avx2", backend)),
        Backend::Wide => Some(("hitmask_wide", backend)),
        Backend::Scalar => Some(("hitmask_scalar", backend)),
        _ => None,
    })
}

pub fn enter_ticks(lineup: &mut TickLineup, scene: &Scene) {
    let mut add = |name, backend: Backend, calls| {
        lineup.add(name, backend.name(), move |start| Zone::new(start, backend, calls));
    };
    add("hitmask", Backend::default(), Calls::Batch);
    if scene.volley.guns == 0 {
        add("hitmask_single", Backend::default(), Calls::Single);
        add("hitmask_parallel", Backend::default(), Calls::Parallel);
        add("hitmask_tracking", Backend::default(), Calls::Tracking);
    }
    narrower_backends().for_each(|(name, backend)| add(name, backend, Calls::Batch));
}

pub fn enter_scans(lineup: &mut ScanLineup) {
    let mut add = |name, backend: Backend, is_parallel| {
        lineup.add(name, backend.name(), move |scan| ColumnScan::new(scan, backend, is_parallel));
    };
    add("hitmask", Backend::default(), false);
    add("hitmask_parallel", Backend::default(), true);
    narrower_backends().for_each(|(name, backend)| add(name, backend, false));
}

struct Zone {
    calls: Calls,
    crowd: Crowd,
    /// By the scene's number of the body.
    handles: Vec<Handle>,
    batch: Batch,
    hits: Hits,
    flights: Flights,
    events: Vec<Event>,
    now: Duration,
    /// Guns that have been handed out so far, and those of them with no shot in flight.
    guns: usize,
    idle_guns: Vec<usize>,
}

struct Skills {
    instant: Vec<(Shape, Targeting)>,
    shot: Option<Skill>,
}

struct Input<'s> {
    walkers: Vec<Handle>,
    positions: Vec<[f32; 2]>,
    respawns: Vec<(usize, Body)>,
    queries: Vec<Query<'s>>,
    shots: Vec<Shot>,
    shot: Option<&'s Skill>,
}

impl Zone {
    fn new(start: &Simulation, backend: Backend, calls: Calls) -> Self {
        let mut crowd = Crowd::with_capacity(start.bodies().len());
        crowd.set_backend(backend).expect("the back end is available");
        // One at a time, as they would join a zone.
        let handles =
            start.bodies().iter().map(|body| crowd.insert(body.into()).expect(VALID)).collect();
        let (mut flights, mut events) = (Flights::new(), Vec::new());
        if start.scene().volley.guns > 0 {
            flights.tick(&mut crowd, Duration::ZERO, &mut events).expect(VALID);
        }
        let (batch, hits, now) = Default::default();
        Self {
            calls,
            crowd,
            handles,
            batch,
            hits,
            flights,
            events,
            now,
            guns: 0,
            idle_guns: Vec::new(),
        }
    }

    fn fly(&mut self, skill: &Skill, shots: &[Shot]) -> u64 {
        self.idle_guns.extend(self.guns..shots.len());
        self.guns = shots.len();
        for gun in self.idle_guns.drain(..) {
            self.flights.start(self.now, shots[gun].cast(skill).tag(gun as u64)).expect(VALID);
        }
        self.now += TICK;
        self.flights.tick(&mut self.crowd, self.now, &mut self.events).expect(VALID);
        let mut sum = 0_u64;
        for event in &self.events {
            match event.kind {
                EventKind::Hit { body, .. } => sum = sum.wrapping_add(body.id),
                _ => self.idle_guns.push(event.tag as usize),
            }
        }
        sum
    }
}

fn add_ids<'a>(sum: u64, hits: impl IntoIterator<Item = &'a Hit>) -> u64 {
    hits.into_iter().fold(sum, |sum, hit| sum.wrapping_add(hit.id))
}

impl Engine for Zone {
    type Skills = Skills;
    type Input<'s> = Input<'s>;

    fn load_skills(start: &Simulation) -> Skills {
        let volley = start.scene().scaled_volley();
        Skills {
            instant: start.skills().iter().map(|skill| skill.build().expect(VALID)).collect(),
            shot: (volley.guns > 0).then(|| volley.build(TICK).expect(VALID)),
        }
    }

    fn prepare<'s>(&self, skills: &'s Skills, frame: &Frame) -> Input<'s> {
        Input {
            walkers: frame.moves.iter().map(|step| self.handles[step.body as usize]).collect(),
            positions: frame.moves.iter().map(|step| step.position).collect(),
            respawns: frame
                .respawns
                .iter()
                .map(|new| (new.body as usize, (&new.successor).into()))
                .collect(),
            queries: frame
                .casts
                .iter()
                .map(|cast| cast.query(&skills.instant).expect(VALID))
                .collect(),
            shots: frame.shots.clone(),
            shot: skills.shot.as_ref(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        // The only error is that of rows which were refused, as the rivals refuse them.
        let _ = match self.calls {
            Calls::Parallel => self.crowd.par_walk_columns(&input.walkers, &input.positions),
            _ => self.crowd.walk_columns(&input.walkers, &input.positions),
        };
        for &(number, successor) in &input.respawns {
            self.crowd.remove(self.handles[number]).expect(VALID);
            self.handles[number] = self.crowd.insert(successor).expect(VALID);
        }
        if self.calls == Calls::Tracking {
            self.crowd.end_tick();
        }
    }

    fn query(&mut self, input: &Input) -> u64 {
        let flown = input.shot.map_or(0, |skill| self.fly(skill, &input.shots));
        match self.calls {
            Calls::Single => {
                let ask = |sum, query| add_ids(sum, self.crowd.hits(query, &mut self.hits));
                return input.queries.iter().fold(flown, ask);
            }
            Calls::Parallel => self.crowd.par_batch(&input.queries, &mut self.batch),
            Calls::Batch | Calls::Tracking => self.crowd.batch(&input.queries, &mut self.batch),
        }
        add_ids(flown, self.batch.all())
    }

    fn report(&mut self, input: &Input, hit: &mut dyn FnMut(usize, u64)) {
        for (cast, query) in input.queries.iter().enumerate() {
            let hits = match self.calls {
                Calls::Single => self.crowd.hits(query, &mut self.hits),
                _ => &self.batch[cast],
            };
            hits.iter().for_each(|found| hit(cast, found.id));
        }
        for event in &self.events {
            if let EventKind::Hit { body, .. } = event.kind {
                hit(input.queries.len() + event.tag as usize, body.id);
            }
        }
    }
}

struct ColumnScan {
    columns: Columns<'static>,
    ids: Vec<u64>,
    shape: Shape,
    pose: Pose,
    mask: Mask,
    is_parallel: bool,
}

impl ColumnScan {
    fn new(scan: &Scan, backend: Backend, is_parallel: bool) -> Self {
        // A view borrows its columns, and an engine may not borrow, so they are never freed. They
        // start on a cache line, as those of `read_only` do.
        let column = |value: fn(&hitmask_scenes::Body) -> f32| {
            let room = vec![0.0; scan.bodies.len() + 16].leak();
            let start = room.as_ptr().align_offset(64);
            let column = &mut room[start..][..scan.bodies.len()];
            column.iter_mut().zip(&scan.bodies).for_each(|(place, body)| *place = value(body));
            &*column
        };
        let (x, y) = (column(|body| body.position[0]), column(|body| body.position[1]));
        let columns = Columns::new(x, y, column(|body| body.radius)).expect(VALID);
        Self {
            columns: columns.with_backend(backend).expect("the back end is available"),
            ids: scan.bodies.iter().map(|body| body.id).collect(),
            shape: scan.shape.build().expect(VALID),
            pose: Pose::new(scan.position).facing(scan.facing),
            mask: Mask::new(),
            is_parallel,
        }
    }
}

impl Scanner for ColumnScan {
    fn scan(&mut self) {
        let scan = if self.is_parallel { Columns::par_mask } else { Columns::mask };
        scan(&self.columns, &self.shape, self.pose, &mut self.mask).expect(VALID);
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(self.mask.iter().map(|row| self.ids[row]).collect())
    }
}
