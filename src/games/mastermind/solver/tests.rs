//! The solver against its definitions: an exhaustive search that has no floors or symmetry.
//! It also lends sample boards and positions to the tests of the other files.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::num::{NonZeroU32, NonZeroUsize};

use super::Strategy::{self, Deep, Entropy, Knuth, MostParts, Optimal};
use super::position::Position;
use crate::games::mastermind::code::Repeats::{self, Allowed, Forbidden};
use crate::games::mastermind::code::{Clue, Code, Feedback, Rules};
use crate::games::mastermind::solver::{self, Advice, Analysis, Basis, Options, Plan};
use crate::monitor::Unwatched;
use crate::random::Dice;

/// Every playable board with at most `most_codes` codes.
pub(super) fn boards(most_codes: u32) -> impl Iterator<Item = Rules> {
    Rules::PEGS
        .flat_map(|pegs| Rules::COLORS.map(move |colors| (pegs, colors)))
        .flat_map(|(pegs, colors)| {
            [Repeats::Allowed, Repeats::Forbidden].map(|repeats| Rules::new(pegs, colors, repeats))
        })
        .flatten()
        .filter(move |rules| rules.code_count() <= most_codes)
}

/// The opening, and the positions after one and two guesses of a few arbitrary games.
pub(super) fn positions(rules: Rules) -> impl Iterator<Item = Position> {
    let code = move |number: u32| rules.code_at(number * 7919 % rules.code_count());
    let games = (0..4).flat_map(move |game| {
        let secret = code(game + 100);
        let clues = [code(game), code(game + 10)]
            .map(|guess| Clue { guess, feedback: secret.score(&guess) });
        [1, 2].map(|turns| Position::from_clues(rules, &clues[..turns]).unwrap())
    });
    std::iter::once(Position::opening(rules)).chain(games)
}

fn code(digits: &str) -> Code {
    board(digits.len() as u8, 10, Allowed).parse(digits).unwrap()
}

