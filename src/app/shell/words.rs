//! Splits a line at the prompt into arguments, and writes arguments back as a line.
//!
//! Text to translate and players' names are not split at all: they are taken as typed.

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::spelling::{protected, take_word};
use crate::app::cli::cursor::{FreeForm, GrammarCursor, has_optional_value};
use crate::text::folded;

/// The arguments in `line`. `players` is called only to tell a comment from a `#` in a name.
pub(crate) fn split(
    grammar: &Command,
    line: &str,
    mut players: impl FnMut() -> Vec<String>,
) -> Result<Vec<String>> {
    let mut cursor = GrammarCursor::start(grammar);
    let (mut words, mut as_typed) = (Vec::new(), Vec::new());
    let mut rest = line.trim();
    while let Some(next) = rest.split_whitespace().next() {
        let is_value = cursor.is_value(next);
        let is_operand = !is_value && !cursor.is_option(next);
        match cursor.free_form().filter(|_| is_operand) {
            Some(FreeForm::Text) => {
                as_typed.push(rest.strip_prefix("-- ").unwrap_or(rest));
                break;
            }
            Some(FreeForm::Name) if next == "#" && !is_in_a_name(&as_typed, &players()) => break,
            Some(FreeForm::Name) => {
                as_typed.push(next);
                rest = &rest[next.len()..];
            }
            None if next.starts_with('#') && !is_value => break,
            None if next == "#" && cursor.awaited().is_some_and(has_optional_value) => break,
            None => {
                let names_command = is_operand && cursor.wants_command();
                let word = take_word(&mut rest);
                match word.open_quote {
                    Some(_) if names_command => return Ok(vec![next.into()]),
                    Some(quote) => bail!("a quote ({quote}) is never closed"),
                    None => cursor.step(&word.text),
                };
                words.push(word.text);
                if names_command && cursor.is_verbatim() {
                    // There is no such command, which matters more than what follows.
                    break;
                }
            }
        }
        rest = rest.trim_start();
    }
    if !as_typed.is_empty() {
        words.extend(["--".into(), as_typed.join(" ")]);
    }
    Ok(words)
}

/// Whether some player's name goes on with a `#` after these words.
fn is_in_a_name(words: &[&str], players: &[String]) -> bool {
    let start = folded(format!("{} #", words.join(" ")).trim_start_matches(['"', '\'']));
    players.iter().any(|name| folded(name).starts_with(&start))
}

/// The command in `matches`, as it would be typed at the prompt, without the global options.
pub(crate) fn as_typed(grammar: &Command, mut matches: &ArgMatches) -> String {
    let mut cursor = GrammarCursor::start(grammar);
    let mut words = Vec::new();
    while let Some((name, inner)) = matches.subcommand() {
        cursor.step(name);
        words.push(name.to_owned());
        words.extend(arguments(&cursor, inner));
        matches = inner;
    }
    words.join(" ")
}

