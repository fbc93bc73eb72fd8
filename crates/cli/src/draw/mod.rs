//! `hitmask draw`: a replay, or a sheet of skills, as a picture or a page.
//!
//! [`timeline`] records what the engine does, and [`svg`] and [`html`] show that.

mod html;
mod svg;

use crate::host::ThreadHost;
use crate::input::{self, InputArgs, NameRegistry, source};
use crate::output::{self, with_warnings};
use anyhow::{Context, Result, bail};
use clap::{ArgGroup, Args, ValueHint, value_parser};
use hitmask_replay::input::Inputs;
use hitmask_replay::timeline::{self, SkillPreview};
use hitmask_tables::{printable, suggestion};
use std::path::{Path, PathBuf};

const WIDTH: u16 = 900;

const EXAMPLES: &str = "\
Examples:
  A page to explore, play, and ask why a body was missed:
    hitmask draw --crowd crowd.csv --skills skills.toml --casts casts.csv --out battle.html
  A picture of two of the casts:
    hitmask draw --crowd crowd.csv --skills skills.toml --casts casts.csv \\
                 --cast 1 --cast 4 --out casts.svg
  What the body 17 cast in the last seconds of a server's recording:
    hitmask draw --recording zone.recording --by 17 --out complaint.html
  A sheet of every skill's shape and sizes:
    hitmask draw --skills skills.toml --out sheet.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("skills", |skills| skills.required_unless_present("recording")))]
#[command(group(ArgGroup::new("replay").args(["casts", "recording"])))]
pub struct DrawArgs {
    /// The file to write: .svg for a picture, .html for a page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Draw only the casts with this label, or row number if they have none; may be repeated
    #[arg(long = "cast", value_name = "LABEL", requires = "replay", allow_negative_numbers = true)]
    labels: Vec<String>,
    /// The width of the picture of a replay, in pixels, from 320 to 8000 [default: 900]
    #[arg(long, value_name = "PIXELS", requires = "replay", value_parser = value_parser!(u16).range(320..=8000))]
    width: Option<u16>,
    #[command(flatten)]
    inputs: InputArgs,
}

enum Format {
    Svg,
    Html,
}

pub fn draw(args: &DrawArgs) -> Result<()> {
    let format = format_of(&args.out)?;
    if matches!(format, Format::Html) && args.width.is_some() {
        bail!("--width is for .svg; a page fills its window");
    }
    source::refuse_overwriting("--out", &args.out, args.inputs.paths())?;
    let settings = args.inputs.replay.settings();
    let recorded = args.inputs.recorded.load(settings.backend, false)?;
    let text = match &args.inputs {
        InputArgs { skills: Some(path), crowd: None, casts: None, moves: None, read, .. }
            if args.inputs.walls.paths().next().is_none() =>
        {
            if let Some(flag) = args.inputs.replay.given() {
                bail!(
                    "{flag} has no effect on a sheet of skills; leave it out, or add --crowd and --casts"
                );
            }
            let skills = input::load_skills(path, read, &mut NameRegistry::default())?;
            input::refuse_unused_columns(read)?;
            let previews = skills.iter().zip(0..).map(|(skill, at)| SkillPreview::new(skill, at));
            let previews = previews.collect::<Result<Vec<_>>>()?;
            match format {
                Format::Svg => svg::sheet(&previews),
                Format::Html => html::sheet(&previews),
            }
        }
        files => {
            let inputs = recorded.map_or_else(|| input::load(files, None), Ok)?;
            let casts = chosen(&inputs, &args.labels)?;
            let host = ThreadHost::new(files.replay.threads);
            let timeline = with_warnings(|warnings| {
                timeline::record(&inputs, &settings, &host, &casts, warnings)
            })?;
            match format {
                Format::Svg => svg::battle(&timeline, args.width.unwrap_or(WIDTH).into()),
                Format::Html => html::battle(&timeline).context("cannot write the page's data")?,
            }
        }
    };
    output::write_file(&args.out, text.as_bytes())
}

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Format::Svg),
        Some("html" | "htm") => Ok(Format::Html),
        _ => bail!("--out {}: the name must end in .svg or .html", path.display()),
    }
}

/// The indexes of the casts with these labels, or of all casts if no label is given.
fn chosen(inputs: &Inputs, labels: &[String]) -> Result<Vec<usize>> {
    let known = || inputs.casts.iter().map(|row| row.label.as_str());
    if let Some(label) = labels.iter().find(|&label| !known().any(|it| it == label)) {
        let remedy = suggestion(label, known().take(10_000)).unwrap_or_else(|| {
            String::from(match inputs.recorded {
                Some(_) => "hitmask run prints the labels, under `cast`",
                None => "a label is a value of the column `cast`, or else a row's number",
            })
        });
        bail!("--cast `{}`: no cast has this label; {remedy}", printable(label));
    }
    let is_chosen = |&cast: &usize| labels.is_empty() || labels.contains(&inputs.casts[cast].label);
    Ok((0..inputs.casts.len()).filter(is_chosen).collect())
}
