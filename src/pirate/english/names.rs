//! Tells the names in English text from words that have a capital for some other reason.

use super::context::Context;
use super::heading::{TitleLine, is_capitalized, is_minor};
use super::lists::{List, Lists, is_abbreviation};
use super::neighbor::Neighbor;
use super::sense::SenseRules;
use crate::pirate::scan::spelling::padded;

/// Whether a match is a name or part of one. `is_key` tells the words of the vocabulary.
#[inline]
pub(crate) fn is_name(
    context: Context,
    sense: &SenseRules,
    is_key: impl FnMut(&[u8]) -> bool,
) -> bool {
    let Context { matched, .. } = context;
    let place =
        Surroundings { before: context.near_before(), matched, after: context.near_after() };
    let capitals = match matched.iter().any(u8::is_ascii_uppercase) {
        true => place.own_words().filter(|word| is_capitalized(word)).count(),
        false => 0,
    };
    if capitals == 0 && !sense.joins_names {
        return false;
    }
    if !matched.iter().any(u8::is_ascii_lowercase) {
        return place.is_state() || sense.begins_names && place.is_acronym();
    }
    // The `IT` of `IT is looking into it`.
    if matches!(matched, [b'A'..=b'Z', b'A'..=b'Z', ..]) {
        return true;
    }
    let is_name_in_prose = if capitals == 0 {
        place.links_names()
    } else if !sense.begins_names {
        place.is_within_title()
    } else if capitals == 1 && is_capitalized(matched) && opens_sentence(place.before) {
        place.begins_name()
    } else {
        !place.addresses_someone()
    };
    is_name_in_prose
        && TitleLine::around(context).is_none_or(|line| place.is_name_in(&line, sense, is_key))
}

/// Whether a word that `after` follows may join two names. It does not branch, being asked often.
#[inline(always)]
pub(crate) fn may_link_names(after: &[u8]) -> bool {
    let [gap, next @ .., beyond]: [u8; 6] = padded(after);
    (gap == b' ')
        & (next[0].is_ascii_uppercase() | (next == *b"the ") & beyond.is_ascii_uppercase())
}

/// A match and the text beside it.
struct Surroundings<'a> {
    before: &'a [u8],
    matched: &'a [u8],
    after: &'a [u8],
}

impl Surroundings<'_> {
    fn own_words(&self) -> impl Iterator<Item = &[u8]> {
        self.matched.split(|&byte| byte == b' ')
    }

    fn previous(&self) -> Neighbor<'_> {
        Neighbor::last(self.before).0
    }

    fn next(&self) -> Neighbor<'_> {
        Neighbor::first(self.after).0
    }

    /// `Toledo, OH` or `Hilo HI 96720`.
    fn is_state(&self) -> bool {
        if !List::State.has(self.matched) || self.after.starts_with(b"!") {
            return false;
        }
        let has_zip = matches!(self.next(), Neighbor::Word([b'0'..=b'9', ..]));
        let follows_city = match Neighbor::last(self.before) {
            (Neighbor::Comma, earlier) => Neighbor::last(earlier).0.word().is_some_and(|city| {
                is_capitalized(city)
                    && (city.iter().any(u8::is_ascii_lowercase)
                        || self.next() == Neighbor::Boundary)
            }),
            _ => false,
        };
        has_zip || follows_city
    }

    /// The `CAT` of `a CAT scan`: no neighbor is shouted too.
    fn is_acronym(&self) -> bool {
        let neighbors = [self.previous(), self.next()].map(Neighbor::word);
        let mut words = neighbors.into_iter().flatten().peekable();
        words.peek().is_some() && words.all(|word| word.iter().any(u8::is_ascii_lowercase))
    }

    /// The `of` in `Bank of America`. The first word of a sentence has a capital anyway, so after
    /// it only `of` is taken to join a name.
    fn links_names(&self) -> bool {
        let (previous, earlier) = Neighbor::last(self.before);
        may_link_names(self.after)
            && is_proper(previous)
            && self.next() != Neighbor::Word(b"I")
            && (self.matched == b"of" || !opens_sentence(earlier))
    }

    /// The `With` in `we saw Gone With the Wind`.
    fn is_within_title(&self) -> bool {
        let previous = self.previous();
        let has_capital_next = self.next().word().is_some_and(is_capitalized);
        is_proper(previous) || previous.word().is_some() && has_capital_next
    }

    /// The first word of `Lady Gaga sang` or `University of Toledo`.
    fn begins_name(&self) -> bool {
        match Neighbor::first(self.after) {
            (Neighbor::Word(b"of"), later) => may_link_names(later),
            (next, _) => next.word().is_some_and(is_capitalized),
        }
    }

    /// `Hello, Friend!`, but not the end of a list of names or of a signature.
    fn addresses_someone(&self) -> bool {
        let is_set_off = match Neighbor::last(self.before) {
            (Neighbor::Word(word), _) => List::BeforeAddress.has(word),
            (Neighbor::Comma, earlier) => {
                let (word, earliest) = Neighbor::last(earlier);
                !is_proper(word) || opens_sentence(earliest)
            }
            (Neighbor::Boundary, _) => opens_sentence(self.before),
        };
        is_set_off && self.next().word().is_none()
    }

    /// Whether the match is a name in a `line` of Title Case. The line is a heading if it has words
    /// such as `the` and `for`, or only words of the vocabulary. Otherwise the whole line is a
    /// name, as `Kansas City Bank` is.
    fn is_name_in(
        &self,
        line: &TitleLine,
        sense: &SenseRules,
        mut is_key: impl FnMut(&[u8]) -> bool,
    ) -> bool {
        let shows_grammar = |word: &[u8]| match is_capitalized(word) {
            true => Lists::of(word).meets(Lists::GRAMMAR),
            false => word != b"of" && !line.is_sentence(),
        };
        let mut is_unknown = |word: &[u8]| {
            !is_minor(word) && !self.own_words().any(|own| own == word) && !is_key(word)
        };
        if !line.is_marked() && !line.words().any(shows_grammar) {
            return line.words().any(is_unknown);
        }
        let forms_names = self.own_words().any(|word| List::NamePart.has(word));
        let is_stranger = |word: &[u8]| List::Other.has(word) && is_unknown(word);
        let neighbors = [self.previous(), self.next()];
        sense.begins_names
            && forms_names
            && neighbors.into_iter().filter_map(Neighbor::word).any(is_stranger)
    }
}

/// Whether a neighbor has a capital, and could be a name.
fn is_proper(neighbor: Neighbor) -> bool {
    neighbor
        .word()
        .is_some_and(|word| is_capitalized(word) && !Lists::of(word).meets(Lists::GRAMMAR))
}

/// Whether the word after `before` would have a capital even if it were no name.
fn opens_sentence(before: &[u8]) -> bool {
    let (Neighbor::Boundary, earlier) = Neighbor::last(before) else { return false };
    let shortened = earlier.strip_suffix(b".").and_then(|text| Neighbor::last(text).0.word());
    !earlier.ends_with(b"&")
        && !shortened.is_some_and(|word| is_capitalized(word) && is_abbreviation(word))
}
