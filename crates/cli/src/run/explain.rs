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

impl Sheet<15> for VerdictSheet<'_> {
    const NAME: &'static str = "verdicts";
    const IF_EMPTY: &'static str = "There are no casts.";
    const FIELDS: [Field; 15] = [
        Field::text("cast"),
        Field::text("skill"),
        Field::text("id").not_in_table(),
        Field::number("time_ms"),
        Field::number("until_ms"),
        Field::number("times"),
        Field::text("verdict").not_in_table(),
        Field::number("by").not_in_table(),
        Field::text("why"),
        // In the table, `why` says these.
        Field::number("copy").not_in_table(),
        Field::text("wall").not_in_table(),
        Field::number("judged_x").not_in_table(),
        Field::number("judged_y").not_in_table(),
        Field::number("now_x").not_in_table(),
        Field::number("now_y").not_in_table(),
    ];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 15]> {
        let casts = self.stretches.iter().enumerate();
        casts.flat_map(|(cast, all)| all.iter().map(move |one| (cast, one))).map(
            |(cast, stretch)| {
                let places = stretch.rewound_places();
                let place = |which: usize, axis: usize| {
                    places.map_or(Cell::Empty, |places| Cell::Size(places[which][axis]))
                };
                [
                    Cell::text(&self.inputs.casts[cast].label),
                    Cell::text(&self.inputs.skills[stretch.skill].name),
                    Cell::text(self.id),
                    Cell::Time(stretch.first),
                    Cell::Time(stretch.last),
                    Cell::Count(stretch.count),
                    Cell::text(stretch.reason),
                    stretch.verdict.and_then(margin).map_or(Cell::Empty, Cell::Size),
                    Cell::Text(stretch.why(self.inputs).into()),
                    stretch.copy.map_or(Cell::Empty, |copy| Cell::Count(copy.into())),
                    stretch
                        .wall()
                        .map_or(Cell::Empty, |wall| Cell::Text(self.inputs.walls.name(wall))),
                    place(0, 0),
                    place(0, 1),
                    place(1, 0),
                    place(1, 1),
                ]
            },
        )
    }
}
