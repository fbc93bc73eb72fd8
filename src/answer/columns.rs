//! Scanning columns that the caller owns.

use crate::geometry::kernels::{AnyKernel, Kernel, with_kernel};
use crate::geometry::plane::difference;
use crate::geometry::{Frame, Placement};
use crate::simd::{Cpu, Flags, Lanes, with_lanes};
use crate::{Backend, Error, Mask, Pose, Shape, error, reference};

/// Rows per word of the mask.
const WORD: usize = 64;

/// A view of bodies in your own columns of `f32`. It is checked once, when it is made, and copies
/// nothing.
///
/// It has no index and no filters: every scan tests every row. For many casts on one crowd, a
/// [`Crowd`](crate::Crowd) is far quicker. Columns that start on a multiple of 64 bytes are
/// scanned up to a fifth faster.
///
/// ```
/// use hitmask::{Columns, Mask, Shape};
///
/// let (x, y, radius) = ([0.0, 6.0, 9.0], [1.0, 0.0, 0.0], [0.5, 1.0, 1.0]);
/// let mut mask = Mask::new();
/// Columns::new(&x, &y, &radius)?.mask(&Shape::circle(5.0)?, [0.0, 0.0], &mut mask)?;
/// assert!(mask.iter().eq([0, 1]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    x: &'a [f32],
    y: &'a [f32],
    radius: Option<&'a [f32]>,
    cpu: Cpu,
}

impl<'a> Columns<'a> {
    /// Discs with these centres and radii.
    ///
    /// # Errors
    /// [`Error::UnequalLengths`], or [`Error::Value`] for a number that is NaN or out of range.
    pub fn new(x: &'a [f32], y: &'a [f32], radius: &'a [f32]) -> Result<Self, Error> {
        error::same_length("radius", radius.len(), x.len())?;
        check_column("radius", radius, error::size)?;
        Ok(Self { radius: Some(radius), ..Self::points(x, y)? })
    }

    /// Points, which is also how to hit by centres.
    ///
    /// # Errors
    /// Those of [`new`](Self::new).
    pub fn points(x: &'a [f32], y: &'a [f32]) -> Result<Self, Error> {
        error::same_length("y", y.len(), x.len())?;
        check_column("x", x, error::coordinate)?;
        check_column("y", y, error::coordinate)?;
        Ok(Self { x, y, radius: None, cpu: Cpu::default() })
    }

    /// The same view on another back end than the fastest.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if this CPU cannot run it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, Error> {
        Ok(Self { cpu: Cpu::new(backend).ok_or(Error::Unsupported(backend))?, ..self })
    }

    /// Sets bit `i` of `mask` if the shape at `pose` hits row `i`, and unsets all others.
    ///
    /// # Errors
    /// Those of [`Shape::at`].
    pub fn mask(&self, shape: &Shape, pose: impl Into<Pose>, mask: &mut Mask) -> Result<(), Error> {
        let placement = pose.into().check(shape.needs_aim())?;
        self.fill(shape, &placement, 0, mask.fill_dense(self.x.len()));
        Ok(())
    }

    /// [`mask`](Self::mask), split among the threads of the current `rayon` pool if there are
    /// enough rows to pay for that. The bits are the same.
    ///
    /// # Errors
    /// Those of [`Shape::at`].
    #[cfg(feature = "rayon")]
    pub fn par_mask(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        mask: &mut Mask,
    ) -> Result<(), Error> {
        let placement = pose.into().check(shape.needs_aim())?;
        let words = mask.fill_dense(self.x.len());
        split_words(words, |first, words| self.fill(shape, &placement, first, words));
        Ok(())
    }

    fn fill(&self, shape: &Shape, placement: &Placement, first_word: usize, words: &mut [u64]) {
        let rows = first_word * WORD..self.x.len().min((first_word + words.len()) * WORD);
        let (x, y) = (&self.x[rows.clone()], &self.y[rows.clone()]);
        let radius = self.radius.map(|radius| &radius[rows]);
        if self.cpu.is_reference() {
            words.fill(0);
            for row in 0..x.len() {
                let radius = radius.map_or(0.0, |radius| radius[row]);
                let hit = reference::hits(
                    shape,
                    placement,
                    difference([x[row], y[row]], placement.position()),
                    radius,
                );
                words[row / WORD] |= u64::from(hit) << (row % WORD);
            }
        } else {
            let kernel = shape.kernel(placement);
            let frame = placement.frame;
            let scan = Scan { kernel, frame, x, y, radius, words };
            #[cfg(target_arch = "x86_64")]
            if let Cpu::Avx512(cpu) = self.cpu {
                return crate::simd::x86::with_sixteen(
                    cpu,
                    #[inline(always)]
                    |lanes| scan.run(lanes),
                );
            }
            with_lanes!(self.cpu, |lanes| scan.run(lanes));
        }
    }
}

