//! Which instructions run the kernels, and how work is handed to them.

use super::Lanes;
use super::scalar::One;
use crate::Error;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, Level, Simd, SimdBase, f32x8, f32x16};
use std::fmt;

/// The code that tests bodies. The default is the fastest that this CPU can run.
///
/// All but [`Reference`](Self::Reference) give the same answers, bit for bit.
///
/// ```
/// use hitmask::{Backend, Crowd};
///
/// assert_eq!(Backend::available().next(), Some(Backend::default()));
/// Crowd::new().set_backend(Backend::Scalar)?;
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Sixteen lanes for scans and eight behind the index, on x86-64 from Ice Lake and Zen 4 on.
    Avx512,
    /// Eight lanes on x86-64 with AVX2.
    Avx2,
    /// Eight lanes on any CPU, with the instructions that the build targets.
    Wide,
    /// The same kernels, one body at a time.
    Scalar,
    /// Separate, plain `f64` code that uses no index: slow, and there to check the others.
    Reference,
}

impl Backend {
    /// The back ends that this CPU can run, the default first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Wide, Self::Scalar, Self::Reference]
            .into_iter()
            .filter(|&backend| Cpu::new(backend).is_ok())
    }

    /// The name in lower case, as the command takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Wide => "wide",
            Self::Scalar => "scalar",
            Self::Reference => "reference",
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Cpu::default().backend()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Work written once for any width.
///
/// `run` and all that it calls with vectors must be `#[inline(always)]`: only inlined code is
/// compiled with the chosen instructions.
pub(crate) trait Task {
    type Output;

    fn run<V: Lanes>(self, lanes: V) -> Self::Output;
}

/// A back end that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512, Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Wide,
    Scalar,
    Reference,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new(Backend::Avx512).or_else(|_| Self::new(Backend::Avx2)).unwrap_or(Self::Wide)
    }
}

impl Cpu {
    pub fn new(backend: Backend) -> Result<Self, Error> {
        let cpu = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => {
                let level = Level::new();
                level.as_avx512().zip(level.as_avx2()).map(|(wide, half)| Self::Avx512(wide, half))
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => Level::new().as_avx2().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Avx512 | Backend::Avx2 => None,
            Backend::Wide => Some(Self::Wide),
            Backend::Scalar => Some(Self::Scalar),
            Backend::Reference => Some(Self::Reference),
        };
        cpu.ok_or(Error::Unsupported(backend))
    }

    pub fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(..) => Backend::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            Self::Wide => Backend::Wide,
            Self::Scalar => Backend::Scalar,
            Self::Reference => Backend::Reference,
        }
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::Reference)
    }

    /// Runs `task` on at most [`BLOCK`](super::BLOCK) lanes. The index yields short runs whose
    /// positions are fetched one by one, so more lanes would mostly hold padding.
    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_, avx2) | Self::Avx2(avx2) => avx2.vectorize(
                #[inline(always)]
                || task.run(<f32x8<_> as SimdBase<_>>::splat(avx2, 0.0)),
            ),
            Self::Wide => run_apart(task, wide::f32x8::ZERO),
            Self::Scalar | Self::Reference => run_apart(task, One(0.0)),
        }
    }

    /// Runs `task` on as many lanes as there are: for whole columns.
    #[inline]
    pub fn run_widest<T: Task>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512, _) => run_sixteen(avx512, task),
            _ => self.run(task),
        }
    }
}

/// Keeps the fallbacks' large bodies out of the caller, and so out of its stack frame.
#[inline(never)]
fn run_apart<T: Task>(task: T, lanes: impl Lanes) -> T::Output {
    task.run(lanes)
}

#[cfg(target_arch = "x86_64")]
pub(crate) fn run_sixteen<T: Task>(simd: impl Simd, task: T) -> T::Output {
    simd.vectorize(
        #[inline(always)]
        || task.run(<f32x16<_> as SimdBase<_>>::splat(simd, 0.0)),
    )
}
