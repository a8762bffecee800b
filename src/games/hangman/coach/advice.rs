//! Turns the odds into hints and into notes on moves.

use anyhow::{Context, Result};

use super::Odds;
use super::{by_english, by_list};
use crate::games::coach::{Hint, Luck, Note, Verdict};
use crate::games::hangman::board::{BLANK, Board};
use crate::games::hangman::letter::{Letter, cells};
use crate::games::hangman::lexicon::{lexicon, look_up};
use crate::games::hangman::puzzle::{Basis, Puzzle};
use crate::level::Level;
use crate::monitor::{Canceled, Monitor};
use crate::text::{counted, grouped, listed};

const LETTER_LESSON: &str =
    "Think of words that fit the blanks, then play a letter that most of them share.";
const WORD_LESSON: &str =
    "Before you guess a word, hold it against the board, and think what else would fit.";

/// The most words that a note gives as examples.
const EXAMPLES: usize = 2;
/// A list with more words than this that look like the secret is slow to review with.
const LONG_LIST: usize = 5000;

pub(crate) struct Coach<'a> {
    puzzle: &'a Puzzle,
    monitor: &'a dyn Monitor,
}

impl<'a> Coach<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle, monitor: &'a dyn Monitor) -> Self {
        Self { puzzle, monitor }
    }

    /// The odds as the player could know them.
    fn odds(&self, board: &Board) -> Result<Option<Odds>, Canceled> {
        Ok(match &self.puzzle.basis {
            Basis::English | Basis::Lexicon => Some(by_english::odds(board)),
            Basis::List(words) => Some(by_list::odds(words.iter(), board, self.monitor)?),
            Basis::Fingerprint(_) | Basis::Nothing => None,
        })
    }

    fn has_list(&self) -> bool {
        matches!(self.puzzle.basis, Basis::List(_))
    }

    pub(crate) fn hint(&self, board: &Board) -> Result<Hint<Letter>> {
        let odds = self.odds(board)?;
        let Some((odds, (play, chance))) = odds.as_ref().zip(odds.as_ref().and_then(Odds::best))
        else {
            let hidden = board.untried_in(&self.puzzle.word);
            let play = *hidden.first().context("every letter has been found")?;
            let reason = "I do not know this language, so I peeked: it is in the word.".into();
            return Ok(Hint { play, reason });
        };
        if let Some(hint) = self.hint_by_category(board, odds) {
            return Ok(hint);
        }
        let reason = if self.has_list() {
            list_reason(chance, odds.fitting)
        } else {
            english_reason(chance, odds)
        };
        Ok(Hint { play, reason })
    }

    /// The best letter for the built-in words of the category. A review goes by all of English, so
    /// only a letter that it would approve of is offered.
    fn hint_by_category(&self, board: &Board, english: &Odds) -> Option<Hint<Letter>> {
        let category =
            self.puzzle.category.as_deref().filter(|_| self.puzzle.basis == Basis::Lexicon)?;
        // The player knows whether they asked for a starter word.
        let is_starter = |level| level == Some(Level::Starter);
        let wants_starters = is_starter(look_up(&self.puzzle.word)?.level);
        let in_category = lexicon().iter().filter(|entry| {
            entry.category == Some(category) && is_starter(entry.level) == wants_starters
        });
        let odds = by_list::odds(in_category.map(|entry| entry.word), board, self.monitor).ok()?;
        let is_sound = |&(letter, chance): &(Letter, f64)| {
            chance == 1.0 || Verdict::of_cost(english.cost(english.chance(letter))) <= Verdict::Good
        };
        let (play, chance) = odds.chances.iter().copied().find(is_sound)?;
        let reason =
            format!("I went by my words in {category}. {}", list_reason(chance, odds.fitting));
        Some(Hint { play, reason })
    }

    pub(crate) fn annotate_letter(&self, board: &Board, letter: Letter) -> Result<Note, Canceled> {
        let mut after = board.clone();
        let is_hit = after.try_letter(&self.puzzle.word, letter) > 0;
        let result = if is_hit { format!("hit, {}", after.display) } else { "miss".into() };
        let chance_of_hit = |odds: &Odds| odds.chance(letter);
        let mut note = self.note(board, &after, result, LETTER_LESSON, chance_of_hit, |odds| {
            self.judge_letter(odds, letter, is_hit)
        })?;
        if !is_hit && note.verdict > Verdict::Best {
            note.case_for_best = note.best.as_deref().and_then(|best| self.examples(board, best));
        }
        Ok(note)
    }

    fn judge_letter(&self, odds: &Odds, letter: Letter, is_hit: bool) -> (Verdict, Option<String>) {
        let chance = odds.chance(letter);
        let verdict = Verdict::of_cost(odds.cost(chance));
        let remark = |verdict, text: &str| (verdict, Some(text.to_owned()));
        match (verdict, odds.best()) {
            (Verdict::Best, _) if is_hit => {
                remark(verdict, "A smart pick: no letter was likelier.")
            }
            (Verdict::Best, _) => remark(verdict, "Just bad luck: no letter was likelier."),
            // The player may have seen what the coach cannot: a meaning, or the setter's mind.
            _ if is_hit => remark(Verdict::Good, "Well spotted!"),
            _ if odds.is_by_spelling() && verdict > Verdict::Good => unknown_word(),
            _ if chance == 0.0 && self.has_list() => {
                remark(Verdict::Wasted, &format!("No word that still fit has {letter}."))
            }
            (_, None) => (verdict, None),
            (_, Some((best, most))) => {
                let plainly = if verdict == Verdict::Good { "A fair try" } else { "A long shot" };
                let (chance, most) = (percent(chance), percent(most));
                remark(
                    verdict,
                    &format!("{plainly}: {letter} had {chance} chance, and {best} {most}."),
                )
            }
        }
    }

    /// Names some words other than the secret that fit `board` and have the `best` letter. They
    /// are from the player's list or the built-in one, since the dictionary is not for children.
    fn examples(&self, board: &Board, best: &str) -> Option<String> {
        let words: Box<dyn Iterator<Item = &str>> = match &self.puzzle.basis {
            Basis::List(words) => Box::new(words.iter()),
            _ => Box::new(lexicon().iter().map(|entry| entry.word)),
        };
        let is_example =
            |word: &&str| *word != self.puzzle.word && word.contains(best) && board.fits(word);
        let examples: Vec<_> = words.filter(is_example).take(EXAMPLES).collect();
        (!examples.is_empty())
            .then(|| format!("{best} is in words that fit, such as {}.", listed(examples, "and")))
    }

    /// Whether it goes by a list so long that a game's notes can take seconds.
    pub(crate) fn is_slow(puzzle: &Puzzle) -> bool {
        matches!(&puzzle.basis, Basis::List(words) if words.iter().nth(LONG_LIST).is_some())
    }

    pub(crate) fn annotate_word(&self, board: &Board, word: &str) -> Result<Note, Canceled> {
        let mut after = board.clone();
        let is_right = after.try_word(&self.puzzle.word, word);
        let result = if is_right { "right" } else { "miss" };
        // Any word that fits gets the benefit of the doubt: the chance of the likeliest.
        let chance_of_hit = |odds: &Odds| {
            odds.likeliest
                .as_ref()
                .filter(|_| could_be(word, board))
                .map_or(0.0, |&(_, chance)| chance)
        };
        self.note(board, &after, result.into(), WORD_LESSON, chance_of_hit, |odds| {
            if is_right {
                return (Verdict::Best, None);
            } else if !could_be(word, board) {
                return (Verdict::Wasted, Some("It does not fit what the board showed.".into()));
            } else if odds.is_by_spelling() {
                return unknown_word();
            }
            match Verdict::of_cost(odds.cost(chance_of_hit(odds))) {
                Verdict::Best | Verdict::Good => (Verdict::Good, None),
                _ => (Verdict::Inaccuracy, Some("It fit, but a letter was safer.".into())),
            }
        })
    }

    fn note(
        &self,
        before: &Board,
        after: &Board,
        result: String,
        lesson: &'static str,
        chance_of_hit: impl FnOnce(&Odds) -> f64,
        judge: impl FnOnce(&Odds) -> (Verdict, Option<String>),
    ) -> Result<Note, Canceled> {
        let odds = self.odds(before)?;
        let (verdict, remark) = match &odds {
            Some(odds) => judge(odds),
            None => (Verdict::Unrated, Some("I do not know this language.".into())),
        };
        let is_solved = after.display == self.puzzle.word;
        let left = if is_solved { 0 } else { self.odds(after)?.map_or(0, |odds| odds.fitting) };
        let progress = match left {
            0 => None,
            1 => Some("That left just one word that I know.".to_owned()),
            _ => Some(format!("That left {} words that fit.", grouped(left))),
        };
        let chance = odds.as_ref().map(chance_of_hit);
        let cost = match verdict {
            Verdict::Best => Some(0.0),
            _ => odds.as_ref().zip(chance).map(|(odds, chance)| odds.cost(chance).max(0.0)),
        };
        let luck = chance.and_then(|hit| match after.display == before.display {
            true => Luck::of(0.0, 1.0 - hit, hit),
            false => Luck::of(1.0 - hit, hit, 0.0),
        });
        Ok(Note {
            result,
            // A child reads these notes, so the count comes last, as a sentence.
            possibilities: None,
            best: odds.as_ref().and_then(Odds::best).map(|(letter, _)| letter.to_string()),
            case_for_best: None,
            verdict,
            cost,
            luck,
            remarks: remark.into_iter().chain(progress).collect(),
            lesson,
        })
    }
}

