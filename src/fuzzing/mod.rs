//! Throws arbitrary bytes at the parsers and at the whole shell, and checks what must always hold.
//!
//! `cargo fuzz` drives these checks at length; the tests below give each a quick, seeded run.

#![allow(clippy::unwrap_used, clippy::panic, missing_docs)]

pub mod files;
pub mod hangman;
pub mod pirate;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use clap::CommandFactory;

use crate::app::cli::{self, Unparsed};
use crate::app::clock::Clock;
use crate::app::commands;
use crate::app::commands::register::{QUESTIONS, shown};
use crate::app::session::{Caller, Session};
use crate::app::shell;
use crate::console::Stop;
use crate::console::{Console, OnMistake};
use crate::games::hangman::is_valid_input;
use crate::games::mastermind::{Repeats, Rules};
use crate::store::{Location, Store};
use crate::text::is_control;
use crate::text::number;
use crate::text::style::Palette;

/// How often work may ask about Ctrl-C before it is pressed. A timer would differ from run to run.
const PATIENCE: u64 = 500;

pub fn command_line(bytes: &[u8]) {
    let line = &String::from_utf8_lossy(bytes);
    let mut grammar = cli::PromptLine::command();
    grammar.build();
    shell::complete(&grammar, &["Zoë O'Neil".into()], line);
    if let Ok(words) = shell::split(&grammar, line, Vec::new)
        && let Err(Unparsed::Mistake(advice)) = cli::parse(&mut grammar, words, Caller::Shell)
    {
        assert!(!advice.contains('\n'));
    }
}

pub fn number(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    if let Ok(value) = text.parse::<i64>() {
        assert_eq!(number::plain(text), Ok(value));
    }
    if let Ok(value) = number::plain(text) {
        assert_eq!(number::expression(text), Ok(value.into()));
    }
    // The parser for numbers of any size agrees with the narrow one, and reads what it prints.
    let natural = number::natural(text);
    if let Ok(value @ 0..) = number::expression(text) {
        assert_eq!(natural, Ok(value.unsigned_abs().into()));
    }
    if let Ok(value) = natural {
        assert_eq!(number::natural(&value.to_string()), Ok(value));
    }
    if let Some((a, b)) = commands::primes::parsed_range(text) {
        assert!(0 < a && a < b);
    }
}

pub fn moves(bytes: &[u8]) {
    Palette::Plain.install();
    let line = &String::from_utf8_lossy(bytes);
    match is_valid_input(line) {
        Ok(letter) => assert_eq!(is_valid_input(&letter.to_string()), Ok(letter)),
        Err(refusal) => assert_harmless(&refusal.to_string()),
    }
    for rules in [Rules::STANDARD, Rules::new(6, 10, Repeats::Forbidden).unwrap()] {
        match rules.parse(line) {
            Ok(code) => assert!(rules.allows(&code) && rules.parse(&code.to_string()) == Ok(code)),
            Err(refusal) => assert_harmless(&refusal.to_string()),
        }
    }
}

pub fn answers(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let line = text.trim();
    for question in QUESTIONS.iter().filter(|_| !line.is_empty()) {
        match question.kind.parse(line) {
            Ok(answer) => {
                assert_harmless(&shown(&answer));
                assert_eq!(question.kind.parse(&shown(&answer)), Ok(answer));
            }
            Err(refusal) => assert_harmless(&refusal),
        }
    }
}

/// The bytes are a file for `check`. Whatever `--update` makes of it must then pass.
pub fn check_file(bytes: &[u8]) {
    // With no slash, it can name no file outside this directory, nor any device.
    let text = String::from_utf8_lossy(bytes).replace('/', "");
    let (mut session, _) = scripted(Vec::new(), OnMistake::GoOn);
    for name in ["fuzz.txt", "fuzz.md"] {
        let mut update =
            |text: &str| commands::check::updated(&mut session, name, text, shell::run);
        if let Some(once) = update(&text) {
            assert_eq!(update(&once).as_ref(), Some(&once), "{name}: {text:?}");
        }
    }
}

pub fn whole_shell(script: &[u8]) {
    transcript(script).split('\n').for_each(assert_harmless);
}

fn transcript(script: &[u8]) -> String {
    // With no slash, the script can name no file outside this directory, nor any device.
    let script = script.iter().copied().filter(|&byte| byte != b'/').collect();
    let (mut session, screen) = scripted(script, OnMistake::GoOn);
    let ending = shell::run(&mut session);
    assert!(matches!(ending, Ok(()) | Err(Stop::EndOfInput)), "{ending:?}");
    drop(session);
    screen.text()
}

fn assert_harmless(line: &str) {
    assert!(!line.contains(|c| c != '\t' && is_control(c)), "{line:?}");
}

pub(crate) fn scripted(script: Vec<u8>, on_mistake: OnMistake) -> (Session, Screen) {
    Palette::Plain.install();
    let screen = Screen::default();
    let mut console = Console::scripted(io::Cursor::new(script), screen.clone(), screen.clone());
    console.set_on_mistake(on_mistake);
    console.lose_patience_after(PATIENCE);
    let clock = Clock::Fixed(jiff::Timestamp::UNIX_EPOCH);
    (
        Session::new(console, Store::new(Location::Memory), clock, Caller::Shell, cli::HOOKS, 0),
        screen,
    )
}

