//! What someone at a terminal gets: the banner, editing, Tab, history, color and line breaks.

use crate::privacy::is_on_disk;
use crate::pty::{BACKSPACE, CTRL_C, CTRL_D, LEFT, Terminal, UP};
use crate::support::{Home, games, registration};

const FEATURED: [&str; 11] = [
    "hangman",
    "guess",
    "mastermind",
    "spell",
    "pirate",
    "primes",
    "register",
    "join",
    "daily",
    "match",
    "scores",
];

fn widest(screen: &str) -> usize {
    screen.lines().map(|line| line.trim_end().chars().count()).max().unwrap()
}

#[test]
fn the_banner_knows_the_player_and_an_unfinished_game() {
    let home = Home::new();
    let banner = Terminal::shell(&home).text();
    assert!(!banner.contains("unfinished"));
    home.script(registration("Ada") + "hangman\n").succeeds();
    home.script("daily guess\ngiveup\n").succeeds();
    Terminal::shell(&home)
        .shows("Parlor, Ada!")
        .shows("unfinished game of hangman")
        .shows("Waiting today: hangman and mastermind.");
}

#[test]
fn the_banner_and_help_each_fit_a_screen_and_lead_with_the_main_commands() {
    let mut terminal = Terminal::shell(&Home::new());
    let banner = terminal.text();
    let help = terminal.clear().enter("help", "quit", "parlor> ").text();
    for screen in [banner, help] {
        // Lines that the terminal had to break come back joined, and so too long.
        assert!(screen.lines().count() <= 22 && widest(&screen) <= 80, "{screen}");
        let commands = screen.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        assert!(commands.take(FEATURED.len()).eq(FEATURED), "{screen}");
        assert!(
            !["forget", "history", "seed"].iter().any(|name| screen.contains(name)),
            "{screen}"
        );
    }
}

#[test]
fn help_also_fits_a_narrow_screen() {
    let help = Home::new().script("help\n").out;
    let prompts = 2;
    assert!(help.lines().count() <= 20 + prompts && widest(&help) <= 40, "{help}");
}

#[test]
fn the_help_of_each_game_fits_a_screen() {
    for game in games() {
        let help = Home::new().script(format!("help {game}\n")).succeeds().says("--daily").out;
        assert!(help.lines().count() <= 24 && widest(&help) <= 80, "{help}");
    }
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
        .send("hangman ea\tani\t")
        .at("parlor> hangman easy animals ")
        .send(CTRL_C)
        .at("parlor> ");
    terminal
        .enter("mas\t", "Good luck", "mastermind> ")
        .send("pu\tye\t")
        .at("mastermind> purple yellow ");
}

#[test]
fn tab_completes_a_match() {
    let home = Home::new();
    home.script(registration("Ada Lovelace") + &registration("Bo")).succeeds();
    Terminal::shell(&home)
        .send("mat\tgu\tad\tb\t--ro\t")
        .at("parlor> match guess \"Ada Lovelace\" Bo --rounds ")
        .enter("1", "Bo, type a secret for Ada Lovelace", "secret> ");
}

#[test]
fn a_path_that_tab_completes_can_be_opened() {
    let home = Home::new();
    home.write("me/lists/Ann's $5.txt", "my friend");
    let mut command = home.command(&[]);
    command.env("HOME", home.path("me"));
    let mut terminal = Terminal::spawn(command);
    terminal.at("parlor> ").enter("pirate --file ~/li\tAn\t", "me matey", "parlor> ");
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
        ["primes 1 1e18 --count\r", "mastermind --analyze --pegs 6 --colors 10 --strategy knuth\r"]
    {
        terminal.send(work).shows("% ").send(CTRL_C).at("parlor> ");
        terminal.clear();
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
    terminal.clear();
    let game = "mastermind --pegs 3 --secret GBY\rRRG\rhint\rhelp\rgiveup\rreview\rscores\rhistory\rprimes 1 100\r";
    terminal.send(&registration("Ada").replace('\n', "\r")).send(game).shows("25 primes");
    assert!(widest(&terminal.text()) <= 40, "{}", terminal.text());

    // The harness sets a size of its own just after the start, so the shell waits for that.
    let mut terminal = Terminal::sh(&home, "read go; stty cols 40; parlor");
    terminal.send("\r").at("parlor> ").enter("help", "Leave Parlor", "parlor> ");
    assert!(widest(&terminal.text()) <= 40, "{}", terminal.text());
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
fn a_damaged_line_of_history_costs_that_line_only() {
    let home = Home::new();
    home.write("data/history.txt", b"#V2\nscores\n\xff\xfe\\\0\nplayers\n");
    Terminal::shell(&home).enter("primes 1 10", "4 primes", "parlor> ");
    let mut later = Terminal::shell(&home);
    later.send(UP).at("parlor> primes 1 10").send(UP).send(UP).at("parlor> scores");
}