/// Whether the letters of `word` can be laid on the board, however they were spaced and accented.
fn could_be(word: &str, board: &Board) -> bool {
    let mut letters = cells(word).flat_map(|cell| Letter::all_in(cell, board.alphabet));
    let fits = cells(&board.display).all(|cell| match cell {
        BLANK => letters.next().is_some_and(|letter| !board.tried.contains(&letter)),
        _ => Letter::all_in(cell, board.alphabet).all(|shown| letters.next() == Some(shown)),
    });
    fits && letters.next().is_none()
}

fn unknown_word() -> (Verdict, Option<String>) {
    (Verdict::Unrated, Some("No word that I know fit.".into()))
}

fn list_reason(chance: f64, fitting: u64) -> String {
    let hits = (chance * fitting as f64).round() as u64;
    match counted(fitting, "possibility") {
        left if fitting == 1 => format!("It is in the only word that fits: {left} remains."),
        left if fitting == hits => format!("It is in all of the {left} that remain."),
        left => format!("It is in {} of the {left} that remain.", grouped(hits)),
    }
}

fn english_reason(chance: f64, odds: &Odds) -> String {
    match odds.fitting {
        _ if odds.is_by_spelling() => {
            "No word that I know fits, so I went by English spelling.".into()
        }
        _ if odds.unknown >= 0.5 => format!(
            "It has {} chance. The possibilities that I know are rare, so I went by English spelling too.",
            percent(chance)
        ),
        0 => format!("Going by the English words that fit, it has {} chance.", percent(chance)),
        1 => "It is in the only possibility that I know.".into(),
        fitting => format!(
            "It has {} chance. Of the {} possibilities in English, I count familiar ones more.",
            percent(chance),
            grouped(fitting)
        ),
    }
}

