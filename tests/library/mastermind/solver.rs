//! The Mastermind solver, against published figures and the promises of its public functions.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor::games::mastermind::Repeats::{self, Allowed, Forbidden};
use parlor::games::mastermind::solver::Strategy::{self, Deep, Entropy, Knuth, MostParts, Optimal};
use parlor::games::mastermind::solver::{self, Advice, Analysis, Options, SolveError};
use parlor::games::mastermind::{Clue, Code, Feedback, Rules};
use parlor::monitor::{Monitor, Unwatched};

const STRATEGIES: [Strategy; 4] = [Optimal, Knuth, MostParts, Entropy];

fn board(pegs: u8, colors: u8, repeats: Repeats) -> Rules {
    Rules::new(pegs, colors, repeats).unwrap()
}

fn code(digits: &str) -> Code {
    board(digits.len() as u8, 10, Allowed).parse(digits).unwrap()
}

fn analyze(
    rules: Rules,
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Analysis, SolveError> {
    Ok(solver::strategy_tree(rules, strategy, &Options::default().monitor(monitor))?.analysis())
}

fn hint(rules: Rules, clues: &[Clue], strategy: Strategy) -> Advice {
    solver::best_guess(rules, clues, strategy, &Unwatched).unwrap()
}

fn clue(secret: Code, guess: Code) -> Clue {
    Clue { guess, feedback: secret.score(&guess) }
}

fn split(set: &[Code], guess: Code) -> BTreeMap<Feedback, Vec<Code>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for &code in set {
        parts.entry(code.score(&guess)).or_default().push(code);
    }
    parts
}

#[test]
fn the_rules_reach_their_published_totals() {
    for (pegs, colors, strategy, total, worst) in [
        (3, 6, Knuth, 874, 5),
        (4, 5, Knuth, 2563, 5),
        (4, 6, Knuth, 5801, 5),
        (3, 6, MostParts, 859, 5),
        (4, 5, MostParts, 2473, 5),
        (4, 6, MostParts, 5668, 6),
        (4, 6, Entropy, 5722, 6),
        (5, 8, MostParts, 181_834, 8),
    ] {
        let analysis = analyze(board(pegs, colors, Allowed), strategy, &Unwatched).unwrap();
        assert_eq!((analysis.total(), analysis.worst()), (total, worst), "{pegs} x {colors}");
    }
}

#[test]
fn the_search_reaches_the_published_optima() {
    for (pegs, colors, total) in
        [(3, 6, 854), (4, 4, 905), (4, 5, 2463), (4, 6, 5625), (4, 7, 11_228)]
    {
        let analysis = analyze(board(pegs, colors, Allowed), Optimal, &Unwatched).unwrap();
        assert_eq!(analysis.total(), total, "{pegs} x {colors}");
    }
}

fn analysis_within(rules: Rules, tries: u32, strategy: Strategy) -> Analysis {
    let (tries, options) = (NonZeroU32::new(tries), Options::default());
    solver::strategy_tree_within(rules, tries, strategy, &options).unwrap().analysis()
}

#[test]
fn five_tries_win_every_standard_code_for_one_guess_more() {
    let analysis = analysis_within(Rules::STANDARD, 5, Optimal);
    assert_eq!((analysis.lost(), analysis.total(), analysis.worst()), (0, 5626, 5));
}

#[test]
#[ignore = "each search takes some seconds"]
fn the_search_reaches_the_published_optima_of_larger_boards() {
    let (eight_colors, bulls_and_cows) = (board(4, 8, Allowed), board(4, 10, Forbidden));
    for (rules, total) in [(eight_colors, 20_471), (bulls_and_cows, 26_274)] {
        assert_eq!(analyze(rules, Optimal, &Unwatched).unwrap().total(), total);
    }
    for (rules, tries, total) in [(eight_colors, 6, 20_473), (bulls_and_cows, 7, 26_274)] {
        let analysis = analysis_within(rules, tries, Optimal);
        assert_eq!((analysis.lost(), analysis.total()), (0, total));
    }
}

#[test]
fn the_standard_analysis_adds_up() {
    let analysis = analyze(Rules::STANDARD, Optimal, &Unwatched).unwrap();
    assert_eq!((analysis.codes(), analysis.worst(), analysis.opening()), (1296, 6, code("1123")));
    assert_eq!(format!("{:.3}", analysis.average()), "4.340");
}

