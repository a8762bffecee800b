//! Whole strategies: their trees, `deep` and `entropy`, and what may never change about them.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use parlor::games::mastermind::Repeats::{self, Allowed, Forbidden};
use parlor::games::mastermind::solver::Strategy::{self, Deep, Entropy, Knuth, Optimal};
use parlor::games::mastermind::solver::{self, Basis, Options, StrategyNode, StrategyTree};
use parlor::games::mastermind::{Clue, Code, Rules};
use parlor::monitor::Unwatched;

fn board(pegs: u8, colors: u8, repeats: Repeats) -> Rules {
    Rules::new(pegs, colors, repeats).unwrap()
}

fn on(threads: usize) -> Options<'static> {
    Options::default().threads(NonZeroUsize::new(threads).unwrap())
}

fn tree(rules: Rules, strategy: Strategy) -> StrategyTree {
    solver::strategy_tree(rules, strategy, &Options::default()).unwrap()
}

fn clues(rules: Rules, secret: &str, guesses: &[&str]) -> Vec<Clue> {
    let secret = rules.parse(secret).unwrap();
    let guesses = guesses.iter().map(|guess| rules.parse(guess).unwrap());
    guesses.map(|guess| Clue { guess, feedback: secret.score(&guess) }).collect()
}

/// Calls `check` on `node` and all below it, with the codes that get there.
fn visit(node: StrategyNode, codes: &[Code], check: &impl Fn(StrategyNode, &[Code])) {
    check(node, codes);
    for (reply, next) in node.replies() {
        let mut part = codes.to_vec();
        part.retain(|code| code.score(&node.guess()) == reply);
        visit(next, &part, check);
    }
}

#[test]
fn a_tree_has_just_the_replies_that_can_come_in_order() {
    for (rules, strategy) in [(Rules::STANDARD, Optimal), (board(3, 7, Forbidden), Knuth)] {
        let codes: Vec<_> = rules.codes().collect();
        visit(tree(rules, strategy).root(), &codes, &|node, codes| {
            let others = codes.iter().filter(|&&code| code != node.guess());
            let mut replies: Vec<_> = others.map(|code| code.score(&node.guess())).collect();
            replies.sort();
            replies.dedup();
            assert!(node.replies().map(|(reply, _)| reply).eq(replies));
            assert_eq!(node.can_win(), codes.contains(&node.guess()));
        });
    }
}

#[test]
fn entropy_plays_the_guess_that_tells_the_most() {
    let rules = board(4, 4, Allowed);
    let all: Vec<_> = rules.codes().collect();
    visit(tree(rules, Entropy).root(), &all, &|node, codes| {
        let unknown = |guess: &Code| {
            let mut sizes = BTreeMap::<_, f64>::new();
            codes.iter().for_each(|code| *sizes.entry(code.score(guess)).or_default() += 1.0);
            (sizes.values().map(|size| size * size.log2()).sum::<f64>() * 1e6).round() as u64
        };
        let best = all.iter().min_by_key(|guess| (unknown(guess), !codes.contains(guess)));
        assert_eq!(Some(&node.guess()), best);
    });
}

#[test]
fn deep_is_optimal_where_that_is_quick() {
    for rules in [Rules::STANDARD, board(3, 8, Allowed), board(4, 7, Forbidden)] {
        assert_eq!(tree(rules, Deep), tree(rules, Optimal));
    }
    let rules = board(5, 8, Allowed);
    let clues = clues(rules, "58213", &["11223", "44567", "25618"]);
    let [deep, optimal] =
        [Deep, Optimal].map(|strategy| solver::best_guess(rules, &clues, strategy, &Unwatched));
    assert!(matches!(deep.unwrap().basis, Basis::Exact { .. }));
    assert_eq!(deep, optimal);
}

#[test]
fn deep_beats_following_the_default_hints() {
    for (rules, hinted) in [(board(5, 6, Allowed), 36_880), (board(4, 10, Allowed), 55_735)] {
        let analysis = tree(rules, Deep).analysis();
        assert_eq!(analysis.codes(), rules.codes().len() as u64);
        assert!(analysis.total() < hinted, "{analysis:?}");
    }
}

#[test]
fn the_number_of_threads_changes_no_tree() {
    for (rules, strategy) in
        [(Rules::STANDARD, Optimal), (board(5, 7, Forbidden), Knuth), (board(5, 6, Allowed), Deep)]
    {
        let [alone, shared] = [1, 5].map(|n| solver::strategy_tree(rules, strategy, &on(n)));
        assert!(alone.unwrap() == shared.unwrap(), "{strategy:?}");
    }
}

#[test]
fn a_deep_hint_plays_on_where_the_default_only_estimates() {
    let rules = board(5, 8, Allowed);
    let clues = clues(rules, "58213", &["11223"]);
    let basis = |strategy| solver::best_guess(rules, &clues, strategy, &Unwatched).unwrap().basis;
    assert_eq!([Optimal, Deep].map(basis), [Basis::Estimate, Basis::Lookahead]);
}

/// Scripts depend on these guesses, estimates and samples included.
#[test]
fn the_default_strategy_plays_its_released_games() {
    for (rules, game) in [
        (board(5, 8, Allowed), "BYPYC RGRYO CWWOC OOWCC WRWCC WOWWC"),
        (board(4, 10, Forbidden), "PYBR RGOC GWMP GBTW GOBM WCTP"),
        (board(6, 10, Allowed), "WOYBCB RGCPYP RWOPMM OGTPWW RMMCTW ORBOMP OYPMYM"),
    ] {
        let game: Vec<_> = game.split(' ').collect();
        let clues = clues(rules, game[game.len() - 1], &game);
        for turn in 1..game.len() {
            let advice = solver::best_guess(rules, &clues[..turn], Optimal, &Unwatched).unwrap();
            assert_eq!(advice.guess.to_string(), game[turn], "{game:?}");
        }
    }
}
