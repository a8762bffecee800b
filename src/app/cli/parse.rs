//! From words to a parsed command, for the command line and the prompt alike.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::StyledStr;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command};

use super::cursor::{GrammarCursor, WordRole, has_optional_value, names_a_file};
use super::{advice, help};
use crate::app::commands::play::plain_words;
use crate::app::session::Caller;
use crate::text::joined;

/// Why some words gave no command to run.
pub(crate) enum Unparsed {
    /// They ask for help or the version, and here it is.
    Answer(StyledStr),
    Mistake(String),
}

pub(crate) fn parse(
    grammar: &mut Command,
    words: impl IntoIterator<Item: Into<OsString>>,
    caller: Caller,
) -> Result<ArgMatches, Unparsed> {
    let words = with_matching_files(grammar, words.into_iter().map(Into::into));
    let words = tidied(&mut GrammarCursor::start(grammar), words.into_iter());
    if words == ["help", "all"] {
        return Err(Unparsed::Answer(help::all_commands(grammar).into()));
    }
    grammar.try_get_matches_from_mut(&words).map_err(|error| {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        let mut cursor = GrammarCursor::start(grammar);
        for word in &words {
            cursor.step(word);
        }
        if error.use_stderr() {
            return Unparsed::Mistake(advise(&error, grammar, &cursor, &words, caller));
        }
        let is_brief = caller == Caller::Shell && cursor.command_names().count() == 1;
        let brief = is_brief.then(|| help::of_game(cursor.command())).flatten();
        Unparsed::Answer(brief.map_or_else(|| error.render(), Into::into))
    })
}

fn advise(
    error: &clap::Error,
    grammar: &Command,
    cursor: &GrammarCursor,
    words: &[String],
    caller: Caller,
) -> String {
    let is_known = error.kind() != ErrorKind::InvalidSubcommand;
    let command = cursor.command_names().filter(|_| is_known);
    let help = match caller {
        Caller::Shell => joined(["help"].into_iter().chain(command), " "),
        Caller::CommandLine => joined(["parlor"].into_iter().chain(command).chain(["--help"]), " "),
    };
    advice::on_inner_command(error, cursor.command())
        .or_else(|| advice::on_bare_word(error, cursor.command()))
        .or_else(|| advice::on_missing_quotes(error, grammar, words))
        .unwrap_or_else(|| advice::on_arguments(error, &help))
}

/// Puts the files that match in place of a pattern such as `week*.txt`, as a Unix shell would have.
fn with_matching_files(grammar: &Command, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut cursor = GrammarCursor::start(grammar);
    let mut expanded = Vec::new();
    for word in words {
        let text = word.to_string_lossy();
        let is_pattern =
            cursor.takes_many_paths() && text.contains(['*', '?']) && !Path::new(&word).exists();
        cursor.step(&text);
        let pattern = is_pattern.then(|| with_home(word.as_ref()));
        let matching = pattern.and_then(|pattern| glob::glob(pattern.to_str()?).ok());
        let files: Vec<_> = matching.into_iter().flatten().flatten().map(OsString::from).collect();
        expanded.extend(if files.is_empty() { vec![word] } else { files });
    }
    expanded
}

/// The words as clap needs them.
fn tidied(cursor: &mut GrammarCursor, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut tidied = Vec::<OsString>::new();
    let mut plain = Vec::new();
    let (mut follows_command, mut follows_text) = (false, false);
    while let Some(mut word) = words.next() {
        if cursor.is_path(&word.to_string_lossy()) {
            word = path_with_home(word);
        }
        let (text, is_last) = (word.to_string_lossy(), words.peek().is_none());
        let could_go_without = cursor.awaited().is_some_and(has_optional_value);
        let is_text = cursor.awaited().is_some_and(|option| may_go_on(option, &text));
        let role = cursor.step(&text);
        let is_help_request = follows_command && is_last && text.eq_ignore_ascii_case("help");
        follows_command = matches!(role, WordRole::Command(_));
        let is_plain = role == WordRole::Operand && !follows_text && cursor.is_plain_word(&text);
        follows_text = if role == WordRole::Operand { follows_text } else { is_text };
        match (role, tidied.last_mut()) {
            (WordRole::Filler, _) if is_last => tidied.push("play".into()),
            (WordRole::Filler, _) => {}
            // An unknown command may be a file's name, whose capitals matter.
            (WordRole::Command(_), _) if cursor.is_verbatim() && !cursor.asks_for_help() => {
                tidied.push(word)
            }
            (WordRole::Command(name) | WordRole::Option(name), _) if word.to_str().is_some() => {
                tidied.push(name.into());
            }
            // Standing apart, it would be taken for the next option.
            (WordRole::Value, Some(option)) if could_go_without && text.starts_with('-') => {
                option.push("=");
                option.push(&word);
            }
            (WordRole::Operand, _) if is_help_request && cursor.free_form().is_none() => {
                tidied.push(if cursor.asks_for_help() { word } else { "--help".into() });
            }
            _ if is_plain => plain.push(text.into_owned()),
            _ => tidied.push(word),
        }
    }
    tidied.extend(plain_words::as_options(cursor.command(), &plain).into_iter().map(Into::into));
    tidied
}