fn check_column(
    name: &'static str,
    column: &[f32],
    check: impl Fn(&'static str, f32) -> Result<f32, Error>,
) -> Result<(), Error> {
    // Without an early exit, the pass over good values is vectorised.
    if column.iter().fold(true, |good, &value| good & check(name, value).is_ok()) {
        return Ok(());
    }
    column.iter().try_for_each(|&value| check(name, value).map(drop))
}

/// Calls `fill` with ranges of `words`, each with the index of its first word. Threads share a long
/// scan, which makes the scene `scan_large` 1.6 times as fast on two cores.
#[cfg(feature = "rayon")]
fn split_words(words: &mut [u64], fill: impl Fn(usize, &mut [u64]) + Sync) {
    /// Scanning this many words takes about as long as waking a thread.
    const MIN_WORDS: usize = 1024;
    const STEP: usize = MIN_WORDS / 4;

    // Check this before calling rayon, since any call starts its threads.
    if words.len() < 2 * MIN_WORDS {
        return fill(0, words);
    }
    let threads = rayon::current_num_threads().min(words.len() / MIN_WORDS);
    let ranges = std::sync::Mutex::new(words.chunks_mut(STEP).enumerate());
    let work = || {
        while let Some((i, words)) = ranges.lock().ok().and_then(|mut ranges| ranges.next()) {
            fill(i * STEP, words);
        }
    };
    // The calling thread works too, so a helper that wakes late costs only its own share.
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}

struct Scan<'a> {
    kernel: AnyKernel<'a>,
    frame: Frame,
    x: &'a [f32],
    y: &'a [f32],
    radius: Option<&'a [f32]>,
    words: &'a mut [u64],
}

impl Scan<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        with_kernel!(self.kernel, |kernel| self.scan(lanes, kernel));
    }

    #[inline(always)]
    fn scan<V: Lanes>(self, lanes: V, kernel: impl Kernel) {
        static ZERO_RADII: [[f32; WORD]; 16] = [[0.0; WORD]; _];
        let Self { frame, x, y, radius, words, .. } = self;
        let whole = x.len() / WORD;
        let rest = x.len() % WORD;
        // The last rows are padded to a whole word, so that the same loop handles them.
        let mut tails = [[[0.0; WORD]]; 3];
        for ([tail], column) in tails.iter_mut().zip([Some(x), Some(y), radius]) {
            if let Some(column) = column {
                tail[..rest].copy_from_slice(&column[whole * WORD..]);
            }
        }
        let mut done = 0;
        while done < words.len() {
            let [x, y, radius] = if done < whole {
                let [x, y] = [x, y].map(|column| &column.as_chunks().0[done..]);
                [x, y, radius.map_or(&ZERO_RADII[..], |column| &column.as_chunks().0[done..])]
            } else {
                tails.each_ref().map(|tail| &tail[..])
            };
            let count = x.len().min(radius.len());
            let [x, y, radius] = [x, y, radius].map(|column| column[..count].as_flattened());
            let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(&mut words[done..done + count]);
            // Store each vector's bits at once: merging them in registers costs more than a circle
            // test.
            let step = V::WIDTH;
            let rows =
                x.chunks_exact(step).zip(y.chunks_exact(step)).zip(radius.chunks_exact(step));
            for (bytes, ((x, y), radius)) in bytes.chunks_exact_mut(step / 8).zip(rows) {
                let centre = [lanes.load(x), lanes.load(y)];
                let bits = kernel.hits(&frame, centre, lanes.load(radius)).bits();
                bytes.copy_from_slice(&bits.to_le_bytes()[..step / 8]);
            }
            done += count;
        }
        words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        if let (Some(last), 1..) = (words.last_mut(), rest) {
            *last &= (1 << rest) - 1;
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    /// Few machines have AVX-512, but any with AVX2 can run its code as pairs of vectors.
    #[test]
    fn sixteen_lanes_give_the_bits_of_one() {
        let Some(avx2) = fearless_simd::Level::new().as_avx2() else { return };
        let wave = |step: f32| (0..333).map(|i| (i as f32 * step).sin() * 9.0).collect::<Vec<_>>();
        let (x, y) = (wave(1.7), wave(0.61));
        let radius: Vec<_> = wave(2.3).iter().map(|value| value.abs() / 9.0).collect();
        let columns = Columns::new(&x, &y, &radius).unwrap().with_backend(Backend::Scalar).unwrap();
        let star = [[8.0, 0.0], [1.0, 2.0], [-3.0, 8.0], [-2.0, 0.0], [0.0, -7.0]];
        let others = Shape::union([Shape::polygon(star).unwrap(), Shape::ring(7.0, 8.0).unwrap()]);
        for shape in [Shape::circle(6.0), Shape::sector(8.0, 200.0), Shape::rect(8.0, 5.0), others]
        {
            let shape = shape.unwrap();
            let pose = Pose::new([1.0, -1.0]).facing_deg(33.0);
            let mut mask = Mask::new();
            let mut words = [0; 6];
            columns.mask(&shape, pose, &mut mask).unwrap();
            let placement = pose.check(false).unwrap();
            let kernel = shape.kernel(&placement);
            let frame = placement.frame;
            let scan =
                Scan { kernel, frame, x: &x, y: &y, radius: Some(&radius), words: &mut words };
            crate::simd::x86::with_sixteen(avx2, |lanes| scan.run(lanes));
            assert!(!mask.is_empty());
            assert_eq!(mask.words(), words);
        }
    }
}
