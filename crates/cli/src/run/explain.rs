//! The engine's verdicts on one body, condensed over time.

use super::sheet::{Cell, Field, Sheet};
use hitmask_replay::input::Inputs;
use hitmask_replay::report::{Stretch, margin};

pub struct VerdictSheet<'a> {
    pub inputs: &'a Inputs,
    pub id: &'a str,
    /// By cast.
    pub stretches: Vec<Vec<Stretch>>,
}

impl Sheet<9> for VerdictSheet<'_> {
    const NAME: &'static str = "verdicts";
    const IF_EMPTY: &'static str = "There are no casts.";
    const FIELDS: [Field; 9] = [
        Field::text("cast"),
        Field::text("skill"),
        Field::text("id").not_in_table(),
        Field::number("time_ms"),
        Field::number("until_ms"),
        Field::number("times"),
        Field::text("verdict").not_in_table(),
        Field::number("by").not_in_table(),
        Field::text("why"),
    ];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 9]> {
        let casts = self.stretches.iter().enumerate();
        casts.flat_map(|(cast, all)| all.iter().map(move |one| (cast, one))).map(
            |(cast, stretch)| {
                let why = stretch.verdict.map(|verdict| verdict.to_string());
                [
                    Cell::text(&self.inputs.casts[cast].label),
                    Cell::text(&self.inputs.skill_of(cast).name),
                    Cell::text(self.id),
                    Cell::Time(stretch.first),
                    Cell::Time(stretch.last),
                    Cell::Count(stretch.count),
                    Cell::text(stretch.reason),
                    stretch.verdict.and_then(margin).map_or(Cell::Empty, Cell::Size),
                    Cell::Text(why.unwrap_or_else(|| stretch.reason.replace('_', " ")).into()),
                ]
            },
        )
    }
}
