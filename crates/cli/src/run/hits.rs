//! The hits and exits of a replay.

use super::sheet::{Cell, Field, Sheet};
use hitmask_replay::input::Inputs;
use hitmask_replay::report::HitRow;

pub struct HitSheet<'a> {
    pub inputs: &'a Inputs,
    pub rows: Vec<HitRow>,
}

impl Sheet<7> for HitSheet<'_> {
    const NAME: &'static str = "events";
    const IF_EMPTY: &'static str = "Nobody was hit.";
    const FIELDS: [Field; 7] = [
        Field::text("cast"),
        Field::text("skill").not_in_csv(),
        Field::text("id"),
        Field::number("time_ms"),
        Field::text("event"),
        Field::number("distance"),
        Field::number("hop").not_in_csv(),
    ];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 7]> {
        self.rows.iter().map(|row| {
            [
                Cell::text(&self.inputs.casts[row.cast].label),
                Cell::text(&self.inputs.skill_of(row.cast).name),
                Cell::Text(self.inputs.population.ids.name(row.id)),
                Cell::Time(row.time),
                Cell::text(if row.is_exit { "exit" } else { "hit" }),
                Cell::Number(row.distance),
                if row.hop == 0 { Cell::Empty } else { Cell::Count(row.hop.into()) },
            ]
        })
    }
}
