//! Drives Parlor under a pseudo-terminal, in the style of `expect`, and reads the screen.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use expectrl::process::unix::WaitStatus;
use expectrl::session::OsSession;

use crate::privacy::is_on_disk;
use crate::support::{Home, emulator, registration};

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const BACKSPACE: &str = "\x7f";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    session: OsSession,
    parser: vt100::Parser,
}

impl Terminal {
    /// The shell at its first prompt, 80 columns wide.
    fn shell(home: &Home) -> Self {
        let mut terminal = Self::spawn(home.command(&[]));
        terminal.at("parlor> ");
        terminal
    }

    fn spawn(command: Command) -> Self {
        Self { session: OsSession::spawn(command).unwrap(), parser: emulator(200, 80) }
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let began = Instant::now();
        while !holds(self.parser.screen()) {
            assert!(began.elapsed() < PATIENCE, "no {what:?} in:\n{}", self.text());
            let mut bytes = [0; 4096];
            match self.session.try_read(&mut bytes) {
                Ok(count @ 1..) => self.parser.process(&bytes[..count]),
                _ => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until the line before the cursor is exactly `line`.
    #[track_caller]
    fn at(&mut self, line: &str) -> &mut Self {
        self.until(line, |screen| {
            let (row, column) = screen.cursor_position();
            usize::from(column) == line.len()
                && screen.contents_between(row, 0, row, column).trim_end() == line.trim_end()
        })
    }

    /// Types a line, and waits for `reply` and then for `prompt`.
    #[track_caller]
    fn enter(&mut self, line: &str, reply: &str, prompt: &str) -> &mut Self {
        self.send(line).send("\r").shows(reply).at(prompt)
    }

    fn text(&self) -> String {
        self.parser.screen().contents()
    }

    fn has_color(&self) -> bool {
        let mut cells = (0..200).flat_map(|row| {
            (0..80).filter_map(move |column| self.parser.screen().cell(row, column))
        });
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }

    #[track_caller]
    fn ends_well(&mut self) {
        let status = self.session.get_process().wait().unwrap();
        assert!(matches!(status, WaitStatus::Exited(_, 0)), "{status:?}");
    }
}

#[test]
fn the_banner_lists_the_commands_and_an_unfinished_game() {
    let home = Home::new();
    let banner = Terminal::shell(&home).text();
    assert!(
        ["hangman", "guess", "mastermind", "pirate", "primes", "register"]
            .iter()
            .all(|name| banner.contains(name))
    );
    assert!(!banner.contains("unfinished"));
    home.script(registration("Ada") + "hangman\n").succeeds();
    Terminal::shell(&home).shows("Parlor, Ada!").shows("unfinished game of hangman");
}

#[test]
fn lines_can_be_edited_and_recalled_in_a_later_run() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home);
    terminal.enter(
        &format!("primes 9 12{LEFT}{LEFT}{LEFT}{BACKSPACE}3"),
        "4 primes from 3 to 12.",
        "parlor> ",
    );
    terminal.enter("guess --secret 9", "1 and 100", "guess> ").enter("5", "Too low", "guess> ");
    terminal.send(UP).at("guess> 5").send(CTRL_C).at("guess> ").send(CTRL_D).ends_well();
    // Neither the move nor the line with the secret is recalled at the shell's prompt.
    Terminal::shell(&home).send(UP).at("parlor> primes 3 12");
}

#[test]
fn tab_completes_commands_options_paths_players_and_colors() {
    let home = Home::new();
    home.script(registration("Ada Lovelace")).succeeds();
    home.write("my list.txt", "ox");
    let mut terminal = Terminal::shell(&home);
    terminal.enter("logi\tad\t", "Welcome back, Ada Lovelace!", "parlor> ");
    terminal.enter("hang\t--wo\tmy\t", "Word: _ _\n", "hangman> ").enter(
        "gi\t",
        "Game over.",
        "parlor> ",
    );
    terminal
        .enter("mas\t", "Good luck", "mastermind> ")
        .send("pu\tye\t")
        .at("mastermind> purple yellow ");
}

#[test]
fn lines_typed_ahead_or_pasted_all_run() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home);
    terminal.send("primes 1 10\rprimes 1 20\r").shows("4 primes").shows("8 primes").at("parlor> ");
    terminal.enter(
        "\x1b[200~guess --secret 7\r\n3\r7\x1b[201~",
        "Correct! You won in 2 guesses.",
        "parlor> ",
    );
}