fn arguments(cursor: &GrammarCursor, matches: &ArgMatches) -> Vec<String> {
    let (mut operands, mut options) = (Vec::new(), Vec::new());
    for arg in cursor.command().get_arguments().filter(|arg| !arg.is_global_set()) {
        let id = arg.get_id().as_str();
        if !matches.try_contains_id(id).unwrap_or(false)
            || matches.value_source(id) != Some(ValueSource::CommandLine)
        {
            continue;
        }
        let values = matches.get_raw(id).filter(|_| arg.get_action().takes_values());
        let values = values.into_iter().flatten().map(|value| value.to_string_lossy().into_owned());
        let values: Vec<_> = values.collect();
        match arg.get_long() {
            None => operands.extend(values),
            Some(long) if values.is_empty() => options.push(format!("--{long}")),
            Some(long) => options.extend(values.iter().map(|value| {
                let gap = if value.starts_with('-') { '=' } else { ' ' };
                format!("--{long}{gap}{}", protected(value))
            })),
        }
    }
    match cursor.free_form() {
        // Options come last, so that one with no value cannot take an operand for it.
        None => operands.iter().map(|operand| protected(operand)).chain(options).collect(),
        Some(form) => {
            if form == FreeForm::Text && operands.first().is_some_and(|text| text.starts_with("--"))
            {
                options.push("--".into());
            }
            [options, operands].concat()
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::{Arg, ValueHint};

    use super::*;
    use crate::app::cli::{self, CommandLine, PromptLine, whole};
    use crate::app::session::Caller;

    fn words(line: &str) -> Vec<String> {
        split(&whole::<PromptLine>(), line, || vec!["Unit # 7".into()]).unwrap()
    }

    fn written_down(mut grammar: Command, arguments: &[&str]) -> String {
        let matches = cli::parse(&mut grammar, arguments, Caller::CommandLine).ok().unwrap();
        as_typed(&grammar, &matches)
    }

    #[test]
    fn text_and_names_are_taken_as_typed() {
        assert_eq!(
            words(r#"pirate it's  "my" # 1 \ --hat"#),
            ["pirate", "--", r#"it's  "my" # 1 \ --hat"#]
        );
        assert_eq!(
            words("--seed 3 Pirate --vocab 'a b.txt' 'tis I"),
            ["--seed", "3", "Pirate", "--vocab", "a b.txt", "--", "'tis I"]
        );
        assert_eq!(words("pirate -- --vocab"), ["pirate", "--", "--vocab"]);
        assert_eq!(
            words("forget -Al \"B\" O'Neil --yes"),
            ["forget", "--yes", "--", "-Al \"B\" O'Neil"]
        );
    }

    #[test]
    fn quotes_open_only_where_a_word_or_a_value_starts() {
        assert_eq!(words("hangman --Words=\"My List\""), ["hangman", "--Words=My List"]);
        assert_eq!(
            words(r"hangman --words C:\Lists\Ada's.txt"),
            ["hangman", "--words", r"C:\Lists\Ada's.txt"]
        );
        assert_eq!(words("'tis not a command"), ["'tis"]);
    }

    #[test]
    fn a_comment_ends_a_command_but_not_a_value_or_a_name() {
        assert_eq!(words("primes 1 10 # Ann's small ones"), ["primes", "1", "10"]);
        assert_eq!(words("guess #easy"), ["guess"]);
        assert_eq!(words("hangman --words #1.txt # mine"), ["hangman", "--words", "#1.txt"]);
        assert_eq!(words("hangman --secret 'a # b'"), ["hangman", "--secret", "a # b"]);
        assert_eq!(words("login Ann #2 # again"), ["login", "--", "Ann #2"]);
        assert_eq!(words("forget unit # 7 --yes"), ["forget", "--yes", "--", "unit # 7"]);
    }

    #[test]
    fn any_value_survives_being_written_down() {
        for value in ["plain", "a b", "it's", "\"both\" 'kinds' \\ ", "'", "#", "~/a"] {
            let line =
                written_down(whole::<CommandLine>(), &["--bail", "hangman", "--secret", value]);
            assert_eq!(words(&line), ["hangman", "--secret", value]);
        }
        let line = written_down(whole::<CommandLine>(), &["pirate", "--", "--file", "it"]);
        assert_eq!(words(&line), ["pirate", "--", "--file it"]);
    }

    #[test]
    fn nested_commands_and_optional_values_survive_being_written_down() {
        let game = Command::new("game")
            .arg(Arg::new("secret").long("secret").num_args(0..=1))
            .arg(Arg::new("rounds").long("rounds"))
            .arg(Arg::new("names").num_args(1..).value_hint(ValueHint::Username));
        let grammar = Command::new("parlor")
            .no_binary_name(true)
            .subcommand(Command::new("match").subcommand(game));
        let arguments = ["match", "game", "--secret", "--rounds", "2", "Ann", "Bo B"];
        let line = written_down(grammar.clone(), &arguments);
        assert_eq!(line, r#"match game Ann "Bo B" --secret --rounds 2"#);
        assert_eq!(
            split(&grammar, r#"match game Ann "Bo B" --secret # asks"#, Vec::new).unwrap(),
            ["match", "game", "Ann", "Bo B", "--secret"]
        );
    }
}
