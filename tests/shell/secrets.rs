//! What is typed at `secret> ` is seen by nobody.

use serde_json::json;

use crate::support::{Home, column};

#[test]
fn a_transcript_shows_neither_a_secret_nor_a_bad_one() {
    let script = "guess 1 9999 --secret\n# for Bo\nxyzzy\n\n4711 # lucky\nquit\n";
    let run = Home::new().script(script).succeeds();
    assert_eq!(run.after("secret> "), [""; 4]);
    run.never_says("xyzzy").never_says("4711").never_says("lucky").says("guess> quit");
}

#[test]
fn a_hidden_secret_is_never_shown_before_the_game_ends() {
    for (game, bad, secret) in [
        ("hangman", "7391", "WALRUS"),
        ("guess 1 9999", "77777", "7391"),
        ("mastermind", "RGBZ", "PYOG"),
    ] {
        let run = Home::new().script(format!("{game} --secret\n{bad}\n{secret}\ngiveup\n"));
        let run = run.succeeds().says("That will not do.").never_says(bad);
        let (before, after) = run.out.split_once("Game over.").unwrap();
        assert_eq!(before.matches("secret> ").count(), 2);
        assert!(!before.contains(secret) && after.contains(secret), "{}", run.out);
    }
}

#[test]
fn bail_does_not_quote_a_bad_secret() {
    let run = Home::new().run(&["--bail"], "guess --secret\n7391\n").never_says("7391");
    assert!(run.status == Some(1) && !run.err.contains("7391"), "{run:?}");
}

#[test]
fn again_and_reset_ask_for_a_new_one_in_a_later_run_too() {
    let home = Home::new();
    home.script("guess --secret\n11\n11\nagain\n22\nreset\n33\n33\n").succeeds();
    home.run(&["again"], "44\n44\n").succeeds().says("secret> ");
    assert_eq!(column(&home.json(&["history"]), "secret"), json!(["44", "33", "22", "11"]));
    assert!(home.json(&["scores"]).is_empty());
}

#[test]
fn leaving_the_secret_prompt_deals_nothing_and_keeps_the_game_in_hand() {
    let home = Home::new();
    home.script("guess --secret\nquit\nguess --secret\n").succeeds().says("No secret, no game.");
    assert!(home.json(&["history"]).is_empty());
    home.script("guess --secret\n5\nreset\nquit\n5\n").succeeds().says("You won in 1 guess.");
}

