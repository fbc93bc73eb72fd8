//! Reads the files of one of the project's examples, in their plain forms only.

use anyhow::{Context, Result, anyhow};
use std::collections::HashMap;
use std::path::Path;
use std::str::FromStr;

pub struct Example {
    pub skills: String,
    pub crowd: Vec<Row>,
    pub moves: Vec<Row>,
    pub casts: Vec<Row>,
    pub walls: Vec<Row>,
}

pub struct Row(HashMap<String, String>);

impl Example {
    pub fn read(directory: &Path) -> Result<Self> {
        let table = |name: &str| -> Result<Vec<Row>> {
            let path = directory.join(name);
            if !path.exists() && ["moves.csv", "walls.csv"].contains(&name) {
                return Ok(Vec::new());
            }
            let mut reader = csv::Reader::from_path(&path).context(path.display().to_string())?;
            reader.deserialize().map(|row| Ok(Row(row?))).collect()
        };
        let skills = directory.join("skills.toml");
        Ok(Self {
            skills: std::fs::read_to_string(&skills).context(skills.display().to_string())?,
            crowd: table("crowd.csv")?,
            moves: table("moves.csv")?,
            casts: table("casts.csv")?,
            walls: table("walls.csv")?,
        })
    }
}

impl Row {
    pub fn text(&self, column: &str) -> Option<&str> {
        self.0.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn get<T: FromStr>(&self, column: &str) -> Result<Option<T>> {
        let parse = |cell: &str| cell.parse().map_err(|_| anyhow!("`{cell}` is no {column}"));
        self.text(column).map(parse).transpose()
    }

    pub fn pair(&self, x: &str, y: &str) -> Result<Option<[f32; 2]>> {
        Ok(self.get(x)?.zip(self.get(y)?).map(Into::into))
    }

    pub fn time_ms(&self) -> Result<u64> {
        Ok(self.get("time_ms")?.unwrap_or(0))
    }

    /// A cell such as `[[2, 0, 0.9]]`.
    pub fn parts(&self) -> Result<Vec<[f32; 3]>> {
        let cells = self.text("parts").unwrap_or("").split(['[', ']', ',', ' ']);
        let numbers = cells.filter(|cell| !cell.is_empty()).map(str::parse);
        Ok(numbers.collect::<Result<Vec<f32>, _>>()?.as_chunks().0.into())
    }
}