/// Adds to `histogram` every game that follows the hints from `clues` on.
fn follow_hints(rules: Rules, strategy: Strategy, clues: &[Clue], histogram: &mut Vec<u64>) {
    let guess = hint(rules, clues, strategy).guess;
    histogram.resize(histogram.len().max(clues.len() + 1), 0);
    let fits = |code: &Code| clues.iter().all(|clue| clue.allows(code));
    for (feedback, part) in split(&Vec::from_iter(rules.codes().filter(fits)), guess) {
        if part == [guess] {
            histogram[clues.len()] += 1;
        } else {
            let clues = [clues, &[Clue { guess, feedback }]].concat();
            follow_hints(rules, strategy, &clues, histogram);
        }
    }
}

#[test]
fn following_the_hints_plays_the_games_of_the_analysis() {
    for rules in [Rules::STANDARD, board(4, 7, Forbidden), board(2, 10, Allowed)] {
        for strategy in STRATEGIES {
            let mut histogram = Vec::new();
            follow_hints(rules, strategy, &[], &mut histogram);
            let analysis = analyze(rules, strategy, &Unwatched).unwrap();
            assert_eq!(histogram, analysis.histogram(), "{strategy:?} on {rules:?}");
        }
    }
}

#[test]
fn thousands_of_idle_clues_change_nothing() {
    let (rules, secret) = (Rules::STANDARD, code("4556"));
    let first = [clue(secret, code("1123"))];
    let idle = board(4, 3, Allowed).codes().map(|guess| clue(secret, guess));
    let clues: Vec<_> = idle.cycle().take(5000).collect();
    for strategy in STRATEGIES {
        assert_eq!(hint(rules, &clues, strategy), hint(rules, &first, strategy));
    }
}

#[test]
fn impossible_clues_are_contradictions() {
    let rules = board(4, 6, Forbidden);
    let told = |guess, exact, misplaced| Clue {
        guess: code(guess),
        feedback: Feedback { exact, misplaced },
    };
    for clues in [
        vec![told("1234", 3, 1)],
        vec![told("1234", 255, 255)],
        vec![told("1234", 1, 200)],
        vec![told("1234", 1, 1), told("1234", 1, 2)],
        vec![told("123", 1, 1)],
        vec![told("1237", 1, 1)],
        vec![told("1123", 1, 1)],
    ] {
        let advice = solver::best_guess(rules, &clues, Optimal, &Unwatched);
        assert_eq!(advice, Err(SolveError::Contradiction));
    }
}

/// Records progress, and cancels the work once it has asked `patience` times.
struct Watcher {
    patience: u64,
    asked: AtomicU64,
    reports: Mutex<Vec<(u64, u64)>>,
}

fn watcher(patience: u64) -> Watcher {
    Watcher { patience, asked: AtomicU64::new(0), reports: Mutex::default() }
}

impl Monitor for Watcher {
    fn is_canceled(&self) -> bool {
        self.asked.fetch_add(1, Ordering::Relaxed) >= self.patience
    }

    fn progress(&self, done: u64, total: u64) {
        self.reports.lock().unwrap().push((done, total));
    }
}

#[test]
fn long_work_can_be_canceled() {
    let (large, hard) = (board(6, 10, Allowed), board(4, 8, Allowed));
    for (rules, strategy) in
        [(large, Knuth), (large, MostParts), (hard, Optimal), (board(5, 8, Allowed), Deep)]
    {
        assert_eq!(analyze(rules, strategy, &watcher(50)), Err(SolveError::Canceled));
        let advice = solver::best_guess(rules, &[], strategy, &watcher(0));
        assert_eq!(advice, Err(SolveError::Canceled));
    }
}

#[test]
fn a_hopeless_search_is_refused_before_any_work() {
    for rules in [board(5, 8, Allowed), board(6, 10, Allowed), board(6, 10, Forbidden)] {
        assert_eq!(analyze(rules, Optimal, &watcher(0)), Err(SolveError::OutOfReach));
    }
}

#[test]
fn progress_rises_steadily_to_its_total() {
    for strategy in STRATEGIES {
        let watcher = watcher(u64::MAX);
        analyze(Rules::STANDARD, strategy, &watcher).unwrap();
        let reports = watcher.reports.into_inner().unwrap();
        let &(done, total) = reports.last().unwrap();
        assert!(done == total && reports.len() > 100);
        assert!(reports.is_sorted_by(|a, b| a.0 < b.0 && a.1 == b.1));
    }
}
