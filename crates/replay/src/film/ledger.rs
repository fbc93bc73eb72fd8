//! Sums up a cast's verdicts body by body, so that a million pulses take no more room than one.

use super::finding::{Finding, Mark};
use super::look::Look;
use super::recording::Stay;
use crate::report::margin;
use hitmask::Verdict;
use std::collections::BTreeMap;
use std::mem::discriminant;

pub struct Ledger {
    /// That of the cast's own skill.
    pub look: usize,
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
    /// In auras. The last has no end while the body is inside.
    stays: Vec<Stay>,
    /// In how many auras it is now. Those of one cast's copies may overlap.
    auras: u32,
}

impl Ledger {
    /// `watched` must rise.
    pub fn new(look: usize, watched: Vec<usize>, room: usize) -> Self {
        Self { look, accounts: BTreeMap::new(), watched, hits: 0, room, has_dropped_hits: false }
    }

    pub fn hit(&mut self, hit: Finding, look: &Look) {
        self.hits += 1;
        // A watched body's later misses would pass for the whole truth without its hit.
        let is_watched = self.watched.binary_search(&hit.body).is_ok();
        if self.room == 0 && !is_watched && !self.accounts.contains_key(&hit.body) {
            self.has_dropped_hits = true;
            return;
        }
        let account = self.accounts.entry(hit.body).or_default();
        let is_new = !account.findings.iter().any(|it| it.verdict == Verdict::Hit);
        if look.has_exits() {
            if account.auras == 0 && (self.room > 0 || account.stays.is_empty()) {
                account.stays.push(Stay {
                    body: hit.body,
                    span: [hit.time, f64::INFINITY],
                    exit: None,
                });
            }
            account.auras += 1;
        }
        self.room = self.room.saturating_sub(usize::from(is_new || look.has_exits()));
        account.findings.retain(|it| {
            it.look != hit.look
                || it.verdict == Verdict::Hit
                || matters_beside_hit(it, look, self.look)
        });
        account.add(hit);
    }

    pub fn exit(&mut self, exit: Finding) {
        let Some(account) = self.accounts.get_mut(&exit.body) else { return };
        account.add(exit);
        account.auras = account.auras.saturating_sub(1);
        if let Some(stay) = account.stays.last_mut().filter(|_| account.auras == 0) {
            (stay.span[1], stay.exit) = (stay.span[1].min(exit.time), stay.exit.or(exit.exit));
        }
    }

    pub fn miss(&mut self, miss: Finding, look: &Look) {
        let account = self.accounts.entry(miss.body).or_default();
        // The gaps on its way to a body that it then got to say nothing.
        if miss.was_reached() && !look.motion.is_still() {
            account.findings.retain(|it| it.look != miss.look || !is_gap(it));
        }
        let is_its_hit = |it: &Finding| it.look == miss.look && it.verdict == Verdict::Hit;
        if matters_beside_hit(&miss, look, self.look) || !account.findings.iter().any(is_its_hit) {
            account.add(Finding { by_hop: miss.by_hop && tells_of_reach(miss.verdict), ..miss });
        }
    }

    pub fn stays(&self) -> Vec<Stay> {
        self.accounts.values().flat_map(|account| &account.stays).copied().collect()
    }

    /// The findings in the order of [`Story::findings`](super::recording::Story::findings).
    pub fn findings(self, remoteness: impl Fn(&Finding) -> f64) -> Vec<Finding> {
        let sorted = self.accounts.into_values().filter_map(|Account { mut findings, .. }| {
            findings.sort_by(|a, b| a.rank().cmp(&b.rank()).then(gap(a).total_cmp(&gap(b))));
            // Of a lob, say, when its blast has a verdict.
            let telling = findings.first()?.look;
            findings.retain(|it| it.look == telling || it.verdict != Verdict::NotTheTarget);
            let headline = findings.first_mut()?;
            headline.remoteness = match headline.verdict {
                Verdict::Outside { by, .. } => by.into(),
                _ if headline.rank().0 < Mark::Outside => 0.0,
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
        let kind = |it: &Finding| (it.look, discriminant(&it.verdict), it.by_hop, it.exit);
        let Some(known) = self.findings.iter_mut().find(|it| kind(it) == kind(&new)) else {
            // Most bodies get one kind of verdict, and a list would start with room for four.
            self.findings.reserve_exact(1);
            return self.findings.push(new);
        };
        let (count, span) = (known.count + 1, [known.span[0], new.time]);
        *known = Finding { count, span, ..if gap(&new) < gap(known) { new } else { *known } };
    }
}

/// Whether a miss is worth telling of a body that the same skill has hit. A shot on its way to its
/// victim, or away from it, has not missed it, and neither have the skill's other shapes.
fn matters_beside_hit(miss: &Finding, look: &Look, own_look: usize) -> bool {
    let is_alone = miss.look == own_look && look.spec.copies.is_none_or(|copies| copies == 1);
    look.motion.is_still() && !look.chains() && (is_alone || !is_gap(miss))
}

fn is_gap(finding: &Finding) -> bool {
    matches!(finding.verdict, Verdict::Outside { .. })
}

/// Whether it matters if the shape or a hop gave this verdict. A filter is the same for both.
fn tells_of_reach(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Outside { .. } | Verdict::BeyondCap)
}

fn gap(finding: &Finding) -> f32 {
    margin(finding.verdict).unwrap_or(0.0)
}