#[derive(Clone, Default)]
pub(crate) struct Screen(Rc<RefCell<Vec<u8>>>);

impl Screen {
    pub(crate) fn text(&self) -> String {
        String::from_utf8(self.0.take()).unwrap()
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Dice;

    /// A line pieced together from Parlor's own words and from any bytes at all.
    fn noise(dice: &mut Dice) -> Vec<u8> {
        const PIECES: &str = "hangman guess mastermind pirate primes register again resume review scores history \
            players login forget seed help quit hint reset giveup ok undo yes none --secret --solve --pegs --count \
            match words factor --rounds --daily --nth --next --tuplets --by --import --edit -- ** \
            join daily progress licenses animals easy yesterday --deal --puzzle --palette --tries --accent \
            --sum --exponents --since --header --categories ( ) ! \
            --player --format csv json 0 1 2 9 50 2^64 1e3 - + , . | ; = ' \" \\ # RGBY red e z é ß 漢 \u{301} \u{1b}";
        let pieces: Vec<_> = PIECES.split(' ').collect();
        let mut line = Vec::new();
        for _ in 0..=dice.up_to(3) {
            match dice.up_to(9) {
                0 => line.push(dice.up_to(255) as u8),
                _ => line.extend(dice.pick(&pieces).bytes()),
            }
            line.extend((dice.up_to(3) > 0).then_some(b' '));
        }
        line
    }

    fn bombard(check: fn(&[u8]), most_lines: u64) {
        let mut dice = Dice::seeded(1);
        for _ in 0..1500 {
            let lines: Vec<_> = (0..=dice.up_to(most_lines)).map(|_| noise(&mut dice)).collect();
            check(&lines.join(&b'\n'));
        }
    }

    #[test]
    fn no_input_makes_a_parser_panic_or_hang() {
        let parsers: &[fn(&[u8])] = &[command_line, number, moves, answers];
        for check in [parsers, files::CHECKS, hangman::CHECKS, pirate::CHECKS].concat() {
            bombard(check, 2);
        }
    }

    #[test]
    fn no_script_makes_the_shell_panic_or_hang() {
        bombard(whole_shell, 40);
    }

    #[test]
    fn any_transcript_passes_once_it_is_updated() {
        const LINES: &str = "parlor> factor 6|parlor> guess|parlor> pirate|parlor> chess|parlor>|\
            parlor> quit|guess> 50|guess> quit|pirate> # my|pirate>|secret> 5|parlor> guess --secret|\
            6: 2 3|6: [..]|[..]|...|||# note|```|```|~~~|$ parlor|error: line 1: [..]|\r|\t";
        let lines: Vec<_> = LINES.split('|').collect();
        let mut dice = Dice::seeded(1);
        for _ in 0..300 {
            let margin = dice.pick(&["", "", "> ", "    ", "\t"]);
            let count = dice.up_to(12);
            let text: String =
                (0..count).map(|_| format!("{margin}{}\n", dice.pick(&lines))).collect();
            check_file(text.as_bytes());
        }
    }

    #[test]
    fn work_is_canceled_at_the_same_point_in_every_run() {
        let script = b"primes 1 1e18 --threads 1\nguess\ngiveup\n";
        let first = transcript(script);
        assert!(first.contains("Canceled.") && first == transcript(script));
    }

    #[test]
    fn a_refused_line_changes_nothing() {
        let script = "hangman\ne\nquit\nguess\n50\nregister\nAda\n36\nteal\n1\n1\nnone\n\n\n\n\n\nok\ngiveup\nprimes\n3\n11\n\
            mastermind --pegs 3\nRGB\nquit\nguess --solve\nlower\nquit\nlogout\nresume hangman\ngiveup\nagain\ngiveup\nscores\nplayers\nhistory";
        let lines: Vec<_> = script.lines().map(str::as_bytes).collect();
        let run = |lines: &[&[u8]], on_mistake| {
            let (mut session, screen) =
                scripted([&lines.join(&b'\n')[..], b"\n"].concat(), on_mistake);
            let has_bailed = matches!(shell::run(&mut session), Err(Stop::Bail));
            drop(session);
            (has_bailed, screen.text().lines().map(String::from).collect::<Vec<_>>())
        };
        let (has_bailed, clean) = run(&lines, OnMistake::Bail);
        assert!(!has_bailed, "{clean:#?}");

        let mut dice = Dice::seeded(2);
        let mut refusals = 0;
        for at in (0..lines.len()).cycle().take(500) {
            let noise = noise(&mut dice);
            let noisy = [&lines[..at], &[&noise[..]], &lines[at..]].concat();
            let (is_refused, so_far) = run(&noisy[..=at], OnMistake::Bail);
            // A bad range is the one mistake that leads on to another prompt.
            if is_refused
                && !noise.starts_with(b"primes")
                && !noise.contains(&b'\n')
                && !noise.contains(&b'\r')
            {
                let (_, mut transcript) = run(&noisy, OnMistake::GoOn);
                transcript.drain(so_far.len() - 2..so_far.len());
                assert_eq!(
                    transcript,
                    clean,
                    "{:?} before line {at}",
                    String::from_utf8_lossy(&noise)
                );
                refusals += 1;
            }
        }
        assert!(refusals > 300, "only {refusals} lines were refused");
    }
}
