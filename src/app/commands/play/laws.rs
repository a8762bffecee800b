//! The laws that every game keeps, checked on seeded random play.

use clap::{Args, FromArgMatches};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::deal;
use super::hosts::Hosted;
use super::round::Round;
use super::turn::{Company, Line};
use crate::app::clock::Clock;
use crate::app::session::{Caller, Hooks, Session};
use crate::console::Console;
use crate::games::coach::Verdict;
use crate::games::{Day, Measure, Status};
use crate::monitor::Unwatched;
use crate::store::{Location, Origin, Store};

/// More hints than any game needs; the widest guess takes 65.
const ENOUGH_HINTS: usize = 70;

pub(super) fn check<G: Hosted>(options: &[&str]) {
    crate::text::style::Palette::Plain.install();
    let command = G::Settings::augment_args(clap::Command::new(G::NAME)).no_binary_name(true);
    let settings =
        G::Settings::from_arg_matches(&command.try_get_matches_from(options).unwrap()).unwrap();

    check_daily::<G>(&settings);
    let line = prop_oneof!["[a-z]", "-?[0-9]{1,3}", "[1-6]{2,5}", "(?s).{0,6}"];
    let config = Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(
        &(any::<u64>(), prop::collection::vec(line, 0..16)),
        |(seed, lines)| {
            check_round::<G>(&settings, seed, &lines);
            Ok(())
        },
    );
    result.unwrap_or_else(|failure| panic!("{} {options:?}: {failure}", G::NAME));
}

fn session(seed: u64) -> Session {
    let console = Console::scripted(std::io::empty(), std::io::sink(), std::io::sink());
    let hooks = Hooks { stray_command: |_| None, sign_up: |_| Ok(None) };
    Session::new(console, Store::new(Location::Memory), Clock::System, Caller::Shell, hooks, seed)
}

fn check_daily<G: Hosted>(settings: &G::Settings) {
    let daily = |session| deal::daily::<G>(session, settings, Day(20_000)).unwrap().saved.secret;
    let drawn = |session: &mut Session| deal::drawn::<G>(session, settings).unwrap().saved.secret;
    let [mut one, mut other] = [1, 2].map(session);
    let [first, second] = [&mut one, &mut other].map(daily);
    assert_eq!(first, second, "the daily secret is the same for every seed");
    assert_eq!(
        drawn(&mut one),
        drawn(&mut session(1)),
        "the daily game leaves the seed's secrets alone"
    );
}

/// Plays `lines`, then follows the hints to the end.
fn check_round<G: Hosted>(settings: &G::Settings, seed: u64, lines: &[String]) {
    let draw = || deal::drawn::<G>(&mut session(seed), settings).unwrap();
    let Round { mut game, saved, .. } = draw();
    let secret = game.secret();
    assert_eq!(game.status(), Status::Playing, "a new game is under way");
    assert_eq!(draw().saved.secret, secret, "a seed fixes the secret");
    let chosen = G::choose(&mut session(seed), settings, &secret).unwrap();
    assert_eq!(chosen.secret(), secret, "a secret can be chosen");
    let next = deal::following::<G>(&mut session(seed), settings, Origin::Drawn);
    let next = next.unwrap().unwrap().game;
    assert_eq!(
        (next.secret(), next.board()),
        (game.secret(), game.board()),
        "again deals as a new game does"
    );
    assert_eq!(
        game.misses().is_some(),
        G::MEASURE == Measure::Misses,
        "misses are counted if they matter"
    );
    assert!(
        Line::parse(&game, "reset", Company::InMatch, |_| None).is_err(),
        "a match has no second chances"
    );
    for word in ["quit", "exit", "help", "hint", "board", "reset", "giveup", "register", ""] {
        assert!(game.parse(word).is_err(), "{word} is never a move");
    }

    // The twin hears only what the store keeps: settings, secret and accepted moves, as text.
    let mut twin: G = deal::as_saved(&mut session(seed), &saved).unwrap();
    let mut lines = lines.iter().cloned();
    let mut hints = 0;
    while game.status() == Status::Playing {
        let hint = game.hint(&Unwatched).unwrap().play.to_string();
        assert!(
            !hint.contains(' ') && game.parse(&hint).is_ok(),
            "a hint is one word that can be typed back"
        );
        let line = lines.next().unwrap_or_else(|| {
            hints += 1;
            hint.clone()
        });
        assert!(hints <= ENOUGH_HINTS, "following the hints ends the game");

        match game.parse(&line) {
            Err(refusal) => assert!(
                !refusal.to_string().contains(char::is_control),
                "a refusal is one harmless line"
            ),
            Ok(play) => {
                let note = game.annotate(&play, &Unwatched).unwrap();
                assert!(
                    note.possibilities.is_none_or(|(before, after)| (1..=before).contains(&after)),
                    "the secret always stays possible"
                );
                let on_hint = game.annotate(&game.parse(&hint).ok().unwrap(), &Unwatched).unwrap();
                assert!(on_hint.verdict <= Verdict::Good, "the review approves of the hint");
                let replayed = twin.parse(&play.to_string()).ok().unwrap();
                assert_eq!(game.play(play), twin.play(replayed), "a replay gives the same replies");
            }
        }
        assert_eq!(
            (game.board(), game.status(), game.variant()),
            (twin.board(), twin.status(), twin.variant())
        );
        assert_eq!(game.secret(), secret, "the secret never changes");
    }
}
