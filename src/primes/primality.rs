//! Decides whether one number is prime.

/// Whether `n` is prime. Exact for every `u64`.
///
/// ```
/// use parlor::primes::prime;
///
/// assert!(prime(18_446_744_073_709_551_557));
/// assert!(!prime(1));
/// ```
pub fn prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let multiply = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.iter().all(|&base| {
        let power = (0..=odd.ilog2())
            .rev()
            .fold(1, |x, bit| multiply(multiply(x, x), if odd >> bit & 1 == 1 { base } else { 1 }));
        let squares = std::iter::successors(Some(power), |&x| Some(multiply(x, x)));
        power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}
