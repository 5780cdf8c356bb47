//! The instruction sets that hot loops are compiled for, and the choice among them at run time.

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

/// It names the widest instruction set that simulations may use.
const VARIABLE: &str = "MAZZO_SIMD";

/// An instruction set, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    /// No lanes: one game at a time.
    Scalar,
    /// The 128-bit vectors that every x86-64 and 64-bit Arm processor has.
    Base,
    /// The 256-bit vectors of x86-64-v3.
    Avx2,
    /// The 512-bit vectors of x86-64-v4.
    Avx512,
}

impl Simd {
    const ALL: [Simd; 4] = [Simd::Scalar, Simd::Base, Simd::Avx2, Simd::Avx512];

    /// Its name in the environment variable and on the speed line.
    pub fn name(self) -> &'static str {
        match self {
            Simd::Scalar => "scalar",
            Simd::Base if cfg!(target_arch = "aarch64") => "neon",
            Simd::Base => "sse2",
            Simd::Avx2 => "avx2",
            Simd::Avx512 => "avx512",
        }
    }

    /// Those that this processor has.
    pub fn available() -> impl Iterator<Item = Simd> {
        Simd::ALL.into_iter().filter(|simd| match simd {
            Simd::Scalar => true,
            Simd::Base => cfg!(any(target_arch = "x86_64", target_arch = "aarch64")),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => V3::is_available(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => V4::is_available(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        })
    }

    /// The widest that the processor has and the environment allows.
    pub fn chosen() -> Result<Simd, String> {
        static CHOSEN: LazyLock<Result<Simd, String>> =
            LazyLock::new(|| Simd::at_most(&std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy()));
        CHOSEN.clone()
    }

    /// The same, for work that cannot report a mistake in the environment.
    pub(crate) fn widest() -> Simd {
        Simd::chosen().unwrap_or(Simd::Base)
    }

    fn at_most(name: &str) -> Result<Simd, String> {
        let widest = match Simd::ALL.into_iter().find(|simd| simd.name().eq_ignore_ascii_case(name.trim())) {
            Some(simd) => simd,
            None if name.trim().is_empty() => Simd::Avx512,
            None => {
                return Err(format!(
                    "{VARIABLE} must be one of {}, not {name:.40?}",
                    Simd::ALL.map(Simd::name).join(", ")
                ));
            }
        };
        Ok(Simd::available().filter(|&simd| simd <= widest).max().unwrap_or(Simd::Scalar))
    }

    /// Runs `work` as compiled for this instruction set, if the processor has it. That reaches only code which is inlined into it, so the closure
    /// and all that it calls must be `#[inline(always)]`.
    ///
    /// Each piece of work stays a function of its own. Inlined together, steps that are not due would be hoisted out of
    /// their branches and computed all the same.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 if let Some(avx512) = V4::try_new() => avx512.vectorize(
                #[inline(always)]
                || on_aligned_stack(work),
            ),
            _ => self.run_narrow(work),
        }
    }

    /// As [`run`](Simd::run), for work that gains nothing beyond AVX2.
    #[inline(never)]
    pub(crate) fn run_narrow<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 | Simd::Avx512 if let Some(avx2) = V3::try_new() => avx2.vectorize(
                #[inline(always)]
                || on_aligned_stack(work),
            ),
            _ => work(),
        }
    }
}

/// Without an aligned variable in its frame, a function spills vectors across cache lines and pages. Then its speed depends on
/// how deep the stack happens to be.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn on_aligned_stack<T>(work: impl FnOnce() -> T) -> T {
    #[repr(align(64))]
    struct Aligned(#[allow(dead_code, reason = "only its place matters")] u8);
    std::hint::black_box(&mut std::mem::MaybeUninit::<Aligned>::uninit());
    work()
}
