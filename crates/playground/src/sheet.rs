//! A table of a scene, opened to be edited by its ids and points.

use crate::file::SceneFile;
use crate::geometry::Point;
use crate::limits;
use crate::scene::Scene;
use anyhow::{Context, Result, ensure};
use hitmask_replay::in_file;
use hitmask_replay::input::{AttributeColumns, FileKind, Plane, ReadOptions, open_editable};
use hitmask_tables::{EditableTable, printable, splice};
use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

/// The names of the columns that hold points.
#[derive(Clone, Copy)]
pub struct Axes {
    pub position: [&'static str; 2],
    pub aim: [&'static str; 2],
    pub ends: [[&'static str; 2]; 2],
}

impl Axes {
    pub fn of(plane: Plane) -> Self {
        let [y, toward_y, y1, y2] = match plane {
            Plane::Xy => ["y", "toward_y", "y1", "y2"],
            Plane::Xz => ["z", "toward_z", "z1", "z2"],
        };
        Self { position: ["x", y], aim: ["toward_x", toward_y], ends: [["x1", y1], ["x2", y2]] }
    }
}

pub struct Sheet {
    table: EditableTable,
    kind: FileKind,
    file: SceneFile,
    options: ReadOptions,
    /// Without `--plane`, each file has its own.
    pub plane: Plane,
}

impl Deref for Sheet {
    type Target = EditableTable;

    fn deref(&self) -> &EditableTable {
        &self.table
    }
}

impl DerefMut for Sheet {
    fn deref_mut(&mut self) -> &mut EditableTable {
        &mut self.table
    }
}

impl Sheet {
    /// Opens a crowd, casts, moves or walls. Moves and walls that the scene lacks open empty.
    pub fn open(scene: &Scene, kind: FileKind) -> Result<Self> {
        let has_attributes = matches!(kind, FileKind::Crowd | FileKind::Moves);
        let columns =
            if has_attributes { scene.skill_set()?.1.columns } else { Default::default() };
        Self::open_with(scene, kind, &columns)
    }

    /// As [`Self::open`], with these columns of groups and values in place of the skills'.
    pub fn open_with(scene: &Scene, kind: FileKind, columns: &AttributeColumns) -> Result<Self> {
        let file = match (scene.file(kind), kind) {
            (None, FileKind::Moves) => SceneFile::new("moves.csv", "time_ms,id\n"),
            (None, FileKind::Walls) => SceneFile::new("walls.csv", "id,x1\n"),
            _ => scene.require(kind)?.clone(),
        };
        let mut options = scene.read_options()?;
        if scene.file(kind).is_none() {
            options.dialect.encodings.clear();
        }
        let table = open_editable(&file.source(kind)?, kind, &options, columns)?;
        let cells = table.len() * table.names().count();
        limits::check("cells", cells, limits::TABLE_CELLS).with_context(|| file.label())?;
        let own_plane = [(Plane::Xy, ["y", "y1"]), (Plane::Xz, ["z", "z1"])]
            .into_iter()
            .find_map(|(plane, names)| names.iter().any(|it| table.has(it)).then_some(plane));
        let plane = options.plane.or(own_plane).unwrap_or(Plane::Xy);
        Ok(Self { table, kind, file, options, plane })
    }

    /// As [`Self::open`], for adding points: a table without any takes the crowd's plane.
    pub fn open_for_points(scene: &Scene, kind: FileKind) -> Result<Self> {
        let mut sheet = Self::open(scene, kind)?;
        if !["y", "z", "y1", "z1"].iter().any(|name| sheet.has(name)) {
            sheet.plane = Self::open(scene, FileKind::Crowd)?.plane;
        }
        Ok(sheet)
    }

    /// Writes the changed cells into the scene's file.
    pub fn save(self, scene: &mut Scene) -> Result<()> {
        let Self { table, kind, mut file, options, .. } = self;
        let patches = table.patches();
        if !patches.is_empty() {
            file.bytes = splice(&file.bytes, &patches, kind.name(), &options.dialect)
                .map_err(|mistake| in_file(&file.label(), mistake))?;
            scene.put(kind, file);
        }
        Ok(())
    }

    pub fn edit<T>(
        scene: &mut Scene,
        kind: FileKind,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut sheet = Self::open(scene, kind)?;
        let outcome = change(&mut sheet)?;
        sheet.save(scene).map(|()| outcome)
    }

    pub fn axes(&self) -> Axes {
        Axes::of(self.plane)
    }

    /// Refuses a row that does not exist. The methods below expect one that does.
    pub fn checked(&self, row: usize) -> Result<usize> {
        (row < self.len()).then_some(row).context("that is no longer in the scene")
    }

    /// Refuses a column that `--column` leaves unread, since writing to it would change nothing.
    pub fn require_read(&self, name: &str) -> Result<()> {
        let (file, name) = (self.file.label(), printable(name));
        ensure!(!self.leaves_unread(&name), "{file}: --column leaves `{name}` unread");
        Ok(())
    }

    /// The column that names the rows.
    fn id_column(&self) -> &'static str {
        if self.kind == FileKind::Casts { "cast" } else { "id" }
    }

    pub fn has_ids(&self) -> bool {
        self.has(self.id_column())
    }

    /// A row's id or label, which by default is its number.
    pub fn id(&self, row: usize) -> Cow<'_, str> {
        match self.get(row, self.id_column()) {
            "" => (row + 1).to_string().into(),
            id => id.into(),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|row| self.id(row))
    }

    /// Gives a row an id. A table without ids gets their column only if the number will not do.
    pub fn set_id(&mut self, row: usize, id: &str) {
        if self.has_ids() || self.id(row) != id {
            self.table.set(row, self.id_column(), id);
        }
    }

    /// The number after the highest that follows `stem` in an id.
    pub fn next_number(&self, stem: &str) -> u128 {
        let numbers = self.ids().filter_map(|id| id.strip_prefix(stem)?.parse::<u64>().ok());
        numbers.max().map_or(1, |highest| u128::from(highest) + 1)
    }

    pub fn cells<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |row| self.get(row, name))
    }

    /// The rows whose value in a column passes a test.
    pub fn rows_where(&self, name: &str, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.len()).filter(|&row| test(self.get(row, name))).collect()
    }

    pub fn rows_of(&self, id: &str) -> Vec<usize> {
        (0..self.len()).filter(|&row| self.id(row) == id).collect()
    }

    pub fn number(&self, row: usize, name: &str) -> Option<f64> {
        self.get(row, name).parse().ok()
    }

    pub fn point(&self, row: usize, [x, y]: [&str; 2]) -> Option<Point> {
        Some([self.number(row, x)?, self.number(row, y)?])
    }

    pub fn position(&self, row: usize) -> Option<Point> {
        self.point(row, self.axes().position)
    }

    pub fn set_point(&mut self, row: usize, names: [&str; 2], point: Point) {
        (0..2).for_each(|axis| self.set(row, names[axis], &number_text(point[axis])));
    }

    /// Moves the point in two columns. An empty cell stays empty.
    pub fn shift(&mut self, row: usize, names: [&str; 2], by: Point) {
        for (name, by) in names.into_iter().zip(by) {
            if let Some(value) = self.number(row, name).filter(|_| by != 0.0) {
                self.set(row, name, &number_text(value + by));
            }
        }
    }
}

/// Writes a number without the rounding error that sums of decimal fractions leave.
pub fn number_text(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}