/// A chance with its article, as in "an 80%". Only a certainty is rounded to 0 or 100.
fn percent(chance: f64) -> String {
    let rounded = (chance * 100.0).round() as u32;
    let percent = if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded };
    let article = if matches!(percent, 8 | 11 | 18 | 80..=89) { "an" } else { "a" };
    format!("{article} {percent}%")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hangman::alphabet::Alphabet;
    use crate::games::hangman::word_source::WordSource;
    use crate::games::hangman::words::STANDARD_WORDS;
    use crate::monitor::Unwatched;

    const STANDARD_MISSES: usize = 5;

    fn misses_by_hints(puzzle: &Puzzle) -> usize {
        let mut board = Board::hiding(&puzzle.word, puzzle.alphabet);
        let mut misses = 0;
        while board.display != puzzle.word {
            let letter = Coach::of(puzzle, &Unwatched).hint(&board).unwrap().play;
            misses += usize::from(board.try_letter(&puzzle.word, letter) == 0);
        }
        misses
    }

    fn chosen(word: &str) -> Puzzle {
        Puzzle::bare(word.to_uppercase(), Alphabet::Standard)
    }

    fn verdicts(puzzle: &Puzzle, letters: &str) -> Vec<Verdict> {
        let mut board = Board::hiding(&puzzle.word, puzzle.alphabet);
        let judge = |letter| {
            let verdict =
                Coach::of(puzzle, &Unwatched).annotate_letter(&board, letter).unwrap().verdict;
            board.try_letter(&puzzle.word, letter);
            verdict
        };
        Board::after("", letters).tried.into_iter().map(judge).collect()
    }

    #[test]
    fn hints_win_all_the_standard_words() {
        for word in STANDARD_WORDS.lines() {
            assert!(
                misses_by_hints(&WordSource::Standard.puzzle(word, &Unwatched).unwrap())
                    < STANDARD_MISSES,
                "{word}"
            );
        }
    }

    #[test]
    fn hints_win_ordinary_long_words() {
        let words = "argument bargain cautious delivery evidence furniture generous hesitate \
            innocent jealousy knowledge landlord membership negotiate obstacle patience quantity \
            relative shortage threaten";
        let won = words.split(' ').filter(|word| misses_by_hints(&chosen(word)) < STANDARD_MISSES);
        assert!(won.count() >= 18);
    }

    #[test]
    fn hints_get_to_every_letter_of_any_secret() {
        for secret in ["jazz quiz", "Łódź", "crème brûlée", "ISO9000", "a_b", "cœur", "zzxq"]
        {
            assert!(misses_by_hints(&chosen(secret)) < 26, "{secret}");
        }
        for secret in ["щука", "ψυχή", "한국"] {
            assert_eq!(misses_by_hints(&chosen(secret)), 0, "{secret}");
        }
    }

    #[test]
    fn a_review_goes_by_english_and_never_faults_a_hit() {
        assert!(verdicts(&chosen("pizza"), "zpia").iter().all(|&verdict| verdict <= Verdict::Good));
        let drawn = verdicts(&WordSource::Standard.puzzle("BANANA", &Unwatched).unwrap(), "eqsabn");
        assert_eq!(drawn, verdicts(&chosen("banana"), "eqsabn"));
        assert_eq!(drawn[..2], [Verdict::Best, Verdict::Mistake]);
    }

    #[test]
    fn a_wrong_word_is_wasted_only_if_the_board_ruled_it_out() {
        let puzzle = chosen("ice cream");
        let board = Board::after(&puzzle.word, "ieat");
        let verdict =
            |word| Coach::of(&puzzle, &Unwatched).annotate_word(&board, word).unwrap().verdict;
        assert_eq!(verdict("ICECREAM"), Verdict::Best);
        assert_eq!(verdict("ICEBREAK"), Verdict::Inaccuracy);
        assert_eq!([verdict("ICE TREAT"), verdict("ICE CREAMS")], [Verdict::Wasted; 2]);
    }

    #[test]
    fn hints_win_most_words_that_the_dictionary_lacks() {
        let words = "unfrobbed nonwizardly overglittering snorkelish hyperlemonic quasifeline \
            moonstruckness preflattened antibanana cloudologist";
        let missed = words.split(' ').map(|word| misses_by_hints(&chosen(word)));
        assert!(missed.filter(|&misses| misses < 6).count() >= 7);
    }

    /// Prints how often hints win the words in the file `WORDS`, less any that are built in. Run it
    /// with `cargo test --lib hint_win_rate -- --ignored --nocapture`.
    #[test]
    #[ignore = "a measurement, which needs a word list"]
    #[expect(clippy::print_stdout)]
    fn hint_win_rate() {
        let text = std::fs::read_to_string(std::env::var("WORDS").unwrap()).unwrap();
        let is_new = |word: &&str| !lexicon().iter().any(|it| it.word.eq_ignore_ascii_case(word));
        let misses: Vec<_> =
            text.lines().filter(is_new).map(|word| misses_by_hints(&chosen(word))).collect();
        let [five, six] =
            [5, 6].map(|allowed| misses.iter().filter(|&&made| made < allowed).count());
        println!("of {}, hints won {five} at five misses and {six} at six", misses.len());
        assert!(six * 2 > misses.len());
    }
}
