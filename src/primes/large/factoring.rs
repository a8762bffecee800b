//! Factors a number above 2^128, if dividing out its small primes is enough.

use dashu_int::UBig;

use crate::primes::factoring::factor_u128;
use crate::primes::iterator::primes_between;
use crate::primes::primality::baillie_psw;

/// The primes below this are tried. At 2,000 digits that takes less time than one test.
const TRIAL_LIMIT: u64 = 1_000_000;

/// A number that is too hard to split.
#[derive(Debug, PartialEq)]
pub(crate) struct Unsplit {
    /// The prime factors that were found, smallest first.
    pub(crate) found: Vec<UBig>,
    /// What they leave. It is composite, and above 2^128.
    pub(crate) rest: UBig,
}

/// The primes whose product is `n`, smallest first. Those above 2^64 are probable primes.
pub(crate) fn factor_large(n: &UBig) -> Result<Vec<UBig>, Unsplit> {
    let (mut found, mut rest) = (Vec::new(), n.clone());
    let mut divisors = primes_between(2, TRIAL_LIMIT);
    loop {
        if let Ok(rest) = u128::try_from(&rest) {
            found.extend(factor_u128(rest).into_iter().map(UBig::from));
            return Ok(found);
        }
        let Some(divisor) = divisors.find(|&prime| &rest % prime == 0) else { break };
        while &rest % divisor == 0 {
            rest /= divisor;
            found.push(divisor.into());
        }
    }
    if !baillie_psw::passes_large(&rest) {
        return Err(Unsplit { found, rest });
    }
    found.push(rest);
    Ok(found)
}
