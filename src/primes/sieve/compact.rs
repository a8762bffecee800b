//! Removes rows from a table of columns without branching.
//!
//! Compilers do not vectorize this, so it is the one loop that is written out for AVX-512.

use super::rounds::BATCH;
use crate::primes::cpu::Cpu;

/// Three columns of a table. The first is the key.
type Columns<'a> = [&'a mut [u32; BATCH]; 3];

/// Of the first `rows`, moves those whose key is at most `limit` to the front, and counts them.
#[allow(unsafe_code)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
#[inline(always)]
pub fn compact(columns: Columns<'_>, rows: usize, limit: u32, cpu: Cpu) -> usize {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx512() {
        // SAFETY: the processor has AVX-512 and `popcnt`.
        return unsafe { avx512::compact(columns, rows, limit) };
    }
    portable(columns, rows, limit)
}

#[inline(always)]
fn portable(mut columns: Columns<'_>, rows: usize, limit: u32) -> usize {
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
mod avx512 {
    use std::arch::x86_64::*;

    use super::Columns;

    const LANES: usize = 16;

    #[target_feature(enable = "avx512f,popcnt")]
    #[inline]
    pub fn compact(mut columns: Columns<'_>, rows: usize, limit: u32) -> usize {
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
