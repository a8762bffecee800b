//! The odds when the secret is one of a list's words, each as likely as the next.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Odds;
use crate::games::hangman::board::Board;
use crate::games::hangman::english::USUAL_ORDER;
use crate::games::hangman::letter::{Letter, cells};
use crate::games::hangman::packed_words::until_canceled;
use crate::monitor::{self, Canceled, Monitor};

pub(crate) fn odds<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
    board: &Board,
    monitor: &dyn Monitor,
) -> Result<Odds, Canceled> {
    let fitting = || until_canceled(words.clone(), monitor).filter(|word| board.fits(word));
    let mut count = 0;
    let mut hits = BTreeMap::<Letter, u64>::new();
    for word in fitting() {
        count += 1;
        board.untried_in(word).into_iter().for_each(|letter| *hits.entry(letter).or_default() += 1);
    }
    let most = hits.values().copied().max();
    let mut ranked: Vec<_> = hits.into_iter().collect();
    // Of the safest letters, the one whose places tell the most words apart comes first.
    ranked.sort_by_cached_key(|&(letter, hits)| {
        let told_apart = if Some(hits) == most { patterns(fitting(), letter) } else { 0 };
        let rarity = USUAL_ORDER.find(letter.as_char()).unwrap_or(usize::MAX);
        (Reverse((hits, told_apart)), rarity)
    });

    let share = |words: u64| words as f64 / count as f64;
    let odds = Odds {
        chances: ranked.into_iter().map(|(letter, hits)| (letter, share(hits))).collect(),
        fitting: count,
        likeliest: fitting().next().map(|word| (word.into(), share(1))),
        unknown: 0.0,
    };
    monitor::check(monitor).map(|()| odds)
}

/// In how many different ways `letter` can sit in `words`.
fn patterns<'a>(words: impl Iterator<Item = &'a str>, letter: Letter) -> usize {
    let places = |word| cells(word).map(|cell| letter.is_in(cell)).collect::<Vec<_>>();
    words.map(places).collect::<HashSet<_>>().len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unwatched;

    #[test]
    fn only_words_that_fit_all_that_is_known_count() {
        // EEL would show a second E, TEN has a missed letter, and BEET is too long.
        let words = ["EEL", "TEN", "BEET", "BED", "RED", "HEM", "WED"];
        let mut board = Board::after("BED", "et");
        board.try_word("BED", "WED");
        let odds = odds(words.into_iter(), &board, &Unwatched).unwrap();
        let (letter, chance) = odds.best().unwrap();
        assert_eq!((letter.as_char(), chance, odds.fitting), ('D', 2.0 / 3.0, 3));
    }

    #[test]
    fn of_two_safe_letters_the_more_telling_is_chosen() {
        let best =
            odds(["EZB", "ECZ"].into_iter(), &Board::after("EZB", ""), &Unwatched).unwrap().best();
        assert_eq!(best.unwrap().0.as_char(), 'Z');
    }
}
