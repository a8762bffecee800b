//! Compiles the rating loop for each width of vector register, and picks one at run time.

use super::pool::{Block, Lanes};
use super::rating::{Rater, Ratings};

/// One compilation of [`Rater::rate_block`] that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel(unsafe fn(&Rater, &Block, &mut [Lanes]) -> Ratings);

impl Kernel {
    /// Uses only what every processor of the target has, such as SSE2 or NEON.
    pub const PORTABLE: Self = Self(|rater, block, scratch| rater.rate_block(block, scratch));

    pub fn widest() -> Self {
        Self::accelerated().next().unwrap_or(Self::PORTABLE)
    }

    /// The kernels beyond the portable one that this processor can run, widest first.
    #[cfg(target_arch = "x86_64")]
    pub fn accelerated() -> impl Iterator<Item = Self> {
        #[target_feature(enable = "avx512bw")]
        fn avx512(rater: &Rater, block: &Block, scratch: &mut [Lanes]) -> Ratings {
            rater.rate_block(block, scratch)
        }
        #[target_feature(enable = "avx2")]
        fn avx2(rater: &Rater, block: &Block, scratch: &mut [Lanes]) -> Ratings {
            rater.rate_block(block, scratch)
        }
        let avx512 = is_x86_feature_detected!("avx512bw").then_some(Self(avx512));
        avx512.into_iter().chain(is_x86_feature_detected!("avx2").then_some(Self(avx2)))
    }

    /// Other processors have only the portable kernel.
    #[cfg(not(target_arch = "x86_64"))]
    pub fn accelerated() -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    #[allow(unsafe_code)]
    pub fn run(self, rater: &Rater, block: &Block, scratch: &mut [Lanes]) -> Ratings {
        // SAFETY: each function is safe code that needs only its `target_feature`, and this module
        // puts one in a `Kernel` only after detecting that feature.
        unsafe { (self.0)(rater, block, scratch) }
    }
}
