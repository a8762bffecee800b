//! What Tab offers at the shell's prompt, read off the grammar and spelled as the parser reads it.

use std::path::{Path, is_separator};

use clap::{Arg, Command, ValueHint};

use super::spelling::{TypedWord, escaped, in_open_quote, protected, take_word};
use crate::app::cli::cursor::{FreeForm, GrammarCursor, WordRole, names_a_file};
use crate::app::cli::with_home;
use crate::app::commands::play::{GameKind, plain_words};
use crate::console::{Completion, Offer};
use crate::text::is_control;

pub(crate) fn complete(grammar: &Command, players: &[String], typed: &str) -> Completion {
    let mut cursor = GrammarCursor::start(grammar);
    let mut first_operand = None;
    let mut rest = typed;
    let (start, word) = loop {
        rest = rest.trim_start();
        let start = typed.len() - rest.len();
        let word = take_word(&mut rest);
        if rest.is_empty() {
            break (start, word);
        } else if cursor.step(&word.text) == WordRole::Operand {
            first_operand.get_or_insert(start);
        }
    };
    let command = cursor.command();
    let values = |arg, start| values(arg, players, typed, start);

    if let Some(option) = cursor.awaited().filter(|_| !word.text.starts_with("--")) {
        values(option, start)
    } else if cursor.is_verbatim() {
        Completion { start, offers: Vec::new() }
    } else if let Some((name, _)) = typed[start..].split_once('=')
        && let Some(option) = cursor.option(name)
    {
        values(option, start + name.len() + 1)
    } else if word.text.starts_with('-') {
        options(command, typed, start)
    } else if cursor.wants_command() {
        Completion::among(typed, start, command.get_subcommands().map(Command::get_name))
    } else if cursor.free_form() == Some(FreeForm::Name) {
        // A name may hold spaces, so it starts at its first word.
        Completion::among(typed, first_operand.unwrap_or(start), players)
    } else {
        let game = GameKind::named(command.get_name()).into_iter();
        let words =
            game.flat_map(|kind| plain_words::values_of(command, kind.drawing_options).concat());
        let mut offers = Completion::among(typed, start, words).offers;
        offers.extend(command.get_positionals().flat_map(|arg| values(arg, start).offers));
        if offers.is_empty() {
            options(command, typed, start)
        } else {
            Completion { start, offers }
        }
    }
}

fn options(command: &Command, typed: &str, start: usize) -> Completion {
    let mut shown: Vec<_> = command.get_arguments().filter(|arg| !arg.is_hide_set()).collect();
    shown.sort_by_key(|arg| arg.is_global_set());
    let names = shown.into_iter().filter_map(Arg::get_long).map(|long| format!("--{long}"));
    Completion::among(typed, start, names)
}

/// The values of `arg` that begin with `typed[start..]`.
fn values(arg: &Arg, players: &[String], typed: &str, start: usize) -> Completion {
    let spelled = &typed[start..];
    let word = take_word(&mut &*spelled);
    let choices = arg.get_possible_values();
    let mut completion =
        Completion::among(typed, start, choices.iter().map(|value| value.get_name()));
    if names_a_file(arg) {
        completion.offers.extend(paths(spelled, &word));
    } else if arg.get_value_hint() == ValueHint::Username {
        let stem = word.text.to_lowercase();
        let names = players.iter().filter(|name| name.to_lowercase().starts_with(&stem));
        completion.offers.extend(names.map(|name| Offer::word(protected(name))));
    }
    completion
}

/// The files and folders whose paths begin with `word`, which was typed as `spelled`.
fn paths(spelled: &str, word: &TypedWord) -> Vec<Offer> {
    let (folder, stem) = word.text.split_at(word.text.rfind(is_separator).map_or(0, |at| at + 1));
    let entries =
        Path::new(".").join(with_home(folder.as_ref())).read_dir().into_iter().flatten().flatten();
    let mut offers: Vec<_> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_hidden = name.starts_with('.') && stem.is_empty();
            let tail =
                name.strip_prefix(stem).filter(|_| !is_hidden && !name.contains(is_control))?;
            let is_folder = entry.path().is_dir();
            let slash = if is_folder { "/" } else { "" };
            let replacement = match escaped(tail).filter(|_| word.open_quote.is_none()) {
                Some(tail) => format!("{spelled}{tail}{slash}"),
                None => {
                    let quote = word.open_quote.unwrap_or('"');
                    let end = if is_folder { '/' } else { quote };
                    format!("{}{end}", in_open_quote(&format!("{folder}{name}"), quote))
                }
            };
            Some(Offer { label: format!("{name}{slash}"), replacement })
        })
        .collect();
    offers.sort_by(|a, b| a.label.cmp(&b.label));
    offers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::cli::{PromptLine, whole};

    fn completed(typed: &str) -> Vec<String> {
        let grammar = whole::<PromptLine>();
        let Completion { start, offers } =
            complete(&grammar, &["Ada Lovelace".into(), "Bo".into()], typed);
        let line = |offer: &Offer| format!("{}{}", &typed[..start], offer.replacement.trim_end());
        offers.iter().map(line).collect()
    }

    #[test]
    fn each_place_offers_what_belongs_there() {
        assert_eq!(completed("Pr"), ["primes", "prefer", "progress"]);
        assert_eq!(completed("help mas"), ["help mastermind"]);
        assert_eq!(completed("--seed 3 PLAY gu"), ["--seed 3 PLAY guess"]);
        assert_eq!(completed("mastermind --no"), ["mastermind --no-repeats"]);
        assert_eq!(completed("mastermind --strategy k"), ["mastermind --strategy knuth"]);
        assert_eq!(completed("mastermind --strategy=k"), ["mastermind --strategy=knuth"]);
        assert_eq!(completed("hangman --secret --mi"), ["hangman --secret --misses"]);
        assert_eq!(completed("scores g"), ["scores guess"]);
        assert_eq!(completed("login ada l"), ["login Ada Lovelace"]);
        assert_eq!(completed("history --player a"), ["history --player \"Ada Lovelace\""]);
        assert_eq!(completed("fa"), ["factor"]);
        assert_eq!(completed("words Cargo.t"), ["words Cargo.toml"]);
        assert_eq!(completed("match h"), ["match hangman"]);
        assert_eq!(completed("match guess Bo a"), ["match guess Bo \"Ada Lovelace\""]);
        assert_eq!(completed("match guess Bo --ro"), ["match guess Bo --rounds"]);
        assert!(completed("chess ").is_empty());
    }

    #[cfg(unix)]
    #[test]
    fn a_completed_path_is_read_back_as_that_file() {
        use crate::app::shell::words::split;

        for name in ["a$b", "a'b", "a\"b", "a b", "a\\b", "a\\ b", "a#b", "a\u{202f}b", "a=b&(c)"] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join(name);
            std::fs::write(&file, "").unwrap();
            for opening in [" ", " '", " \"", "="] {
                let typed = format!("pirate --file{opening}{}/a", folder.path().display());
                let [line] = &completed(&typed)[..] else { panic!("{typed}") };
                let words = split(&whole::<PromptLine>(), line, Vec::new).unwrap();
                let path = words.last().unwrap().trim_start_matches("--file=");
                assert_eq!(Path::new(path), file, "{line}");
            }
        }
    }
}
