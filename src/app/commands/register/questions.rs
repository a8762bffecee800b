//! The eleven questions, and how a line becomes an answer.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use crate::app::commands::play::contest_names;
use crate::store::Answer;
use crate::text::number;
use crate::text::{folded, is_control, joined, listed, quoted, without_invisibles};

/// How guests appear in a table, and so a name that no player may take.
pub(crate) const GUEST: &str = "(guest)";
pub(super) const NAME: &str = QUESTIONS[0].field;
const MAX_NAME_CHARS: usize = 80;

pub(crate) struct Question {
    pub(crate) field: &'static str,
    pub(crate) label: &'static str,
    pub(crate) kind: Kind,
    pub(super) need: Need,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Name,
    Text,
    Number { low: i64, high: i64 },
    OneOf(&'static [&'static str]),
    AnyOf(&'static [&'static str]),
    Game,
    YesNo,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Need {
    Required,
    Optional,
}

// Scripts answer by number, so a list may grow only at its end.
const MUSIC: &[&str] =
    &["rock", "jazz", "classical", "pop", "hip hop", "electronic", "folk", "other"];
const SEXES: &[&str] = &["female", "male", "other", "prefer not to say"];
const CONTINENTS: &[&str] =
    &["Africa", "Antarctica", "Asia", "Australia", "Europe", "North America", "South America"];
const LEVELS: &[&str] = &["beginner", "casual", "expert"];

pub(crate) const QUESTIONS: [Question; 11] = {
    use Need::{Optional, Required};
    const fn ask(field: &'static str, label: &'static str, kind: Kind, need: Need) -> Question {
        Question { field, label, kind, need }
    }
    [
        ask("name", "Name", Kind::Name, Required),
        ask("age", "Age", Kind::Number { low: 1, high: 130 }, Required),
        ask("favorite_color", "Favorite color", Kind::Text, Required),
        ask("music", "Favorite music", Kind::OneOf(MUSIC), Required),
        ask("sex", "Sex", Kind::OneOf(SEXES), Required),
        ask("continents", "Continents visited", Kind::AnyOf(CONTINENTS), Required),
        ask("hometown", "Hometown", Kind::Text, Optional),
        ask("experience", "Puzzle experience", Kind::OneOf(LEVELS), Optional),
        ask("favorite_game", "Favorite game", Kind::Game, Optional),
        ask("played_before", "Played Mastermind before", Kind::YesNo, Optional),
        ask(
            "lucky_number",
            "Lucky number",
            Kind::Number { low: i64::MIN, high: i64::MAX },
            Optional,
        ),
    ]
};

impl Kind {
    pub(super) fn choices(self) -> Vec<&'static str> {
        match self {
            Self::OneOf(choices) | Self::AnyOf(choices) => choices.to_vec(),
            Self::Game => contest_names().collect(),
            Self::YesNo => vec!["yes", "no"],
            Self::Name | Self::Text | Self::Number { .. } => Vec::new(),
        }
    }

    /// What a right answer looks like, as a sentence.
    pub(super) fn guidance(self) -> String {
        match self {
            Self::Name => format!("Type a name of up to {MAX_NAME_CHARS} characters."),
            Self::Text => "Type a few words.".into(),
            Self::Number { low: i64::MIN, .. } => "Type a whole number.".into(),
            Self::Number { low, high } => format!("Type a whole number from {low} to {high}."),
            Self::AnyOf(_) => "Type their names or numbers with commas between, or none.".into(),
            Self::OneOf(_) | Self::Game | Self::YesNo => {
                format!("Type {}.", listed(self.choices(), "or"))
            }
        }
    }

    /// Reads a line that is not blank, or says what is wrong and what would be right.
    pub(crate) fn parse(self, line: &str) -> Result<Answer, String> {
        self.read(line).map_err(|problem| format!("{problem}. {}", self.guidance()))
    }

    fn read(self, line: &str) -> Result<Answer, String> {
        if matches!(self, Self::Name | Self::Text) && line.contains(is_control) {
            return Err("That has a control character in it".into());
        }
        let line = &*without_invisibles(line);
        match self {
            Self::Name if line.nfc().count() > MAX_NAME_CHARS => {
                Err("That name is too long".into())
            }
            Self::Name if folded(line) == GUEST => Err("That name stands for all guests".into()),
            _ if line.replace(char::is_whitespace, "").width() == 0 => {
                Err("That has nothing to see in it".into())
            }
            Self::Name | Self::Text => Ok(Answer::Text(line.into())),
            Self::Number { low, high } => match number::plain(line) {
                Ok(number) if (low..=high).contains(&number) => Ok(Answer::Number(number)),
                Ok(number) => Err(format!("{number} is out of range")),
                Err(error) => Err(format!("{} {error}", quoted(line))),
            },
            Self::OneOf(_) | Self::Game => Ok(Answer::Text(pick(&self.choices(), line)?.into())),
            Self::YesNo => Ok(Answer::YesNo(pick(&self.choices(), line)? == "yes")),
            Self::AnyOf(choices) => pick_several(choices, line).map(Answer::Several),
        }
    }
}

