//! Removes rows from a table of columns without branching.
//!
//! Compilers do not vectorize this, so it is the one loop that is written out for each
//! instruction set.

use crate::parallel::cpu::{Cpu, InstructionSet};

/// The most rows in a table. More means fewer rounds, but all should stay in the L1 cache.
pub(super) const BATCH: usize = 1024;

/// The columns of a table. The first is the key.
type BatchColumns<'a, const N: usize> = [&'a mut [u32; BATCH]; N];

/// Of the first `rows`, moves those whose key is at most `limit` to the front, and counts them.
#[allow(unsafe_code)]
#[inline(always)]
pub(super) fn compact<const N: usize>(
    columns: BatchColumns<'_, N>,
    rows: usize,
    limit: u32,
    cpu: Cpu,
) -> usize {
    match cpu.instruction_set() {
        InstructionSet::Portable => portable(columns, rows, limit),
        // SAFETY: a `Cpu` has this set only if AVX2 and `popcnt` were detected.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 => unsafe { avx2::compact(columns, rows, limit) },
        // SAFETY: a `Cpu` has this set only if AVX-512 and `popcnt` were detected.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 => unsafe { avx512::compact(columns, rows, limit) },
    }
}

#[inline(always)]
fn portable<const N: usize>(mut columns: BatchColumns<'_, N>, rows: usize, limit: u32) -> usize {
    let mut kept = 0;
    for row in 0..rows.min(BATCH) {
        let keep = columns[0][row] <= limit;
        for column in &mut columns {
            // The `%` changes nothing, but spares a bounds check.
            column[kept % BATCH] = column[row];
        }
        kept += usize::from(keep);
    }
    kept
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::BatchColumns;
    use crate::primes::wheel::bitmap::clear_bits;

    const LANES: usize = 8;

    /// For each mask of lanes to drop, the lanes to keep.
    static KEPT_LANES: [[u32; LANES]; 256] = clear_bits([0, 1, 2, 3, 4, 5, 6, 7]);

    #[target_feature(enable = "avx2,popcnt")]
    #[inline]
    pub(super) fn compact<const N: usize>(
        mut columns: BatchColumns<'_, N>,
        rows: usize,
        limit: u32,
    ) -> usize {
        let limit = _mm256_set1_epi32(limit.cast_signed());
        let mut kept = 0;
        for row in (0..rows).step_by(LANES) {
            let keys = load(&columns[0][row..]);
            let within = _mm256_cmpeq_epi32(_mm256_min_epu32(keys, limit), keys);
            let in_use = u8::MAX >> LANES.saturating_sub(rows - row);
            let keep = _mm256_movemask_ps(_mm256_castsi256_ps(within)) as u8 & in_use;
            let lanes = load(&KEPT_LANES[usize::from(!keep)]);
            for column in &mut columns {
                let packed = _mm256_permutevar8x32_epi32(load(&column[row..]), lanes);
                store(&mut column[kept..], packed);
            }
            kept += keep.count_ones() as usize;
        }
        kept
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn load(from: &[u32]) -> __m256i {
        // SAFETY: slicing checks that there are 8 lanes to read, and any alignment will do.
        unsafe { _mm256_loadu_si256(from[..LANES].as_ptr().cast()) }
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn store(to: &mut [u32], lanes: __m256i) {
        // SAFETY: slicing checks that there are 8 lanes to write, and any alignment will do.
        unsafe { _mm256_storeu_si256(to[..LANES].as_mut_ptr().cast(), lanes) }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512 {
    use std::arch::x86_64::*;

    use super::BatchColumns;

    const LANES: usize = 16;

    #[target_feature(enable = "avx512f,popcnt")]
    #[inline]
    pub(super) fn compact<const N: usize>(
        mut columns: BatchColumns<'_, N>,
        rows: usize,
        limit: u32,
    ) -> usize {
        let limit = _mm512_set1_epi32(limit.cast_signed());
        let mut kept = 0;
        for row in (0..rows).step_by(LANES) {
            let in_use = u16::MAX >> LANES.saturating_sub(rows - row);
            let keep = _mm512_mask_cmple_epu32_mask(in_use, load(&columns[0][row..]), limit);
            for column in &mut columns {
                let packed = _mm512_maskz_compress_epi32(keep, load(&column[row..]));
                store(&mut column[kept..], packed);
            }
            kept += keep.count_ones() as usize;
        }
        kept
    }

    #[target_feature(enable = "avx512f")]
    #[inline]
    fn load(from: &[u32]) -> __m512i {
        // SAFETY: slicing checks that there are 16 lanes to read, and any alignment will do.
        unsafe { _mm512_loadu_si512(from[..LANES].as_ptr().cast()) }
    }

    #[target_feature(enable = "avx512f")]
    #[inline]
    fn store(to: &mut [u32], lanes: __m512i) {
        // SAFETY: slicing checks that there are 16 lanes to write, and any alignment will do.
        unsafe { _mm512_storeu_si512(to[..LANES].as_mut_ptr().cast(), lanes) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_keeps_the_same_rows() {
        let keys: [u32; BATCH] = std::array::from_fn(|row| (row as u32).wrapping_mul(0x9E37_79B9));
        for cpu in Cpu::supported() {
            for rows in (0..50).chain([BATCH - 1, BATCH]) {
                for limit in [0, keys[5], 1 << 30, u32::MAX] {
                    let mut table = [keys, keys.map(|key| !key), keys.map(|key| key / 2)];
                    let wanted = (0..rows).filter(|&row| keys[row] <= limit);
                    let expected =
                        table.map(|column| Vec::from_iter(wanted.clone().map(|row| column[row])));
                    let kept = compact(table.each_mut(), rows, limit, cpu);
                    assert_eq!(table.map(|column| column[..kept].to_vec()), expected, "{cpu:?}");
                }
            }
        }
    }
}