/// `path` with the home folder in place of an opening `~`.
pub(crate) fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(inside), Some(home)) => home.join(inside),
        _ => path.into(),
    }
}

/// The same for a word that is a path or `--option=path`. A system's shell leaves `~` alone there,
/// and in quotes.
fn path_with_home(word: OsString) -> OsString {
    match word.to_str().and_then(|text| text.strip_prefix("--")?.split_once('=')) {
        Some((name, path)) => OsString::from_iter([
            format!("--{name}=").into(),
            with_home(path.as_ref()).into_os_string(),
        ]),
        None => with_home(word.as_ref()).into(),
    }
}

/// Whether the words after `value` may be more of it that lack quotes, as in `--secret ice cream`.
fn may_go_on(option: &Arg, value: &str) -> bool {
    if names_a_file(option) {
        return !Path::new(value).is_file();
    }
    value.ends_with(',') || plain_words::takes_text(option) && value.contains(char::is_alphabetic)
}

/// The files that a parsed command is going to read.
pub(crate) fn files_named(grammar: &Command, matches: &ArgMatches) -> Vec<PathBuf> {
    let inner = matches.subcommand();
    let inner = inner.and_then(|(name, matches)| Some((grammar.find_subcommand(name)?, matches)));
    let Some((command, matches)) = inner else { return Vec::new() };
    let own = command.get_arguments().filter(|arg| names_a_file(arg) && !arg.is_global_set());
    let values = own.filter_map(|arg| matches.get_raw(arg.get_id().as_str())).flatten();
    values.map(PathBuf::from).chain(files_named(command, matches)).collect()
}

#[cfg(test)]
mod tests {
    use clap::Arg;

    use super::*;
    use crate::app::cli::grammar::{CommandLine, PromptLine, whole};

    fn tidy(grammar: &Command, line: &str) -> String {
        let words = tidied(&mut GrammarCursor::start(grammar), line.split(' ').map(OsString::from));
        words.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn the_command_line_and_the_prompt_are_lenient_alike() {
        for (typed, meant) in [
            ("--SEED 3 Play GUESS", "--seed 3 guess"),
            ("--player Play Hangman --Words=My.TXT", "--player Play hangman --words=My.TXT"),
            ("HELP Mastermind", "help mastermind"),
            ("primes HELP", "primes --help"),
            ("pirate Help", "pirate Help"),
            ("PIRATE --Vocab A Play --Vocab", "pirate --vocab A Play --Vocab"),
            ("login Help", "login Help"),
            ("Play", "play"),
            ("-V", "-V"),
        ] {
            assert_eq!(tidy(&whole::<CommandLine>(), typed), meant);
            assert_eq!(tidy(&whole::<PromptLine>(), typed), meant);
        }
    }

    #[test]
    fn an_optional_value_is_anything_but_an_option() {
        let secret = Arg::new("secret").long("secret").num_args(0..=1);
        let game = Command::new("game").arg(secret).arg(Arg::new("misses").long("misses"));
        let grammar = Command::new("parlor").subcommand(Command::new("match").subcommand(game));
        for (typed, meant) in [
            ("Match GAME --secret --Misses 3", "match game --secret --misses 3"),
            ("match game --secret --mises 3", "match game --secret --mises 3"),
            ("match game --secret -5", "match game --secret=-5"),
            ("match game --secret --Dash", "match game --secret=--Dash"),
        ] {
            assert_eq!(tidy(&grammar, typed), meant);
        }
    }
}