/// The choice that `text` gives by its number, its name or a prefix of no other.
fn pick(choices: &[&'static str], text: &str) -> Result<&'static str, String> {
    let typed = folded(text);
    if let Some(&choice) =
        typed.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?))
    {
        return Ok(choice);
    }
    let begun: Vec<_> =
        choices.iter().copied().filter(|choice| folded(choice).starts_with(&typed)).collect();
    match begun[..] {
        [choice] => Ok(choice),
        [] => Err(format!("{} is not on the list", quoted(text))),
        _ => Err(format!("{} could be {}", quoted(text), listed(begun, "or"))),
    }
}

/// The choices that `line` names, each once and in the order of the list.
fn pick_several(choices: &[&'static str], line: &str) -> Result<Vec<String>, String> {
    if line.eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    let is_numbers = line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b' '));
    let line = line.replace(" and ", ",");
    let items = line
        .split(|c| c == ',' || is_numbers && c == ' ')
        .map(str::trim)
        .filter(|item| !item.is_empty());
    let picked = items.map(|item| match item.to_lowercase().as_str() {
        "none" => Err("'none' cannot go with others".to_owned()),
        "oceania" => pick(choices, "australia"),
        _ => pick(choices, item),
    });
    match picked.collect::<Result<Vec<_>, _>>()? {
        picked if picked.is_empty() => Err("That names nothing on the list".into()),
        picked => Ok(choices
            .iter()
            .filter(|choice| picked.contains(choice))
            .map(|&choice| choice.into())
            .collect()),
    }
}

/// An answer as the form and `players` show it.
pub(crate) fn shown(answer: &Answer) -> String {
    match answer {
        Answer::Text(text) => text.clone(),
        Answer::Number(number) => number.to_string(),
        Answer::YesNo(yes) => if *yes { "yes" } else { "no" }.into(),
        Answer::Several(items) if items.is_empty() => "none".into(),
        Answer::Several(items) => joined(items, ", "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(question: usize, line: &str) -> Result<String, String> {
        QUESTIONS[question - 1].kind.read(line).map(|answer| shown(&answer))
    }

    #[test]
    fn a_list_takes_a_number_a_name_or_a_unique_prefix() {
        for line in ["2", "jazz", "JA"] {
            assert_eq!(answer(4, line).unwrap(), "jazz");
        }
        assert_eq!(answer(5, "male").unwrap(), "male");
        assert_eq!(answer(10, "N").unwrap(), "no");
        assert_eq!(
            answer(6, "south, 3, asia and Oceania,").unwrap(),
            "Asia, Australia, South America"
        );
        assert_eq!(answer(6, "5 1").unwrap(), "Africa, Europe");
        assert_eq!(answer(6, "None").unwrap(), "none");
        assert_eq!(
            answer(6, "a").unwrap_err(),
            "'a' could be Africa, Antarctica, Asia or Australia"
        );
    }

    #[test]
    fn bad_answers_are_refused() {
        let long_name = "é".repeat(81);
        let cases = [
            (1, &*long_name),
            (1, "(Guest)"),
            (1, "A\x1b[2J"),
            (1, "\u{200b}"),
            (3, "a\tb"),
            (7, "a\u{202e}b"),
        ];
        let more = [
            (2, "0"),
            (2, "131"),
            (2, "7.5"),
            (4, "0"),
            (4, "99"),
            (6, ","),
            (6, "none, asia"),
            (11, "seven"),
        ];
        for (question, line) in cases.into_iter().chain(more) {
            assert!(answer(question, line).is_err(), "{question}: {line}");
        }
        assert!(answer(1, &"e\u{301}".repeat(80)).is_ok());
    }
}