#[test]
fn a_secret_that_starts_with_a_dash_is_still_a_value() {
    let home = Home::new();
    home.run(&["guess", "-9", "9", "--secret", "-5"], "-5\n").succeeds().says("Correct!");
    home.script("hangman --secret -ish\ngiveup\n").succeeds().says("was -ISH");
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::pty::{BACKSPACE, CTRL_C, CTRL_D, Terminal, UP};
    use crate::support::registration;

    const CTRL_U: &str = "\x15";
    const CTRL_W: &str = "\x17";
    const CTRL_Y: &str = "\x19";

    fn asking(home: &Home, term: &str) -> Terminal {
        let mut terminal = Terminal::sh(home, &format!("TERM={term} parlor"));
        terminal.at("parlor> ").enter("hangman --secret", "secret> ", "secret> ");
        terminal
    }

    #[test]
    fn a_secret_can_be_corrected_but_never_shows() {
        for term in ["xterm", "dumb"] {
            let home = Home::new();
            let mut terminal = asking(&home, term);
            terminal.enter("4711", "will not do", "secret> ");
            let keys = format!("plugh{CTRL_U}xyzzy plover{CTRL_W}zq{BACKSPACE}ork");
            terminal.enter(&keys, "Word:", "hangman> ");
            for typed in ["4711", "plugh", "xyzzy", "plover", "ork"] {
                assert!(!terminal.has_ever_shown(typed), "{typed} under {term}");
            }
            // Typing shows again.
            terminal.enter("giveup", "XYZZY ZORK", "parlor> ").shows("hangman> giveup");
        }
    }

    #[test]
    fn a_secret_cannot_be_recalled_or_pasted() {
        let home = Home::new();
        let mut terminal = asking(&home, "xterm");
        terminal.enter(&format!("plugh{CTRL_U}xyzzy"), "Word:", "hangman> ");
        let rummage = format!("{UP}{UP}{CTRL_Y}#");
        terminal.send(&rummage).at("hangman> #").send(CTRL_C).at("hangman> ");
        terminal.enter("quit", "saved", "parlor> ").send(&rummage).shows("--secret#");
        terminal.send(CTRL_C).at("parlor> ").send(CTRL_D).ends_well();
        assert!(!terminal.has_ever_shown("plugh") && !terminal.has_ever_shown("xyzzy"));
        let history = std::fs::read_to_string(home.path("data/history.txt")).unwrap_or_default();
        assert!(!history.contains("xyzzy"));
    }

    #[test]
    fn a_secret_in_a_command_is_not_kept_however_it_is_spelled() {
        let home = Home::new();
        let mut terminal = Terminal::shell(&home);
        terminal.enter("pirate top-secret", "top-secret", "parlor> ");
        for slip in [
            "hangman secret pizza",
            "hangman -s pizza",
            "hangman secrt pizza",
            "hangmn --secret pizza",
            "hangman --secret 'pizza",
            "pizza",
        ] {
            terminal.clear().enter(slip, "error", "parlor> ");
        }
        for command in ["hangman --secret pizza", "Play Hangman --SECRET=pizza"] {
            terminal.clear().enter(command, "Word:", "hangman> ");
            terminal.enter("hangman --secret pizza", "is a command", "hangman> ");
            terminal.enter("z", "Z Z", "hangman> ");
            terminal.send(&format!("{UP}{UP}#")).shows("#");
            assert!(!terminal.text().contains("pizza#"));
            terminal.send(CTRL_C).at("hangman> ");
            terminal.enter("giveup", "PIZZA", "parlor> ");
        }
        terminal.send(UP).at("parlor> pirate top-secret");
        let history = std::fs::read_to_string(home.path("data/history.txt")).unwrap();
        assert_eq!(history, "#V2\npirate top-secret\n");
    }

    #[test]
    fn a_line_that_failed_can_be_corrected_until_the_next_is_typed() {
        let home = Home::new();
        let mut terminal = Terminal::shell(&home);
        terminal.enter("seed 1x", "error", "parlor> ");
        terminal.enter(&format!("{UP}{BACKSPACE}"), "The seed is 1.", "parlor> ");
        terminal.send(&format!("{UP}{UP}#")).at("parlor> seed 1#");
    }

    #[test]
    fn no_secret_of_a_match_shows_or_comes_back() {
        let home = Home::new();
        home.script(registration("Ann") + &registration("Bo")).succeeds();
        let mut terminal = Terminal::sh(&home, "parlor match hangman Ann Bo");
        terminal.at("secret> ").enter("ox", "Word:", "hangman> ").send("x\ro\r").at("secret> ");
        terminal.clear().enter(
            &format!("{UP}plugh{CTRL_W}xyzzy"),
            "Word: _ _ _ _ _\n",
            "hangman> ",
        );
        terminal.send(&format!("{UP}{CTRL_Y}#")).at("hangman> o#");
        assert!(!terminal.has_ever_shown("plugh") && !terminal.has_ever_shown("xyzzy"));
    }

    #[test]
    fn a_secret_may_be_pasted_in_and_ctrl_c_starts_it_over() {
        let home = Home::new();
        let mut terminal = asking(&home, "xterm");
        terminal.clear().send("plugh").send(CTRL_C).at("secret> ");
        terminal.enter("\x1b[200~xyzzy\x1b[201~", "Word:", "hangman> ");
        assert!(!terminal.has_ever_shown("xyzzy"));
        terminal.enter("giveup", "was XYZZY", "parlor> ");
    }
}
