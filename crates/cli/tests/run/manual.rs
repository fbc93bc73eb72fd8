//! The snippets of the README and of every page in `docs/` work.

use crate::siege;
use crate::support::{Run, hitmask, text};
use hitmask::{GroupKind, Layers, Names, Shape, Skill, SkillFile, ValueKind};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Links to the manual and the examples, which so come along in the packaged crate.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A fenced block.
struct Snippet {
    page: PathBuf,
    language: String,
    body: String,
}

fn snippets() -> Vec<Snippet> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|page| page.extension() == Some("md".as_ref()));
    let mut snippets = Vec::new();
    for page in pages.chain([root().join("README.md")]) {
        let markdown = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        for block in markdown.split("\n```").skip(1).step_by(2) {
            let (language, body) = block.split_once('\n').unwrap_or((block, ""));
            snippets.push(Snippet {
                page: page.clone(),
                language: language.into(),
                body: body.into(),
            });
        }
    }
    snippets
}

/// A snippet may name what another one defines.
struct AnyName;

impl Names for AnyName {
    fn layer(&mut self, _: &str) -> Option<Layers> {
        Some(Layers::from_bits(1))
    }

    fn wall_layer(&mut self, name: &str) -> Option<Layers> {
        self.layer(name)
    }

    fn group_kind(&mut self, name: &str) -> Option<GroupKind> {
        Some(GroupKind::ALL[name.bytes().map(usize::from).sum::<usize>() % GroupKind::ALL.len()])
    }

    fn value(&mut self, _: &str) -> Option<ValueKind> {
        Some(ValueKind::ALL[0])
    }

    fn skill(&mut self, _: &str) -> Option<Skill> {
        Skill::still(Shape::circle(1.0).ok()?).build().ok()
    }
}

fn load(file: SkillFile, page: &Path) {
    let skills = file.load_with(AnyName);
    assert!(!skills.unwrap_or_else(|error| panic!("{}: {error}", page.display())).is_empty());
}

#[test]
fn toml_skills_load() {
    let mut loaded = 0;
    for Snippet { page, language, body } in snippets() {
        // Manifests and scenes are TOML too, but have no shape or motion right under a name.
        let mut lines = body.lines().take_while(|line| !line.starts_with("[["));
        let first_table = body.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
        let has_skill = first_table.is_some_and(|line| line.starts_with('['))
            && lines.any(|line| line.starts_with("shape =") || line.starts_with("motion ="));
        // The cookbook's snippets extend each other, and are loaded as one file by its own tests.
        if language == "toml" && has_skill && !page.ends_with("cookbook.md") {
            load(SkillFile::toml(body.as_bytes()), &page);
            loaded += 1;
        }
    }
    assert!(loaded > 0);
}

/// A table's block names its file, as in `csv crowd`. A page's tables are replayed together.
#[test]
fn tables_replay_without_a_warning() {
    let (snippets, mut replayed) = (snippets(), 0);
    for page in snippets.chunk_by(|a, b| a.page == b.page) {
        let tables = page.iter().filter_map(|s| Some((s.language.strip_prefix("csv ")?, &s.body)));
        if tables.clone().next().is_some() {
            let run =
                tables.fold(Run::new(), |run, (file, body)| run.file(&format!("{file}.csv"), body));
            assert_eq!(run.warnings(), "", "{}", page[0].page.display());
            assert!(!run.rows().is_empty());
            replayed += 1;
        }
    }
    assert!(replayed > 0);
}

const MADE_FILES: [&str; 5] = ["--out", "--save", "--resume", "--record", "--recording"];

/// A `text` block right after a command holds lines of its output, or `…` for those left out.
#[test]
fn commands_run_from_the_root() {
    let (snippets, outputs, mut ran) = (snippets(), tempfile::tempdir().unwrap(), 0);
    for (index, Snippet { page, language, body }) in snippets.iter().enumerate() {
        let script = if language == "sh" { body.replace("\\\n", " ") } else { String::new() };
        let (mut folder, mut printed) = (root(), None);
        for line in script.lines() {
            folder.extend(line.strip_prefix("cd ").filter(|to| root().join(to).is_dir()));
            if let Some((_, file)) =
                line.split_once(" -- ").filter(|_| line.contains("--example siege"))
            {
                fs::write(outputs.path().join(file), siege_recording()).unwrap();
            }
            let Some(mut args) = arguments(line) else { continue };
            let is_made = |arg: &String| MADE_FILES.contains(&arg.as_str());
            for flag in (0..args.len()).filter(|&flag| is_made(&args[flag])).collect::<Vec<_>>() {
                let name = Path::new(&args[flag + 1]).file_name().unwrap();
                args[flag + 1] = outputs.path().join(name).to_str().unwrap().to_owned();
            }
            let output = hitmask().current_dir(&folder).args(&args).output().unwrap();
            let complaint = text(&output.stderr);
            assert!(output.status.success(), "{}: {args:?}: {complaint}", page.display());
            printed = (args[0] == "run").then(|| text(&output.stdout));
            ran += 1;
        }
        let shown =
            snippets.get(index + 1).filter(|next| next.page == *page && next.language == "text");
        if let (Some(printed), Some(shown)) = (printed, shown) {
            for line in shown.body.lines().filter(|line| !["…", "..."].contains(&line.trim())) {
                assert!(
                    printed.lines().any(|own| own == line),
                    "{}: no {line:?} in\n{printed}",
                    page.display()
                );
            }
        }
    }
    assert!(ran > 0);
}

/// What the example writes, which is built in here so that no test has to call cargo.
fn siege_recording() -> Vec<u8> {
    let content = siege::Content::load().unwrap();
    let mut siege = siege::Siege::new(&content).unwrap();
    while siege.zone.now() < Duration::from_secs(60) {
        siege.tick().unwrap();
    }
    siege.zone.recording().unwrap().to_bytes(b"")
}

/// The arguments of a line that calls the command, up to any pipe, redirection or comment. `plan`
/// is left out: it measures, which takes long and may miss its budget.
fn arguments(line: &str) -> Option<Vec<String>> {
    let words: Vec<_> =
        line.split_whitespace().take_while(|w| !w.starts_with(['|', '>', '#'])).collect();
    let args = match words.as_slice() {
        ["hitmask", args @ ..] => args,
        ["cargo", "run", rest @ ..]
            if rest.contains(&"hitmask-cli") || !rest.contains(&"--example") =>
        {
            &rest[rest.iter().position(|&word| word == "--")? + 1..]
        }
        _ => return None,
    };
    let is_checked = ["run", "draw", "backends", "completions"].contains(args.first()?)
        || args.starts_with(&["playground", "--recording"]);
    is_checked.then(|| args.iter().map(|&arg| arg.to_owned()).collect())
}
