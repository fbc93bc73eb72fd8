//! The hits, exits and walls of a replay.

use super::sheet::{Cell, Field, Sheet};
use hitmask_replay::input::Inputs;
use hitmask_replay::report::HitRow;

pub struct HitSheet<'a> {
    pub inputs: &'a Inputs,
    pub rows: Vec<HitRow>,
}

impl Sheet<8> for HitSheet<'_> {
    const NAME: &'static str = "events";
    const IF_EMPTY: &'static str = "Nobody was hit.";
    const FIELDS: [Field; 8] = [
        Field::text("cast"),
        Field::text("skill"),
        Field::number("copy"),
        Field::text("id"),
        Field::number("time_ms"),
        Field::text("event"),
        Field::number("distance"),
        Field::number("hop"),
    ];
    const LAST_IN_CSV: &'static [&'static str] = &["skill", "copy", "hop"];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 8]> {
        self.rows.iter().map(|row| {
            let skill = &self.inputs.skills[row.skill as usize];
            [
                Cell::text(&self.inputs.casts[row.cast].label),
                Cell::text(&skill.name),
                if skill.has_copies() { Cell::Count(row.copy.into()) } else { Cell::Empty },
                Cell::Text(row.name(self.inputs)),
                Cell::Time(row.time),
                Cell::text(row.kind.name()),
                Cell::Number(row.distance),
                if row.hop == 0 { Cell::Empty } else { Cell::Count(row.hop.into()) },
            ]
        })
    }
}