fn board(pegs: u8, colors: u8, repeats: Repeats) -> Rules {
    Rules::new(pegs, colors, repeats).unwrap()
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

fn analysis(rules: Rules, tries: Option<NonZeroU32>, strategy: Strategy) -> Analysis {
    Plan { rules, strategy, tries, opening: None }.tree(&Options::default()).unwrap().analysis()
}

fn total_after(rules: Rules, clues: &[Clue], guess: Code) -> Option<u64> {
    let outlook = solver::outlook_after(rules, clues, guess, None, &Options::default());
    outlook.unwrap().map(|outlook| outlook.total)
}

/// Draws codes of one board from a fixed seed.
struct Dealer {
    codes: Vec<Code>,
    dice: Dice,
}

impl Dealer {
    fn new(rules: Rules) -> Self {
        Self { codes: rules.codes().collect(), dice: Dice::seeded(1) }
    }

    fn code(&mut self) -> Code {
        self.dice.pick(&self.codes)
    }

    /// Guesses at random until `most` candidates or fewer are left, and more than two.
    fn position(&mut self, most: usize) -> (Vec<Clue>, Vec<Code>) {
        loop {
            let (secret, mut clues, mut set) = (self.code(), Vec::new(), self.codes.clone());
            while set.len() > most {
                let clue = clue(secret, self.code());
                set.retain(|code| clue.allows(code));
                clues.push(clue);
            }
            if set.len() > 2 {
                return (clues, set);
            }
        }
    }
}

/// A subset of up to 128 candidates, one bit for each.
type Subset = u128;
/// The games that are lost, and the guesses that are made.
type Outlook = (u32, u64);

/// The least total by its definition: every guess in every position, with no bound or symmetry.
struct Exhaustive {
    all: Subset,
    /// Every guess, lowest first, with the parts in which the game goes on after it.
    guesses: Vec<(Code, Vec<Subset>)>,
    totals: RefCell<HashMap<Subset, u64>>,
    outlooks: RefCell<HashMap<(Subset, u32), Outlook>>,
}

impl Exhaustive {
    fn new(rules: Rules, set: &[Code]) -> Self {
        let bits = |part: &[Code]| part.iter().map(|c| 1 << set.binary_search(c).unwrap()).sum();
        let open_parts = |guess| {
            let open = split(set, guess).into_values().filter(|part| part != &[guess]);
            (guess, open.map(|part| bits(&part)).collect())
        };
        let guesses = rules.codes().map(open_parts).collect();
        Self { all: bits(set), guesses, totals: RefCell::default(), outlooks: RefCell::default() }
    }

    fn total(&self, set: Subset, parts: &[Subset]) -> u64 {
        let rest: u64 = parts.iter().map(|part| self.least_total(set & part)).sum();
        u64::from(set.count_ones()) + rest
    }

    fn least_total(&self, set: Subset) -> u64 {
        if set.count_ones() <= 1 {
            return set.count_ones().into();
        }
        if let Some(&total) = self.totals.borrow().get(&set) {
            return total;
        }
        let all_parts = self.guesses.iter().map(|(_, parts)| parts);
        let informative = all_parts.filter(|parts| parts.iter().all(|part| set & part != set));
        let total = informative.map(|parts| self.total(set, parts)).min().unwrap();
        self.totals.borrow_mut().insert(set, total);
        total
    }

    fn total_after(&self, guess: Code) -> u64 {
        self.total(self.all, &self.guesses.iter().find(|(code, _)| *code == guess).unwrap().1)
    }

    /// The games lost and the guesses made when a guess with these `parts` is the first of `tries`.
    fn outlook(&self, set: Subset, parts: &[Subset], tries: u32) -> Outlook {
        let rest = parts.iter().map(|part| self.best_outlook(set & part, tries - 1));
        rest.fold((0, set.count_ones().into()), |sum, part| (sum.0 + part.0, sum.1 + part.1))
    }

    fn best_outlook(&self, set: Subset, tries: u32) -> Outlook {
        if set == 0 || tries == 0 {
            return (set.count_ones(), 0);
        } else if let Some(&outlook) = self.outlooks.borrow().get(&(set, tries)) {
            return outlook;
        }
        let best =
            self.guesses.iter().map(|(_, parts)| self.outlook(set, parts, tries)).min().unwrap();
        self.outlooks.borrow_mut().insert((set, tries), best);
        best
    }

    /// The least total and its guess. Ties go to a guess that can win, then to the lowest.
    fn best(&self) -> (u64, Code) {
        let rank = |(guess, parts): &(Code, Vec<Subset>)| {
            let cannot_win = parts.iter().sum::<Subset>() == self.all;
            (self.total(self.all, parts), cannot_win, *guess)
        };
        let (total, _, guess) = self.guesses.iter().map(rank).min().unwrap();
        (total, guess)
    }
}

#[test]
fn limited_tries_match_exhaustive_search() {
    let options = Options::default();
    for (rules, most) in [
        (Rules::STANDARD, 20),
        (board(2, 9, Allowed), 81),
        (board(3, 5, Allowed), 45),
        (board(3, 7, Forbidden), 30),
    ] {
        let mut dealer = Dealer::new(rules);
        for _ in 0..4 {
            let (clues, set) = dealer.position(most);
            let exhaustive = Exhaustive::new(rules, &set);
            for tries in 1..=5 {
                let rank = |(guess, parts): &(Code, Vec<Subset>)| {
                    (exhaustive.outlook(exhaustive.all, parts, tries), !set.contains(guess), *guess)
                };
                let ranks: Vec<_> = exhaustive.guesses.iter().map(rank).collect();
                let &((lost, total), _, guess) = ranks.iter().min().unwrap();
                let tries = NonZeroU32::new(tries);
                let advice = solver::advise(rules, &clues, tries, Optimal, &options).unwrap();
                assert_eq!(
                    (advice.guess, advice.lost, advice.basis),
                    (guess, lost, Basis::Exact { total })
                );

                for &(expected, _, guess) in ranks.iter().step_by(ranks.len() / 3) {
                    let found = solver::outlook_after(rules, &clues, guess, tries, &options);
                    assert_eq!(found.unwrap().map(|it| (it.lost, it.total)), Some(expected));
                }
            }
        }
    }
}

#[test]
fn hints_with_limited_tries_play_the_games_of_the_analysis() {
    let (rules, options) = (board(3, 5, Allowed), Options::default());
    for (strategy, tries) in
        [Optimal, Deep, Knuth].into_iter().flat_map(|s| [(s, 2), (s, 3), (s, 4)])
    {
        let (mut lost, mut total) = (0, 0);
        for secret in rules.codes() {
            let mut clues = Vec::new();
            let is_won = (1..=tries).rev().map(NonZeroU32::new).any(|left| {
                let advice = solver::advise(rules, &clues, left, strategy, &options);
                let guess = advice.unwrap().guess;
                clues.push(clue(secret, guess));
                guess == secret
            });
            (lost, total) = (lost + u64::from(!is_won), total + clues.len() as u64);
        }
        let analysis = analysis(rules, NonZeroU32::new(tries), strategy);
        assert_eq!((analysis.lost(), analysis.total(), analysis.codes()), (lost, total, 125));
    }
}

#[test]
fn the_search_matches_exhaustive_search_on_small_boards() {
    let with_repeats = [(2, 2), (2, 3), (2, 6), (2, 7), (3, 2), (3, 3), (3, 4), (4, 2), (5, 2)];
    let without = [(2, 2), (2, 7), (3, 3), (3, 5), (4, 4)];
    let with_repeats = with_repeats.map(|(pegs, colors)| board(pegs, colors, Allowed));
    let without = without.map(|(pegs, colors)| board(pegs, colors, Forbidden));
    for rules in with_repeats.into_iter().chain(without) {
        let (total, guess) = Exhaustive::new(rules, &rules.codes().collect::<Vec<_>>()).best();
        let analysis = analysis(rules, None, Optimal);
        assert_eq!((analysis.total(), analysis.opening()), (total, guess), "{rules:?}");
    }
}

#[test]
fn the_search_matches_exhaustive_search_in_random_positions() {
    for (rules, most) in [
        (Rules::STANDARD, 24),
        (board(4, 4, Allowed), 36),
        (board(3, 7, Allowed), 32),
        (board(5, 3, Allowed), 30),
        (board(6, 3, Allowed), 20),
        (board(4, 6, Forbidden), 30),
        (board(3, 8, Forbidden), 32),
        (board(5, 5, Forbidden), 30),
    ] {
        let mut dealer = Dealer::new(rules);
        for _ in 0..12 {
            let (clues, set) = dealer.position(most);
            assert_eq!(solver::candidates(rules, &clues), set);

            let exhaustive = Exhaustive::new(rules, &set);
            let (total, guess) = exhaustive.best();
            let advice = hint(rules, &clues, Optimal);
            assert_eq!((advice.guess, advice.basis), (guess, Basis::Exact { total }), "{clues:?}");

            for guess in [guess, dealer.code(), clues[0].guess, set[0]] {
                let expected = Some(exhaustive.total_after(guess));
                assert_eq!(total_after(rules, &clues, guess), expected);
            }
        }
    }
}

#[test]
fn the_rules_follow_their_definitions_in_random_positions() {
    for rules in [Rules::STANDARD, board(6, 3, Allowed), board(4, 7, Forbidden)] {
        let mut dealer = Dealer::new(rules);
        for most in [6, 30, 400].repeat(5) {
            let (clues, set) = dealer.position(most);
            let facts = |guess| {
                let parts = split(&set, guess);
                let largest = parts.values().map(Vec::len).max().unwrap();
                (parts.len() as u32, largest as u32, !set.contains(&guess), guess)
            };
            let all: Vec<_> = rules.codes().map(facts).collect();
            let knuth = all.iter().min_by_key(|(_, largest, loses, _)| (largest, loses));
            let most_parts = all.iter().min_by_key(|(parts, _, loses, _)| (Reverse(parts), loses));

            for (strategy, expected) in [(Knuth, knuth), (MostParts, most_parts)] {
                let &(parts, largest, _, guess) = expected.unwrap();
                let advice = hint(rules, &clues, strategy);
                assert_eq!((advice.guess, advice.basis), (guess, Basis::Rule), "{clues:?}");
                assert_eq!((advice.parts, advice.largest_part), (parts, largest));
                assert_eq!(advice.candidates as usize, set.len());
            }
        }
    }
}

#[test]
fn every_kind_of_standard_opening_is_judged_exactly() {
    let rules = Rules::STANDARD;
    let all: Vec<_> = rules.codes().collect();
    for guess in ["6666", "5262", "3343", "2662", "6142"].map(code) {
        let mut total = 1296;
        for (feedback, _) in split(&all, guess).into_iter().filter(|(_, part)| part != &[guess]) {
            match hint(rules, &[Clue { guess, feedback }], Optimal).basis {
                Basis::Exact { total: rest } => total += rest,
                basis => panic!("{basis:?} after {guess} and {feedback}"),
            }
        }
        assert_eq!(total_after(rules, &[], guess), Some(total));
        let plan = Plan { rules, strategy: Optimal, tries: None, opening: Some(guess) };
        assert_eq!(plan.tree(&Options::default()).unwrap().analysis().total(), total);
        assert_eq!(total == 5625, guess == code("5262"));
    }
}

#[test]
fn hints_finish_games_on_the_largest_boards() {
    for rules in [board(6, 10, Allowed), board(6, 10, Forbidden)] {
        let mut dealer = Dealer::new(rules);
        for strategy in [Optimal, Knuth, MostParts, Entropy] {
            let (secret, mut clues) = (dealer.code(), Vec::new());
            let mut left = u32::MAX;
            while clues.last() != Some(&clue(secret, secret)) {
                let advice = hint(rules, &clues, strategy);
                assert!(rules.allows(&advice.guess) && advice.candidates < left, "{clues:?}");
                left = advice.candidates;
                clues.push(clue(secret, advice.guess));
            }
            assert!(clues.len() <= 10, "{clues:?}");
        }
    }
}

#[test]
fn past_the_budget_a_hint_is_a_repeatable_estimate() {
    // These leave many candidates and no symmetry, so even a rule has to make do with a sample.
    let clues = ["112345", "236778"].map(|guess| clue(code("591962"), code(guess)));
    for (rules, clues, strategy) in [
        (board(4, 8, Allowed), &[][..], Optimal),
        (board(6, 10, Allowed), &[], Optimal),
        (board(6, 10, Allowed), &clues, Knuth),
    ] {
        let advice = hint(rules, clues, strategy);
        assert_eq!((advice.basis, advice), (Basis::Estimate, hint(rules, clues, strategy)));
        assert_eq!(total_after(rules, clues, advice.guess), None);
    }
}

#[test]
fn the_number_of_threads_changes_no_deep_hint() {
    let (rules, clues) = (board(5, 8, Allowed), [clue(code("58213"), code("11223"))]);
    let [alone, shared] = [1, 3].map(|threads| {
        let options = Options::default().threads(NonZeroUsize::new(threads).unwrap());
        solver::advise(rules, &clues, None, Deep, &options).unwrap()
    });
    assert_eq!(alone, shared);
}