#[test]
fn ctrl_c_cancels_a_line_or_a_computation_and_an_error_does_not_stick() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home);
    terminal.send("hangm").at("parlor> hangm").send(CTRL_C).at("parlor> ");
    for work in
        ["primes 1 1e15 --count\r", "mastermind --analyze --pegs 6 --colors 10 --strategy knuth\r"]
    {
        terminal.send(work).shows("% ").send(CTRL_C).at("parlor> ");
        terminal.parser.process(b"\x1b[2J");
    }
    terminal.send("primes 1 2^64-1\r").until("primes", |screen| screen.contents().len() > 5000);
    terminal.send(CTRL_C).shows("Canceled.").at("parlor> ");
    terminal.enter("chess", "error: unknown command", "parlor> ").enter(
        "primes 1 10",
        "4 primes",
        "parlor> ",
    );
    terminal.send("quit\r").ends_well();
}

#[test]
fn color_follows_the_environment_and_the_option() {
    for (args, variable, is_colored) in [
        (&[][..], ("NO_COLOR", ""), true),
        (&[], ("NO_COLOR", "1"), false),
        (&[], ("TERM", "dumb"), false),
        (&["--color", "never"], ("CLICOLOR_FORCE", "1"), false),
        (&["--color", "always"], ("NO_COLOR", "1"), true),
    ] {
        let home = Home::new();
        let mut command = home.command(args);
        command.env(variable.0, variable.1);
        let mut terminal = Terminal::spawn(command);
        terminal.at("parlor> ").enter("mastermind", "purple", "mastermind> ");
        assert_eq!(terminal.has_color(), is_colored, "{args:?} {variable:?}");
    }
}

#[test]
fn a_dumb_terminal_gets_the_same_dialogue() {
    let home = Home::new();
    let mut command = home.command(&[]);
    command.env("TERM", "dumb");
    let mut terminal = Terminal::spawn(command);
    // With no editor, it is the terminal that echoes.
    terminal.session.get_process_mut().set_echo(true, None).unwrap();
    terminal.at("parlor> ").enter("guess --secret 7", "1 and 100", "guess> ");
    terminal.send("99").at("guess> 99").send(CTRL_C).at("guess> ").enter(
        "7",
        "won in 1 guess",
        "parlor> ",
    );
    terminal.send(CTRL_D).ends_well();
}

#[test]
fn a_narrow_terminal_breaks_lines_between_words() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home);
    terminal.session.get_process_mut().set_window_size(40, 50).unwrap();
    terminal.parser.process(b"\x1b[2J");
    let game = "mastermind\rRRGG\rhint\rhelp\rgiveup\rreview\rscores\rhistory\rprimes 1 100\r";
    terminal.send(&registration("Ada").replace('\n', "\r")).send(game).shows("25 primes");
    assert!(
        terminal.text().lines().all(|line| line.trim_end().chars().count() <= 40),
        "{}",
        terminal.text()
    );
}

#[test]
fn answers_stay_out_of_the_history_and_forget_clears_the_name() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home);
    terminal
        .send(&registration("Quetzal").replace('\n', "\r"))
        .shows("Welcome, Quetzal!")
        .at("parlor> ");
    terminal.send(UP).at("parlor> register").send(CTRL_C).at("parlor> ");
    assert_eq!(std::fs::read_to_string(home.path("data/history.txt")).unwrap(), "#V2\nregister\n");

    terminal.enter("login QUETZAL", "Welcome back", "parlor> ").enter(
        "forget Quetzal --yes",
        "erased",
        "parlor> ",
    );
    terminal.enter(&format!("{UP}scores"), "no scores", "parlor> ");
    assert!(is_on_disk(&home, "scores") && !is_on_disk(&home, "Quetzal"));
}

#[test]
fn a_damaged_history_file_is_no_obstacle() {
    let home = Home::new();
    home.write("data/history.txt", b"#V2\n\xff\xfe\\\0\n");
    Terminal::shell(&home).enter("primes 1 10", "4 primes", "parlor> ");
}

#[test]
fn closing_the_terminal_loses_no_move() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home);
    terminal.enter("guess --secret 99", "1 and 100", "guess> ").enter("41", "Too low", "guess> ");
    terminal.session.get_process_mut().kill(expectrl::process::unix::Signal::SIGHUP).unwrap();
    terminal.session.get_process().wait().unwrap();
    home.run(&["resume"], "").succeeds().says("between 42 and 100");
}
