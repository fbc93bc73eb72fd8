//! A column of a table.

/// A known column of one table. The file need not have it: then all its cells are absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column<'a> {
    pub(crate) name: &'a str,
    pub(crate) index: Option<usize>,
}

impl<'a> Column<'a> {
    /// The column's name in the schema.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Whether the file has this column.
    pub fn is_present(self) -> bool {
        self.index.is_some()
    }
}
