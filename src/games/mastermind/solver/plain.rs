//! The strategies, written straight from their definitions.

use super::{Advice, Basis, Code, Monitor, Rules, SolveError, Strategy};

pub fn is_small(rules: Rules, set: &[Code]) -> bool {
    set.len() <= 2 || set.len() <= 30 && rules.code_count() <= 1296
}

pub fn split(set: &[Code], guess: Code) -> Vec<Vec<Code>> {
    let mut parts = vec![Vec::new(); 49];
    for code in set {
        let reply = code.score(&guess);
        parts[usize::from(reply.exact * 7 + reply.misplaced)].push(*code);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

pub fn total_after(rules: Rules, set: &[Code], guess: Code) -> u64 {
    let open = split(set, guess).into_iter().filter(|part| part != &[guess]);
    set.len() as u64 + open.map(|part| optimal(rules, &part).0).sum::<u64>()
}

fn optimal(rules: Rules, set: &[Code]) -> (u64, Code) {
    let mut best = (u64::MAX, set[0]);
    let size = set.len() as u64;
    for guess in set.iter().copied().chain(rules.codes()) {
        let parts = split(set, guess).len() as u64;
        let wins = u64::from(set.contains(&guess));
        if parts + wins > 1 && 3 * size - parts - wins < best.0 {
            let total = total_after(rules, set, guess);
            if total < best.0 {
                best = (total, guess);
            }
        }
        if best.0 < 2 * size {
            break;
        }
    }
    best
}

pub fn advise(
    rules: Rules,
    set: &[Code],
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Advice, SolveError> {
    if set.is_empty() {
        return Err(SolveError::Contradiction);
    }
    if monitor.is_cancelled() {
        return Err(SolveError::Cancelled);
    }
    let largest = |guess| split(set, guess).iter().map(Vec::len).max().unwrap_or(0);
    let (guess, basis) = if strategy == Strategy::Optimal && is_small(rules, set) {
        let (total, guess) = optimal(rules, set);
        (guess, Basis::Exact { total })
    } else {
        let stride = 1 + set.len() * rules.code_count() as usize / 20_000_000;
        let guesses = set.iter().copied().step_by(stride).chain(rules.codes().step_by(stride));
        let guess = guesses.min_by_key(|&guess| match strategy {
            Strategy::Knuth => largest(guess),
            _ => 49 - split(set, guess).len(),
        });
        let is_rule = stride == 1 && strategy != Strategy::Optimal;
        (guess.unwrap_or(set[0]), if is_rule { Basis::Rule } else { Basis::Estimate })
    };
    let parts = split(set, guess).len() as u32;
    let largest_part = largest(guess) as u32;
    Ok(Advice { guess, candidates: set.len() as u32, parts, largest_part, basis })
}
