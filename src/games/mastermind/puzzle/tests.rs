//! Holds every statement of every hint against all the codes of its board.

use std::collections::HashSet;
use std::mem::discriminant;

use super::deduction::{Case, Ending, Step};
use super::facts::{Claim, Claims, Facts};
use super::hints::{Lesson, next_lesson};
use super::inference::{Inference, Row};
use super::{Level, Puzzle};
use crate::games::mastermind::code::{Clue, Code, Repeats, Rules};
use crate::monitor::Unwatched;
use crate::random::Dice;

fn is_true(claim: Claim, code: &Code) -> bool {
    match claim {
        Claim::Has(color, times) => code.pegs().iter().filter(|&&it| it == color).count() >= times,
        Claim::At(peg, color) => code.pegs().get(peg) == Some(&color),
    }
}

fn agrees(facts: Facts, code: &Code) -> bool {
    facts.yes.iter().all(|claim| is_true(claim, code))
        && !facts.no.iter().any(|claim| is_true(claim, code))
}

/// Checks arguments, and notes which kinds it has met.
struct Referee {
    rules: Rules,
    codes: Vec<Code>,
    kinds: HashSet<String>,
}

impl Referee {
    fn new(rules: Rules) -> Self {
        Self { rules, codes: rules.codes().collect(), kinds: HashSet::new() }
    }

    /// The codes that fit just what an argument cites: its `rows`, and its `given` facts in the
    /// form in which the hint states them.
    fn cited(&self, rows: &[Row], given: Facts, known: Facts) -> Vec<Code> {
        let stated = known.causes(given.without(Facts::of_board(self.rules).no));
        assert!(known.includes(stated), "{stated:?} is cited before it is known");
        let fits = |code: &&Code| rows.iter().all(|row| row.clue.allows(code));
        self.codes.iter().filter(fits).filter(|code| agrees(stated, code)).copied().collect()
    }

    /// Adds `more` to the `known` facts, and checks what is taken to go without saying.
    fn learn(&self, known: Facts, more: Facts) -> Facts {
        let learned = known.learning(more);
        let implied = learned.without((known | more).settled());
        let mut doubtful = self.codes.iter().filter(|code| !agrees(implied, code));
        assert!(!doubtful.any(|code| agrees(known | more, code)), "{implied:?}");
        learned
    }

    fn inference(&mut self, inference: &Inference, known: Facts) -> Facts {
        let cited = self.cited(&inference.reason.rows(), inference.given, known);
        assert!(cited.iter().all(|code| agrees(inference.found, code)), "{inference:?}");
        self.kinds.insert(format!("{:?} of reason", discriminant(&inference.reason)));
        self.learn(known, inference.found)
    }

    fn case(&mut self, case: &Case, known: Facts) {
        let mut known = self.learn(known, case.supposed);
        for link in &case.chain {
            known = self.inference(link, known);
        }
        match &case.ending {
            Ending::Clash(clash) => {
                assert_eq!(self.cited(&clash.rows(), clash.given, known), [], "{clash:?}");
                self.kinds.insert(format!("{:?} of clash", discriminant(&clash.kind)));
            }
            Ending::Cases { count, given, cases } => {
                let cited = self.cited(&count.subject.rows(), *given, known);
                let is_covered = |code| cases.iter().any(|case| agrees(case.supposed, code));
                assert!(cited.iter().all(is_covered), "{count:?}");
                self.kinds.insert("cases".into());
                cases.iter().for_each(|case| self.case(case, known));
            }
        }
    }

    /// Checks a hint, which must be news that is true of `secret`.
    fn lesson(&mut self, lesson: &Lesson, secret: Code) {
        let (found, before) = (lesson.step.found(), lesson.before);
        match &lesson.step {
            Step::Direct(inference) => drop(self.inference(inference, before)),
            Step::Refuted(case) => self.case(case, before),
        }
        assert!(!found.settled().is_empty() && (found.settled() & before.settled()).is_empty());
        assert!(agrees(lesson.after, &secret));
        let known = self.learn(before, found);
        let mut fitting = self.codes.iter().filter(|code| agrees(known, code));
        assert!(fitting.all(|code| agrees(lesson.after, code)));
    }

