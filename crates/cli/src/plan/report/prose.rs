//! The report's sentences, for the terminal and the page alike.

use super::{Range, Report};
use crate::plan::numbers::{bodies, count, figure, grouped};
use crate::plan::search::End;

/// The answer, and then what qualifies it.
pub fn answer(report: &Report) -> Vec<String> {
    let mut lines = vec![headline(report)];
    if report.max_bodies == 0 {
        return lines;
    }
    lines.extend(limit(report).map(String::from));
    if let Some(Range { low, high }) = report.range {
        let (low, high) = (grouped(low), grouped(high));
        lines.push(format!("The machine is noisy: expect between {low} and {high} bodies."));
    }
    if report.zones > 1 {
        let total = bodies(report.bodies_per_machine);
        let zones = grouped(report.zones);
        lines.push(format!("One machine holds {total} in {zones} zones."));
    }
    if let Some((players, machines)) = report.players.zip(report.machines) {
        lines.push(format!(
            "For {}, at one body each, you need {} with {} each.",
            count(players, "player", "players"),
            count(machines, "machine", "machines"),
            count(report.zones, "zone", "zones"),
        ));
    }
    lines
}

/// The ticks of a recording as they were, if the load is one.
pub fn recorded(report: &Report) -> Option<[String; 2]> {
    let it = report.recorded.as_ref()?;
    let [p50, p99, max] = [it.p50_ms, it.p99_ms, it.max_ms].map(figure);
    let [bodies, casts, in_flight, events] =
        [it.bodies, it.casts_per_tick, it.casts_in_flight, it.events_per_tick].map(figure);
    Some([
        format!(
            "The recording has {}, from {} to {} ms. On average a tick has {bodies} bodies, {casts} \
             new casts, {in_flight} casts in flight and {events} events.",
            count(it.ticks as usize, "tick", "ticks"),
            it.from_ms,
            it.until_ms
        ),
        format!(
            "Played back to back on this machine, the median tick takes {p50} ms, the 99th \
             percentile {p99} ms, and the slowest, at {} ms, {max} ms.",
            it.slowest_at_ms
        ),
    ])
}

fn headline(report: &Report) -> String {
    let budget = report.budget_ms;
    let zone = if report.zones == 1 { "A zone" } else { "Each zone" };
    let is_open = report.max_bodies == 0 && report.ended_by != End::Budget;
    let Some(p99) = report.p99_ms.map(figure).filter(|_| !is_open) else {
        return "Stopped before any size was settled.".into();
    };
    match (report.checked_bodies, report.max_bodies) {
        (Some(size), 0) => format!(
            "{zone} with {} misses the budget of {budget} ms: its 99th-percentile tick takes {p99} ms.",
            bodies(size)
        ),
        (None, 0) => format!(
            "Even one body misses the budget of {budget} ms: its 99th-percentile tick takes {p99} ms."
        ),
        (_, size) => format!(
            "{zone} holds {}{} within the budget of {budget} ms: its 99th-percentile tick takes {p99} ms.",
            if report.ended_by == End::Budget { "" } else { "at least " },
            bodies(size)
        ),
    }
}

fn limit(report: &Report) -> Option<&'static str> {
    Some(match report.ended_by {
        End::Budget => return None,
        End::Size => "The search ended at the most bodies that a zone can have, not at the budget.",
        End::Memory => "The search ended at the limit of memory, not at the budget.",
        End::Time => "The search ended at the time limit, not at the budget: raise --max-seconds.",
        End::Interrupt => "Interrupted: this is what was known so far.",
    })
}

/// How the figures were obtained.
pub fn setup(report: &Report) -> [(&'static str, String); 4] {
    let setup = &report.setup;
    let growth = if setup.keep_density { "the map grows too" } else { "the map stays the same" };
    let threads = count(setup.threads, "thread", "threads");
    let method = match setup.cold_mb {
        0 => "ticks run back to back, so the caches are warmer than on a server".into(),
        cold_mb => format!(
            "between ticks each zone writes {cold_mb} MB of other memory, untimed, as a server's \
             other work would"
        ),
    };
    [
        ("Load", format!("{}; ticks of {} ms; {growth}", setup.load, setup.tick_ms)),
        ("Method", method),
        ("CPU", format!("{}, {}", setup.cpu, count(setup.cores, "core", "cores"))),
        (
            "Engine",
            format!(
                "hitmask {}, back end {}, {threads}, seed {}",
                setup.version, setup.backend, setup.seed
            ),
        ),
    ]
}

/// Reasons not to take the answer at its word.
pub fn cautions(
    report: &Report,
    is_limited_by_stalls: bool,
) -> impl Iterator<Item = String> + use<> {
    let setup = &report.setup;
    let has_answer = report.max_bodies > 0;
    let run = report.deciding_run.as_ref();
    let hits_nobody = run.is_some_and(|run| run.work.casts > 0 && run.hits_per_tick() == 0.0);
    let cautions = [
        (setup.debug_build, "This is a debug build, so its figures mean nothing."),
        (has_answer && !report.confirmed, "No second run has confirmed the answer."),
        (
            has_answer && hits_nobody,
            "No cast hit anybody: check the skills' sizes and filters against the crowd.",
        ),
        (
            report.zones > setup.cores,
            "There are more zones than cores, so a tick's time includes waiting for one.",
        ),
        (
            is_limited_by_stalls,
            "A few slow ticks set the limit, not the usual ones. If other programs are running, \
             plan again without them.",
        ),
        (report.budget_ms > setup.tick_ms, "The budget is longer than a whole tick."),
    ];
    cautions.into_iter().filter(|&(applies, _)| applies).map(|(_, caution)| caution.into())
}
