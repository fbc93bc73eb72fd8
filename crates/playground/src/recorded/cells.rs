//! The cells and tables of a recording's scene.

use anyhow::Result;
use hitmask::Layers;
use hitmask_replay::input::LayerTable;
use hitmask_replay::report::push_without_formulas;

/// A recording may be a stranger's, and the scene's files may be opened as sheets.
pub fn text(name: &str) -> String {
    let mut text = String::new();
    push_without_formulas(&mut text, name);
    text
}

pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn layer_cell(layers: Layers, names: &LayerTable) -> String {
    Vec::from_iter(names.names(layers).map(text)).join("|")
}

pub fn table(
    headings: Vec<String>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    std::iter::once(headings).chain(rows).try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner()?)
}