    /// Takes every hint of a board whose first `given` clues are the puzzle's.
    fn all_lessons(&mut self, clues: &[Clue], given: usize, secret: Code) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        loop {
            let taken = vec![clues.len() - given; lessons.len()];
            match next_lesson(self.rules, clues, given, &taken, &Unwatched).unwrap() {
                Some(lesson) => {
                    self.lesson(&lesson, secret);
                    lessons.push(lesson);
                }
                None => return lessons,
            }
        }
    }

    fn solve(&mut self, Puzzle { secret, rows }: &Puzzle) {
        let lessons = self.all_lessons(rows, rows.len(), *secret);
        assert_eq!(lessons[0].before, Facts::of_board(self.rules));
        assert!(lessons.windows(2).all(|pair| pair[0].after == pair[1].before));
        assert!(lessons.last().unwrap().after.yes.includes(Claims::pegs_of(*secret)));
    }
}

fn puzzle(rules: Rules, level: Level, seed: u64) -> Puzzle {
    Puzzle::new(rules, None, level, &mut Dice::seeded(seed), &Unwatched).unwrap()
}

#[test]
fn each_stated_fact_follows_from_what_it_cites_and_the_last_gives_the_code() {
    let mut referee = Referee::new(Rules::STANDARD);
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        (0..20).for_each(|seed| referee.solve(&puzzle(Rules::STANDARD, level, seed)));
    }
    // Few puzzles need cases, as these do.
    for (secret, rows) in [("BYPG", "OBBG POOG RYOB"), ("RGOO", "BROR RBGG GYOP")] {
        let secret = Rules::STANDARD.parse(secret).unwrap();
        referee.solve(&Puzzle::from_context(Rules::STANDARD, secret, rows).unwrap());
    }
    // Nine kinds of reason, three of clash, and cases.
    assert!(referee.kinds.len() >= 13, "{:?}", referee.kinds);
}

#[test]
fn the_hints_hold_on_boards_of_every_shape() {
    use Repeats::{Allowed, Forbidden};
    for (pegs, colors, repeats) in [
        (2, 2, Forbidden),
        (2, 10, Allowed),
        (6, 3, Allowed),
        (6, 6, Forbidden),
        (3, 10, Forbidden),
    ] {
        let rules = Rules::new(pegs, colors, repeats).unwrap();
        (0..3).for_each(|seed| Referee::new(rules).solve(&puzzle(rules, Level::Medium, seed)));
    }
}

#[test]
fn no_hint_tells_what_one_of_the_players_rows_shows() {
    let (rules, mut own_rows_cited) = (Rules::STANDARD, 0);
    let mut referee = Referee::new(rules);
    for seed in 0..12 {
        let Puzzle { secret, rows } = puzzle(rules, Level::Hard, seed);
        let dice = &mut Dice::seeded(seed);
        let own = [(); 2].map(|()| secret.clue_for(rules.random_code(dice)));
        for lesson in referee.all_lessons(&[&rows[..], &own].concat(), rows.len(), secret) {
            let Facts { yes, no } = lesson.step.found();
            for fact in yes.iter().map(Facts::yes).chain(no.iter().map(Facts::no)) {
                let leaves_open = |row: &Clue| {
                    rules.codes().any(|code| row.allows(&code) && !agrees(fact, &code))
                };
                assert!(own.iter().all(leaves_open), "{fact:?} after {own:?}");
            }
            own_rows_cited +=
                lesson.step.rows().iter().filter(|row| row.index >= rows.len()).count();
        }
    }
    assert!(own_rows_cited > 0);
}
