//! Sums up a cast's verdicts body by body, so that a million pulses take no more room than one.

use super::look::{Look, Motion};
use super::recording::{Finding, Mark, Stay};
use crate::report::margin;
use hitmask::Verdict;
use std::collections::BTreeMap;
use std::mem::discriminant;

pub struct Ledger {
    accounts: BTreeMap<usize, Account>,
    /// The bodies whose misses are explained.
    pub watched: Vec<usize>,
    pub hits: u64,
    /// How many more bodies may be listed as hit. One that comes back into an aura counts again.
    room: usize,
    pub has_dropped_hits: bool,
}

#[derive(Default)]
struct Account {
    findings: Vec<Finding>,
    /// How many hits the cast had made at the last verdict on this body.
    round: u64,
    is_hit: bool,
    /// In an aura. The last has no end while the body is inside.
    stays: Vec<[f64; 2]>,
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
        if look.has_exits() && (self.room > 0 || !account.is_hit) {
            account.stays.push([time, f64::INFINITY]);
        }
        self.room = self.room.saturating_sub(usize::from(!account.is_hit || look.has_exits()));
        account.is_hit = true;
        if !tests_in_place(look) {
            account.findings.clear();
        }
        account.add(Finding { by_hop, ..finding(body, Verdict::Hit, time) });
    }

    pub fn exit(&mut self, body: usize, time: f64) {
        let Some(account) = self.accounts.get_mut(&body) else { return };
        account.add(Finding { is_exit: true, ..finding(body, Verdict::Hit, time) });
        if let Some([_, left]) = account.stays.last_mut() {
            *left = left.min(time);
        }
    }

    pub fn stays(&self) -> Vec<Stay> {
        let by_body = self.accounts.iter();
        by_body
            .flat_map(|(&body, account)| account.stays.iter().map(move |&span| Stay { body, span }))
            .collect()
    }

    pub fn miss(&mut self, body: usize, verdict: Verdict, time: f64, look: &Look) {
        let chains = look.chains();
        let account = self.accounts.entry(body).or_default();
        // After a chain's first hit the shape gives one more verdict on each body. Hops give the rest.
        let by_hop = chains && self.hits > 0 && (self.hits > 1 || account.round == 1);
        account.round = self.hits;
        if !account.is_hit || tests_in_place(look) {
            let by_hop = by_hop && tells_of_reach(verdict);
            account.add(Finding { by_hop, ..finding(body, verdict, time) });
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
    fn add(&mut self, new: Finding) {
        let kind = |it: &Finding| (discriminant(&it.verdict), it.by_hop, it.is_exit);
        let Some(known) = self.findings.iter_mut().find(|it| kind(it) == kind(&new)) else {
            // Most bodies get one kind of verdict, and a list would start with room for four.
            self.findings.reserve_exact(1);
            return self.findings.push(new);
        };
        known.count += 1;
        known.span[1] = new.time;
        if gap(new.verdict) < gap(known.verdict) {
            (known.verdict, known.time) = (new.verdict, new.time);
        }
    }
}

fn finding(body: usize, verdict: Verdict, time: f64) -> Finding {
    Finding {
        body,
        verdict,
        time,
        by_hop: false,
        is_exit: false,
        count: 1,
        span: [time; 2],
        remoteness: 0.0,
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
    margin(verdict).unwrap_or(0.0)
}
