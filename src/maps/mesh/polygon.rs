//! Splits a face into triangles.

use earcut::Earcut;

/// Keeps its buffers from face to face.
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    flat: Vec<[f64; 2]>,
    indices: Vec<u32>,
}

impl Triangulator {
    pub fn new() -> Self {
        Self { earcut: Earcut::new(), flat: Vec::new(), indices: Vec::new() }
    }

    /// `face` has at least three corners.
    pub fn split(&mut self, face: &[[f32; 3]], triangles: &mut Vec<[[f32; 3]; 3]>) {
        if face.len() == 3 || self.flatten_and_test_fan(face) {
            // A face that is not flat depends on its diagonals, and other tools draw this fan.
            triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
            return;
        }
        self.earcut.earcut(self.flat.iter().copied(), &[], &mut self.indices);
        let ears = self.indices.as_chunks::<3>().0.iter();
        triangles.extend(ears.map(|ear| ear.map(|corner| face[corner as usize])));
    }

    /// Projects the face along the axis that it faces most. Returns whether the fan from its first
    /// corner covers just the face, which is so if none of those triangles is turned over.
    fn flatten_and_test_fan(&mut self, face: &[[f32; 3]]) -> bool {
        let project = |corner: &[f32; 3], axes: [usize; 2]| {
            axes.map(|axis| f64::from(corner[axis]) - f64::from(face[0][axis]))
        };
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let areas = [[1, 2], [2, 0], [0, 1]].map(|axes| {
            let fan = face.windows(2).map(|it| cross(project(&it[0], axes), project(&it[1], axes)));
            (fan.sum::<f64>(), axes)
        });
        let larger = |a: (f64, [usize; 2]), b: (f64, _)| if b.0.abs() > a.0.abs() { b } else { a };
        let (area, axes) = areas.into_iter().fold(areas[0], larger);
        self.flat.clear();
        self.flat.extend(face.iter().map(|corner| project(corner, axes)));
        self.flat.windows(2).all(|pair| cross(pair[0], pair[1]) * area >= 0.0)
    }
}
