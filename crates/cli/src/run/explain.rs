//! The rows of `--explain`.

use super::sheet::{Cell, Field, Sheet};
use hitmask_replay::input::Inputs;
use hitmask_replay::report::{VerdictRun, blocking_wall, margin};

pub struct VerdictSheet<'a> {
    pub inputs: &'a Inputs,
    pub id: &'a str,
    /// By cast.
    pub runs: Vec<Vec<VerdictRun>>,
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
        // In the table, `why` includes these.
        Field::number("copy").not_in_table(),
        Field::text("wall").not_in_table(),
        Field::number("judged_x").not_in_table(),
        Field::number("judged_y").not_in_table(),
        Field::number("now_x").not_in_table(),
        Field::number("now_y").not_in_table(),
    ];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 15]> {
        let casts = self.runs.iter().enumerate();
        let runs = casts.flat_map(|(cast, runs)| runs.iter().map(move |run| (cast, run)));
        runs.map(|(cast, run)| {
            let wall = run.verdict().and_then(blocking_wall);
            let positions = run.rewound_positions();
            let coordinate = |which: usize, axis: usize| {
                positions.map_or(Cell::Empty, |positions| Cell::Size(positions[which][axis]))
            };
            [
                Cell::text(&self.inputs.casts[cast].label),
                Cell::text(&self.inputs.skills[run.skill].name),
                Cell::text(self.id),
                Cell::Time(run.first),
                Cell::Time(run.last),
                Cell::Count(run.count),
                Cell::text(run.reason()),
                run.verdict().and_then(margin).map_or(Cell::Empty, Cell::Size),
                Cell::Text(run.why(self.inputs).into()),
                run.copy.map_or(Cell::Empty, |copy| Cell::Count(copy.into())),
                wall.map_or(Cell::Empty, |wall| Cell::Text(self.inputs.walls.name(wall))),
                coordinate(0, 0),
                coordinate(0, 1),
                coordinate(1, 0),
                coordinate(1, 1),
            ]
        })
    }
}
