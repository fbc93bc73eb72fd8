//! `hitmask draw`, through the files that it writes. The page's behaviour is tested in `web/tests`.

mod composed;
mod mesh;
#[cfg(unix)]
mod out_file;
mod outlines;
mod pictures;
mod scenery;
mod text;

use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

/// A folder of input files.
struct Desk {
    folder: TempDir,
    flags: Vec<String>,
}

impl Desk {
    /// Takes each file's flag and text.
    fn new(files: &[(&str, &str)]) -> Self {
        let (folder, mut flags) = (TempDir::new().unwrap(), Vec::new());
        for &(flag, text) in files {
            let name = format!("{flag}.{}", if flag == "skills" { "toml" } else { "csv" });
            fs::write(folder.path().join(&name), text).unwrap();
            flags.extend([format!("--{flag}"), name]);
        }
        Self { folder, flags }
    }

    fn attempt(&self, command: &str, flags: &[&str]) -> Output {
        let mut hitmask = Command::new(env!("CARGO_BIN_EXE_hitmask"));
        hitmask.current_dir(&self.folder).arg(command).args(&self.flags).args(flags);
        hitmask.output().unwrap()
    }

    fn succeed(&self, command: &str, flags: &[&str]) -> String {
        let output = self.attempt(command, flags);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn draw(&self, name: &str, flags: &[&str]) -> String {
        self.succeed("draw", &[&["--out", name], flags].concat());
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

/// The data of a page, which ends where a browser would end it.
fn page_data(html: &str) -> serde_json::Value {
    let (_, rest) = html.split_once(r#"id="replay">"#).unwrap();
    serde_json::from_str(rest.split_once("</script").unwrap().0).unwrap()
}

/// What the page says of a body under its first cast, the most telling first.
fn verdicts<'a>(data: &'a serde_json::Value, id: &str) -> Vec<&'a str> {
    let at =
        |table: &str, index: &serde_json::Value| &data[table][index.as_u64().unwrap() as usize];
    let findings = data["casts"][0]["findings"].as_array().unwrap().iter();
    let own = findings.filter(|finding| at("bodies", &finding[0])["id"] == id);
    own.map(|finding| at("words", &finding[2]).as_str().unwrap()).collect()
}

/// To thousandths.
fn numbers(list: &serde_json::Value) -> Vec<f64> {
    let numbers = list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap());
    numbers.map(|number| (number * 1e3).round() / 1e3).collect()
}

fn of_class<'a>(svg: &'a roxmltree::Document, class: &str) -> Vec<roxmltree::Node<'a, 'a>> {
    svg.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

/// The text of all titles and labels.
fn words<'a>(svg: &'a roxmltree::Document) -> Vec<&'a str> {
    svg.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
}
