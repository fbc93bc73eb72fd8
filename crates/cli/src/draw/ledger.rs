//! Sums up a cast's verdicts body by body, so that a million pulses take no more room than one.

use super::look::{Look, Motion};
use super::recording::{Finding, Mark};
use hitmask::Verdict;
use std::collections::BTreeMap;
use std::mem::discriminant;

pub struct Ledger {
    accounts: BTreeMap<usize, Account>,
    /// The bodies whose misses are explained.
    pub watched: Vec<usize>,
    pub hits: u64,
    /// How many more bodies may be listed as hit.
    room: usize,
    pub has_dropped_hits: bool,
}

#[derive(Default)]
struct Account {
    findings: Vec<Finding>,
    /// How many hits the cast had made at the last verdict on this body.
    round: u64,
    is_hit: bool,
}

impl Ledger {
    /// `watched` must rise.
    pub fn new(watched: Vec<usize>, room: usize) -> Self {
        Self { accounts: BTreeMap::new(), watched, hits: 0, room, has_dropped_hits: false }
    }

    pub fn hit(&mut self, body: usize, time: f64, by_hop: bool, look: &Look) {
        self.hits += 1;
        // A watched body's later misses would pass for the whole truth without its hit.
        let is_watched = self.watched.binary_search(&body).is_ok();
        if self.room == 0 && !is_watched && !self.accounts.contains_key(&body) {
            self.has_dropped_hits = true;
            return;
        }
        let account = self.accounts.entry(body).or_default();
        self.room = self.room.saturating_sub(usize::from(!account.is_hit));
        account.is_hit = true;
        if !tests_in_place(look) {
            account.findings.clear();
        }
        account.add(body, Verdict::Hit, time, by_hop);
    }

    pub fn miss(&mut self, body: usize, verdict: Verdict, time: f64, look: &Look) {
        let chains = look.chains();
        let account = self.accounts.entry(body).or_default();
        // After a chain's first hit the shape gives one more verdict on each body. Hops give the rest.
        let by_hop = chains && self.hits > 0 && (self.hits > 1 || account.round == 1);
        account.round = self.hits;
        if !account.is_hit || tests_in_place(look) {
            account.add(body, verdict, time, by_hop && tells_of_reach(verdict));
        }
    }

    /// The findings in the order of [`Story::findings`](super::recording::Story::findings).
    pub fn findings(self, remoteness: impl Fn(&Finding) -> f64) -> Vec<Finding> {
        let sorted = self.accounts.into_values().filter_map(|Account { mut findings, .. }| {
            findings.sort_by(|a, b| {
                a.mark().cmp(&b.mark()).then(gap(a.verdict).total_cmp(&gap(b.verdict)))
            });
            let headline = findings.first_mut()?;
            headline.remoteness = match headline.verdict {
                Verdict::Hit | Verdict::BeyondCap => 0.0,
                Verdict::Outside { by, .. } => by.into(),
                _ => remoteness(headline),
            };
            Some(findings)
        });
        let mut sorted: Vec<_> = sorted.collect();
        let key =
            |it: &Finding| if it.mark() == Mark::Hit { (0, it.time) } else { (1, it.remoteness) };
        sorted.sort_by(|a, b| {
            let (a, b) = (key(&a[0]), key(&b[0]));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        sorted.concat()
    }
}

impl Account {
    fn add(&mut self, body: usize, verdict: Verdict, time: f64, by_hop: bool) {
        let kind = (discriminant(&verdict), by_hop);
        let known =
            self.findings.iter_mut().find(|it| (discriminant(&it.verdict), it.by_hop) == kind);
        let Some(known) = known else {
            let span = [time; 2];
            return self.findings.push(Finding {
                body,
                verdict,
                time,
                by_hop,
                count: 1,
                span,
                remoteness: 0.0,
            });
        };
        known.count += 1;
        known.span[1] = time;
        if gap(verdict) < gap(known.verdict) {
            (known.verdict, known.time) = (verdict, time);
        }
    }
}

/// Whether a body that was hit has other verdicts worth telling. A shot on its way to its victim, or
/// away from it, has not missed it.
fn tests_in_place(look: &Look) -> bool {
    look.motion == Motion::Still && !look.chains()
}

/// Whether it matters if the shape or a hop gave this verdict. A filter is the same for both.
fn tells_of_reach(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Outside { .. } | Verdict::BeyondCap)
}

fn gap(verdict: Verdict) -> f32 {
    match verdict {
        Verdict::Outside { by, .. } | Verdict::TooHigh { by, .. } | Verdict::TooLow { by, .. } => {
            by
        }
        _ => 0.0,
    }
}
