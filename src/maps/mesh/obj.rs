//! Wavefront `.obj`, through `tobj`.
//!
//! `tobj` takes polylines for faces, forgets an object's name at its first group, and refuses a file
//! for its colours or texture coordinates. So it is given only the positions and the faces.

use super::faces::{Faces, check_count};
use super::polygon::Triangulator;
use crate::Mistake;
use crate::maps::limits::{FACE_CORNERS, check_coordinate};
use std::fmt::Write;
use std::str::SplitWhitespace;

/// `tobj` holds about 100 bytes for each face of a model until the model ends.
const FACES_PER_MODEL: usize = 4_096;

pub(super) fn read(bytes: &[u8]) -> Result<Faces, Mistake> {
    // Comments and the names of materials come in any encoding, so malformed bytes are no error.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\0') {
        return Err(Mistake::new("the file is neither the text of an .obj nor a .glb"));
    }
    let mut geometry = Geometry::default();
    let mut continued = String::new();
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (line, number) in lines.chain([""]).zip(1..) {
        let line = without_comment(line.trim_start_matches('\u{FEFF}'));
        let line = line.trim_end_matches('\u{1A}').trim_end();
        // A path may end with a backslash too, so only geometry goes on in the next line.
        let can_continue = || !continued.is_empty() || line.trim_start().starts_with(['v', 'f']);
        let outcome = match line.strip_suffix('\\').filter(|_| can_continue()) {
            Some(start) => {
                continued.extend([start, " "]);
                Ok(())
            }
            None if continued.is_empty() => geometry.add(line),
            None => geometry.add(&(std::mem::take(&mut continued) + line)),
        };
        outcome.map_err(|mistake| mistake.at_line(number))?;
    }
    geometry.into_faces()
}

/// A `#` within a word is part of a name, as in `Material#25`.
fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| &line[..at]);
    marks.find(|start| start.is_empty() || start.ends_with([' ', '\t'])).unwrap_or(line)
}

/// The checked statements that `tobj` is given. Each model is named by the index of its group.
#[derive(Default)]
struct Geometry {
    text: String,
    faces: Faces,
    object: Option<usize>,
    group: Option<usize>,
    vertices: usize,
    triangles: usize,
    faces_in_model: usize,
}

impl Geometry {
    fn add(&mut self, statement: &str) -> Result<(), Mistake> {
        let mut words = statement.split_whitespace();
        let name = || statement.trim()[1..].trim();
        match words.next() {
            Some("v") => return self.add_vertex(words),
            Some("f") => return self.add_face(words),
            Some("o") => {
                self.object = Some(self.faces.add_group(name(), None));
                self.start_model(self.object);
            }
            Some("g") => {
                // The format has a group for each word, but some editors write names with spaces.
                let mut group = self.faces.add_group(name(), self.object);
                for word in words.filter(|&word| word.len() < name().len()) {
                    group = self.faces.add_group(word, Some(group));
                }
                self.start_model(Some(group));
            }
            Some("surf") => {
                return Err(Mistake::new("a free-form surface cannot be read")
                    .with_remedy("export it as polygons"));
            }
            _ => {}
        }
        Ok(())
    }

    fn start_model(&mut self, group: Option<usize>) {
        self.group = group;
        self.faces_in_model = 0;
        let name = group.map(|group| group.to_string()).unwrap_or_default();
        writeln!(self.text, "g {name}").expect("a string takes any text");
    }

    fn add_vertex(&mut self, mut words: SplitWhitespace) -> Result<(), Mistake> {
        self.text.push('v');
        for _ in 0..3 {
            let word =
                words.next().ok_or_else(|| cut_short("a vertex has fewer than 3 numbers"))?;
            let value = word.parse().map_err(|_| Mistake::new("is not a number").with_value(word));
            check_coordinate(value?)?;
            self.text.extend([" ", word]);
        }
        self.text.push('\n');
        self.vertices += 1;
        Ok(())
    }

    fn add_face(&mut self, words: SplitWhitespace) -> Result<(), Mistake> {
        if self.faces_in_model == FACES_PER_MODEL {
            self.start_model(self.group);
        }
        self.faces_in_model += 1;
        self.text.push('f');
        let mut corners = 0;
        for word in words {
            let index = word.split_once('/').map_or(word, |(position, _)| position);
            let is_known = |index: isize| (1..=self.vertices).contains(&index.unsigned_abs());
            if !index.parse().is_ok_and(is_known) {
                let cause =
                    format!("is not the index of any of the {} vertices above", self.vertices);
                return Err(Mistake::new(cause).with_value(index));
            }
            self.text.extend([" ", index]);
            corners += 1;
        }
        self.text.push('\n');
        if corners < 3 {
            return Err(cut_short("a face has fewer than 3 corners"));
        }
        if corners > FACE_CORNERS {
            let cause = format!("a face has more than the limit of {FACE_CORNERS} corners");
            return Err(Mistake::new(cause).with_remedy("export it as triangles"));
        }
        self.triangles += corners - 2;
        check_count(self.triangles)
    }

    fn into_faces(self) -> Result<Faces, Mistake> {
        let Self { text, mut faces, triangles, .. } = self;
        let no_materials = |_: &_| Ok(Default::default());
        let (models, _) =
            tobj::load_obj_buf(&mut text.as_bytes(), &Default::default(), no_materials)
                .map_err(|error| Mistake::new(error.to_string()))?;
        drop(text);
        faces.corners.reserve_exact(triangles);
        let mut triangulator = Triangulator::new();
        let mut face = Vec::new();
        for tobj::Model { mesh, name } in models {
            faces.start_run(name.parse().ok());
            let positions = mesh.positions.as_chunks::<3>().0;
            let mut corners = mesh.indices.iter().map(|&index| positions[index as usize]);
            // A model of triangles alone lists no sizes.
            let mut sizes = mesh.face_arities.iter();
            while corners.len() > 0 {
                face.clear();
                face.extend(corners.by_ref().take(sizes.next().map_or(3, |&size| size as usize)));
                triangulator.split(&face, &mut faces.corners);
            }
        }
        Ok(faces)
    }
}

fn cut_short(cause: &str) -> Mistake {
    Mistake::new(cause).with_remedy("is the file cut short?")
}
