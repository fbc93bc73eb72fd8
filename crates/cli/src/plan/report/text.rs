//! The report for a terminal.

use super::{Report, Row, prose};
use crate::plan::numbers::{bytes, figure, grouped};
use crate::table::{self, Column};
use std::borrow::Cow;

pub const HEADINGS: [&str; 13] = [
    "bodies", "ticks", "median", "p99", "worst", "upkeep", "queries", "flights", "hits", "entries",
    "exits", "memory", "budget",
];

pub fn legend(report: &Report) -> Vec<&'static str> {
    let mut lines = vec![
        "Times are in ms. The columns from upkeep to exits are a zone's means for a tick.",
        match report.recorded {
            Some(_) => "Entries into lasting areas count as hits.",
            None => {
                "Entries and exits are those of views and aggro ranges, whose time is part of flights."
            }
        },
    ];
    if report.runs.iter().any(|row| row.stopped_early) {
        lines.push("* Stopped as soon as it had clearly missed, so its p99 is rough.");
    }
    lines
}

pub fn cells(row: &Row) -> [String; 13] {
    // A tick that was abandoned has no figures but its time so far.
    let known = |value| row.memory_bytes.map_or("-".into(), |_| figure(value));
    let verdict = if row.within_budget {
        "held"
    } else if row.stopped_early {
        "missed*"
    } else {
        "missed"
    };
    [
        grouped(row.bodies),
        grouped(row.ticks as usize),
        figure(row.p50_ms),
        figure(row.p99_ms),
        figure(row.max_ms),
        known(row.upkeep_ms),
        known(row.queries_ms),
        known(row.flights_ms),
        known(row.hits_per_tick),
        known(row.entries_per_tick),
        known(row.exits_per_tick),
        row.memory_bytes.map_or("-".into(), |heap| bytes(heap as f64)),
        verdict.into(),
    ]
}

pub fn render(report: &Report) -> String {
    let mut paragraphs = vec![prose::answer(report)];
    paragraphs.extend(prose::recorded(report).map(Vec::from));
    if !report.runs.is_empty() {
        paragraphs.push(aligned(&report.runs));
        paragraphs.push(legend(report).into_iter().map(String::from).collect());
    }
    let notes = report.notes.iter().map(|note| ("Note", note.clone()));
    let facts = prose::setup(report).into_iter().chain(notes);
    paragraphs.push(facts.map(|(label, text)| format!("{label:7} {text}")).collect());
    let paragraphs: Vec<_> = paragraphs.iter().map(|lines| lines.join("\n") + "\n").collect();
    paragraphs.join("\n")
}

fn aligned(runs: &[Row]) -> Vec<String> {
    let columns = HEADINGS.map(|heading| Column { heading, is_right_aligned: heading != "budget" });
    table::lines(columns, || runs.iter().map(|row| cells(row).map(Cow::from))).collect()
}
