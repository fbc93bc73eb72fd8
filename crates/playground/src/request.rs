//! The page's requests and the answers to them, as JSON.

use crate::edit::{Edit, SceneItem};
use crate::export::{Export, export};
use crate::import::{import, kind_of};
use crate::picture::{Picture, View};
use crate::scene::Scene;
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use hitmask_replay::Warnings;
use hitmask_replay::input::{Plane, ReadOptions, Source};
use hitmask_tables::escape;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    scene: Scene,
    edit: Option<Edit>,
    upload: Option<Upload>,
    #[serde(default)]
    view: View,
    #[serde(default)]
    wants_files: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Upload {
    /// Each file's name, and its bytes in Base64.
    files: Vec<(String, String)>,
    /// Which axes are the ground, if the user has said.
    is_xz: Option<bool>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Shown { scene: Box<Scene>, picture: Box<Picture>, added: Option<SceneItem>, notes: Vec<String> },
    Files(Export),
    Refused { mistake: String },
}

pub fn answer(request: &[u8]) -> String {
    let request = serde_json::from_slice(request).context("that is not a scene of the playground");
    let answer = request.and_then(serve);
    let answer = answer.unwrap_or_else(|error| Answer::Refused { mistake: format!("{error:#}") });
    serde_json::to_string(&answer).expect("an answer has only text and numbers as keys")
}

fn serve(Request { mut scene, edit, upload, mut view, wants_files }: Request) -> Result<Answer> {
    if wants_files {
        return export(&scene).map(Answer::Files);
    }
    let mut added = None;
    let mut notes = Warnings::default();
    if let Some(edit) = edit {
        (scene, added) = edit.apply(scene)?;
    }
    if let Some(upload) = upload {
        scene = import_upload(scene, upload, &mut notes)?;
    }
    if let Some(SceneItem::Caster { row }) = added {
        view.cast = row;
    }
    view.selection = added.clone().or(view.selection);
    let picture = Box::new(Picture::new(&scene, &view)?);
    Ok(Answer::Shown { scene: Box::new(scene), picture, added, notes: notes.lines().to_vec() })
}

fn import_upload(scene: Scene, upload: Upload, notes: &mut Warnings) -> Result<Scene> {
    let mut files = Vec::new();
    for (name, bytes) in upload.files {
        let source = Source::new(&escape(&name), BASE64_STANDARD.decode(bytes)?);
        files.push((kind_of(&source), source));
    }
    let plane = upload.is_xz.map(|is_xz| if is_xz { Plane::Xz } else { Plane::Xy });
    let mut options = ReadOptions { plane, ..scene.setup.read_options()? };
    options.dialect.has_no_other_comments = false;
    import(scene, &files, &options, notes)
}
