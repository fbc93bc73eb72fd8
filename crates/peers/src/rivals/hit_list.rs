//! Who was hit in a tick, by the bodies' numbers.

#[derive(Default)]
pub struct HitList {
    /// The casts' hits, cast after cast, and then room for more.
    pub bodies: Vec<u32>,
    /// Where each cast's hits begin, and where the last one's end.
    pub boundaries: Vec<usize>,
    /// A gun, and the body that its shot has hit.
    pub of_shots: Vec<(u32, u32)>,
}

impl HitList {
    #[inline]
    pub fn clear(&mut self) {
        self.boundaries.clear();
        self.boundaries.push(0);
        self.of_shots.clear();
    }

    #[inline(always)]
    pub fn reserve(&mut self, needed: usize) {
        if self.bodies.len() <= needed {
            self.bodies.resize(2 * needed, 0);
        }
    }

    /// Visits each cast's number and hits. Guns are numbered after the casts.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, &[u32])) {
        for (cast, span) in self.boundaries.windows(2).enumerate() {
            visit(cast, &self.bodies[span[0]..span[1]]);
        }
        for &(gun, body) in &self.of_shots {
            visit(self.boundaries.len() - 1 + gun as usize, &[body]);
        }
    }

    /// As `Engine::report`.
    pub fn report(&self, ids: &[u64], hit: &mut dyn FnMut(usize, u64)) {
        self.for_each(|cast, bodies| bodies.iter().for_each(|&body| hit(cast, ids[body as usize])));
    }
}
