//! The page's requests and the answers to them, as JSON.

use crate::edit::{Edit, SceneItem};
use crate::export::{Export, export};
use crate::file::{KINDS, SceneFile};
use crate::flags::{FLAGS, Flags};
use crate::groups::MissingColumns;
use crate::import::{Import, import};
use crate::kinds::kind_of;
use crate::linked::linked_kind;
use crate::picture::{Picture, View};
use crate::recorded::scene_of_recording;
use crate::scene::Scene;
use anyhow::{Context, Result};
use hitmask::Backend;
use hitmask_replay::Warnings;
use hitmask_replay::input::{Excerpt, FileKind, Inputs, Source, is_recording};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeSet;

thread_local! {
    /// The mesh of the last request. It is large and never edited, so the page sends it once.
    static LAST_MESH: RefCell<Option<SceneFile>> = const { RefCell::new(None) };
}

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
    /// Whether the scene's mesh is that of the last request, and left out here and in the answer.
    #[serde(default)]
    omits_mesh: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Upload {
    files: Vec<SceneFile>,
    /// For each file, the kind that the user has chosen, if any.
    #[serde(default)]
    kinds: Vec<Option<String>>,
    flags: Option<Flags>,
    #[serde(default)]
    adds_columns: bool,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Answer {
    Shown { scene: Box<Scene>, picture: Box<Picture>, added: Option<SceneItem>, notes: Vec<String> },
    Files(Export),
    Refused { mistake: String, missing_columns: BTreeSet<String> },
}

#[derive(Serialize)]
struct Response {
    #[serde(flatten)]
    answer: Answer,
    /// What each uploaded file was taken for. `None` where that is in doubt.
    kinds: Vec<Option<&'static str>>,
}

/// What a page is written with: its scene, and the flags and the kinds of file that it offers.
pub fn opening(scene: &Scene) -> String {
    serde_json::json!({ "scene": scene, "flags": FLAGS, "kinds": KINDS.map(FileKind::name) })
        .to_string()
}

pub fn answer(request: &[u8]) -> String {
    let request = serde_json::from_slice(request).context("that is not a scene of the playground");
    let mut kinds = Vec::new();
    let answer = request.and_then(|request| serve(request, &mut kinds)).unwrap_or_else(|error| {
        let mistake = format!("{error:#}");
        let missing_columns = error.downcast::<MissingColumns>().unwrap_or_default().names;
        Answer::Refused { mistake, missing_columns }
    });
    serde_json::to_string(&Response { answer, kinds })
        .expect("an answer has only text and numbers as keys")
}

fn serve(request: Request, taken_for: &mut Vec<Option<&'static str>>) -> Result<Answer> {
    let Request { mut scene, edit, mut upload, mut view, wants_files, omits_mesh } = request;
    if omits_mesh {
        let mesh = LAST_MESH.with_borrow(Clone::clone).context("the mesh was not sent")?;
        scene.put(FileKind::Mesh, mesh);
    } else {
        LAST_MESH.set(scene.file(FileKind::Mesh).cloned());
    }
    if wants_files {
        return export(scene).map(Answer::Files);
    }
    let mut added = None;
    let mut notes = Warnings::default();
    if let Some(edit) = edit {
        (scene, added) = edit.apply(scene)?;
    }
    let is_recorded = |file: &SceneFile| is_recording(&file.bytes);
    if let Some(Upload { files, .. }) = upload.take_if(|it| it.files.iter().any(is_recorded)) {
        taken_for
            .extend(files.iter().map(|it| is_recorded(it).then_some(FileKind::Recording.name())));
        scene = open_recording(files, &mut notes)?;
    }
    if let Some(upload) = upload {
        let kinds = upload.kinds_in(&scene);
        let files = upload.files.iter().zip(&kinds);
        taken_for.extend(
            files.map(|(file, kind)| linked_kind(&file.bytes).or(kind.map(FileKind::name))),
        );
        scene = import(scene, upload.into_import(&kinds)?, &mut notes)?;
    }
    if let Some(SceneItem::Caster { row }) = added {
        view.cast = row;
    }
    view.selection = added.clone().or(view.selection);
    let picture = Box::new(Picture::new(&scene, &view)?);
    if omits_mesh {
        scene.take(FileKind::Mesh);
    }
    Ok(Answer::Shown { scene: Box::new(scene), picture, added, notes: notes.lines().to_vec() })
}

fn open_recording(files: Vec<SceneFile>, notes: &mut Warnings) -> Result<Scene> {
    let [file] =
        <[_; 1]>::try_from(files).ok().context("a recording holds a whole scene; drop it alone")?;
    let source = Source::new(&file.label(), file.bytes);
    let inputs = Inputs::load_recording(source, &Excerpt::default(), Backend::default(), notes)?;
    scene_of_recording(&inputs, notes)
}

impl Upload {
    fn kinds_in(&self, scene: &Scene) -> Vec<Option<FileKind>> {
        // The import refuses flags that have a mistake.
        let options = self.flags.as_ref().unwrap_or(&scene.flags).options().unwrap_or_default();
        let kind = |(place, file)| {
            let chosen = self.kinds.get(place).and_then(Option::as_deref);
            let chosen = KINDS.into_iter().find(|kind| Some(kind.name()) == chosen);
            chosen.or_else(|| kind_of(file, &options.read))
        };
        self.files.iter().enumerate().map(kind).collect()
    }

    fn into_import(self, kinds: &[Option<FileKind>]) -> Result<Import> {
        let (linked, files): (Vec<_>, Vec<_>) =
            kinds.iter().zip(self.files).partition(|(_, file)| linked_kind(&file.bytes).is_some());
        let linked = linked.into_iter().map(|(_, file)| file).collect();
        let files = files.into_iter().map(|(kind, file)| {
            let doubt =
                || format!("{}: it is not clear what this file is; say which", file.label());
            Ok((kind.with_context(doubt)?, file))
        });
        let files = files.collect::<Result<_>>()?;
        Ok(Import { files, linked, flags: self.flags, adds_columns: self.adds_columns })
    }
}
