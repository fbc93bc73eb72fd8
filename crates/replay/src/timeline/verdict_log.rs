//! Sums up a cast's verdicts body by body, so that a million pulses take no more room than one.

use super::absence_verdict::EndedCast;
use super::data::AuraInterval;
use super::style::SkillStyle;
use super::summary::{Mark, VerdictSummary};
use crate::report::margin;
use hitmask::Verdict;
use kurbo::Point;
use std::collections::BTreeMap;
use std::mem::discriminant;

pub struct VerdictLog {
    /// The style of the cast's own skill.
    pub style: usize,
    bodies: BTreeMap<usize, BodyLog>,
    /// The bodies whose misses are explained.
    pub watched: Vec<usize>,
    pub hits: u64,
    /// How many more bodies may be listed as hit. One that comes back into an aura counts again.
    hits_left: usize,
    pub has_dropped_hits: bool,
}

#[derive(Default)]
struct BodyLog {
    summaries: Vec<VerdictSummary>,
    /// The last interval has no end while the body is inside an aura.
    intervals: Vec<AuraInterval>,
    /// How many auras the body is in now. The auras of one cast's copies may overlap.
    auras: u32,
}

impl VerdictLog {
    /// `watched` must be sorted.
    pub fn new(style: usize, watched: Vec<usize>, hits_left: usize) -> Self {
        Self {
            style,
            bodies: BTreeMap::new(),
            watched,
            hits: 0,
            hits_left,
            has_dropped_hits: false,
        }
    }

    pub fn hit(&mut self, hit: VerdictSummary, style: &SkillStyle) {
        self.hits += 1;
        // A watched body's hit is always kept: without it, its later misses would mislead.
        let is_watched = self.watched.binary_search(&hit.body).is_ok();
        if self.hits_left == 0 && !is_watched && !self.bodies.contains_key(&hit.body) {
            self.has_dropped_hits = true;
            return;
        }
        let log = self.bodies.entry(hit.body).or_default();
        let is_new = !log.summaries.iter().any(|it| it.verdict == Verdict::Hit);
        if style.has_exits() {
            if log.auras == 0 && (self.hits_left > 0 || log.intervals.is_empty()) {
                let span = [hit.time, f64::INFINITY];
                log.intervals.push(AuraInterval { body: hit.body, span, exit: None });
            }
            log.auras += 1;
        }
        self.hits_left = self.hits_left.saturating_sub(usize::from(is_new || style.has_exits()));
        log.summaries.retain(|it| {
            it.style != hit.style
                || it.verdict == Verdict::Hit
                || matters_beside_hit(it, style, self.style)
        });
        log.add(hit);
    }

    pub fn exit(&mut self, exit: VerdictSummary) {
        let Some(log) = self.bodies.get_mut(&exit.body) else { return };
        log.add(exit);
        log.auras = log.auras.saturating_sub(1);
        if let Some(interval) = log.intervals.last_mut().filter(|_| log.auras == 0) {
            interval.span[1] = interval.span[1].min(exit.time);
            interval.exit = interval.exit.or(exit.exit);
        }
    }

    pub fn miss(&mut self, miss: VerdictSummary, style: &SkillStyle) {
        let log = self.bodies.entry(miss.body).or_default();
        // Once a moving shape has reached the body, the misses on its way there explain nothing.
        if miss.was_reached() && !style.motion.is_still() {
            log.summaries.retain(|it| it.style != miss.style || !is_outside(it));
        }
        let is_its_hit = |it: &VerdictSummary| it.style == miss.style && it.verdict == Verdict::Hit;
        if matters_beside_hit(&miss, style, self.style) || !log.summaries.iter().any(is_its_hit) {
            log.add(VerdictSummary {
                by_hop: miss.by_hop && depends_on_reach(miss.verdict),
                ..miss
            });
        }
    }

    pub fn intervals(&self) -> Vec<AuraInterval> {
        self.bodies.values().flat_map(|log| &log.intervals).copied().collect()
    }

