//! Plain words in place of a game's options, as in `mastermind puzzle hard`.

use std::any::TypeId;

use clap::{Arg, Command};

/// Whether `option` takes any text, which may then be several words.
pub(crate) fn takes_text(option: &Arg) -> bool {
    option.get_value_parser().type_id() == TypeId::of::<String>()
}

/// The option that `word` stands for by being its name or one of its known values.
pub(super) fn option_for(game: &Command, word: &str) -> Option<String> {
    options(game).find_map(|(long, option)| spelled_out(long, option, word))
}

/// Whether `word` is meant as a plain word, rather than as one of the operands of `game`.
pub(crate) fn is_one(game: &Command, word: &str) -> bool {
    let has_operands = game.get_positionals().next().is_some();
    !word.starts_with('-') && (!has_operands || option_for(game, word).is_some())
}

/// The options that `words` stand for. If an option needs a text, all the other words are that
/// text. A word that means nothing is left as it is, for the parser to refuse.
pub(crate) fn as_options(game: &Command, words: &[String]) -> Vec<String> {
    let needs_text = |option: &Arg| {
        takes_text(option) && option.get_num_args().is_none_or(|count| count.min_values() > 0)
    };
    let text_option = options(game).find(|(_, option)| needs_text(option));
    let (mut spelled, mut text) = (Vec::new(), Vec::new());
    for word in words {
        let mut others = options(game).filter(|(_, option)| !needs_text(option));
        let lacks_dashes = options(game).any(|(long, _)| long.eq_ignore_ascii_case(word));
        match others.find_map(|(long, option)| spelled_out(long, option, word)) {
            Some(option) => spelled.push(option),
            None if text_option.is_some() && !lacks_dashes => text.push(word.as_str()),
            None => spelled.push(word.clone()),
        }
    }
    if let Some((long, _)) = text_option.filter(|_| !text.is_empty()) {
        spelled.push(format!("--{long}={}", text.join(" ")));
    }
    spelled
}

/// The known values of each of the `named` options of `game`, for Tab and for help.
pub(crate) fn values_of(game: &Command, named: &[&str]) -> Vec<Vec<String>> {
    let values = |name: &&str| {
        let (_, option) = options(game).find(|(long, _)| long == name)?;
        let values = option.get_action().takes_values().then(|| option.get_possible_values())?;
        Some(values.iter().map(|value| value.get_name().to_owned()).collect())
    };
    named.iter().filter_map(values).collect()
}

/// The game's own options, each with its name.
fn options(game: &Command) -> impl Iterator<Item = (&str, &Arg)> {
    let own = game.get_arguments().filter(|arg| !arg.is_global_set() && !arg.is_hide_set());
    own.filter_map(|arg| Some((arg.get_long()?, arg)))
}

fn spelled_out(long: &str, option: &Arg, word: &str) -> Option<String> {
    if !option.get_action().takes_values() {
        return long.eq_ignore_ascii_case(word).then(|| format!("--{long}"));
    }
    let is_value = option.get_possible_values().iter().any(|value| value.matches(word, true));
    is_value.then(|| format!("--{long}={word}"))
}
