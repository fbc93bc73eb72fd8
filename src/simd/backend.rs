//! Run-time choice of instruction set, and dispatch to it.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, Level};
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
    /// The same kernels in plain Rust, one lane after another.
    Scalar,
    /// Separate, plain `f64` code that uses no index: slow, and there to check the others.
    Reference,
}

impl Backend {
    /// The back ends that this CPU can run, the default first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Wide, Self::Scalar, Self::Reference]
            .into_iter()
            .filter(|&backend| Cpu::new(backend).is_some())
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

/// A back end that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Wide,
    Scalar,
    Reference,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new(Backend::Avx512).or_else(|| Self::new(Backend::Avx2)).unwrap_or(Self::Wide)
    }
}

impl Cpu {
    pub fn new(backend: Backend) -> Option<Self> {
        match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => Level::new().as_avx2().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Avx512 | Backend::Avx2 => None,
            Backend::Wide => Some(Self::Wide),
            Backend::Scalar => Some(Self::Scalar),
            Backend::Reference => Some(Self::Reference),
        }
    }

    pub fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            Self::Wide => Backend::Wide,
            Self::Scalar => Backend::Scalar,
            Self::Reference => Backend::Reference,
        }
    }

    #[inline]
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Reference)
    }
}

/// Evaluates `$body` with `$lanes` bound to a [`Lanes8`](super::Lanes8) of the back end.
///
/// Everything that the body calls with vectors must be `#[inline(always)]`, closures too: only
/// inlined code is compiled with the chosen instructions.
macro_rules! with_lanes {
    ($cpu:expr, |$lanes:ident| $body:expr) => {{
        use $crate::simd::{self, Cpu};
        match $cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(cpu) => simd::x86::with_eight(
                cpu,
                #[inline(always)]
                |$lanes| $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(cpu) => simd::x86::with_eight(
                cpu,
                #[inline(always)]
                |$lanes| $body,
            ),
            Cpu::Wide => simd::out_of_line(
                #[inline(always)]
                |$lanes: wide::f32x8| $body,
            ),
            Cpu::Scalar | Cpu::Reference => simd::out_of_line(
                #[inline(always)]
                |$lanes: simd::Scalar| $body,
            ),
        }
    }};
}
pub(crate) use with_lanes;

/// Runs a fallback back end out of line, so that its large body does not bloat the caller or the
/// caller's stack frame.
#[inline(never)]
pub(crate) fn out_of_line<V: Default, T>(work: impl FnOnce(V) -> T) -> T {
    work(V::default())
}