    /// Once the cast has ended: sorts each body's summaries, and adds the watched bodies' absences.
    pub fn close(&mut self, cast: &EndedCast) {
        self.bodies.values_mut().for_each(BodyLog::sort);
        for &body in self.watched.iter().filter(|&&body| cast.absences.has_any(body)) {
            cast.add_absence(body, &mut self.bodies.entry(body).or_default().summaries);
        }
    }

    /// Where a body last stood, or appeared, if its absence is its main verdict.
    pub fn absent_at(&self, body: usize) -> Option<Point> {
        let main = self.bodies.get(&body)?.summaries.first()?;
        main.absence.map(|_| main.at)
    }

    /// The summaries, in the order that `CastRecord::summaries` describes.
    pub fn summaries(self, distance: impl Fn(&VerdictSummary) -> f64) -> Vec<VerdictSummary> {
        let sorted = self.bodies.into_values().filter_map(|BodyLog { mut summaries, .. }| {
            // "Not the target" explains nothing beside an absence, or beside another skill's
            // verdict, such as that of a lob's blast.
            let main = *summaries.first()?;
            let keeps_own = main.verdict != Verdict::Gone;
            summaries.retain(|it| {
                it.verdict != Verdict::NotTheTarget || (keeps_own && it.style == main.style)
            });
            let main = summaries.first_mut()?;
            main.distance = match main.verdict {
                Verdict::Outside { by, .. } => by.into(),
                _ if main.rank().0 < Mark::Outside => 0.0,
                _ => distance(main),
            };
            Some(summaries)
        });
        let mut sorted: Vec<_> = sorted.collect();
        let is_miss = |it: &VerdictSummary| it.mark() != Mark::Hit;
        let key = |it: &VerdictSummary| if is_miss(it) { it.distance } else { it.time };
        sorted.sort_by(|a, b| {
            let (a, b) = (&a[0], &b[0]);
            is_miss(a).cmp(&is_miss(b)).then(key(a).total_cmp(&key(b)))
        });
        sorted.concat()
    }
}

impl BodyLog {
    /// Puts the most informative summary first.
    fn sort(&mut self) {
        self.summaries.sort_by(|a, b| {
            a.rank().cmp(&b.rank()).then(miss_margin(a).total_cmp(&miss_margin(b)))
        });
    }

    fn add(&mut self, new: VerdictSummary) {
        let kind = |it: &VerdictSummary| (it.style, discriminant(&it.verdict), it.by_hop, it.exit);
        let Some(known) = self.summaries.iter_mut().find(|it| kind(it) == kind(&new)) else {
            // Most bodies get one kind of verdict, and a list would start with room for four.
            self.summaries.reserve_exact(1);
            return self.summaries.push(new);
        };
        let closest = if miss_margin(&new) < miss_margin(known) { new } else { *known };
        *known =
            VerdictSummary { count: known.count + 1, span: [known.span[0], new.time], ..closest };
    }
}

/// Whether to keep a miss on a body that the same skill has hit. A shot on its way to or from a
/// body that it hits has not missed that body, and neither have the skill's other shapes.
fn matters_beside_hit(miss: &VerdictSummary, style: &SkillStyle, cast_style: usize) -> bool {
    let is_alone = miss.style == cast_style && style.spec.copies.is_none_or(|copies| copies == 1);
    style.motion.is_still() && !style.chains() && (is_alone || !is_outside(miss))
}

fn is_outside(summary: &VerdictSummary) -> bool {
    matches!(summary.verdict, Verdict::Outside { .. })
}

/// Whether this verdict differs between the shape and a hop. A filter is the same for both.
fn depends_on_reach(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Outside { .. } | Verdict::BeyondCap)
}

fn miss_margin(summary: &VerdictSummary) -> f32 {
    margin(summary.verdict).unwrap_or(0.0)
}
