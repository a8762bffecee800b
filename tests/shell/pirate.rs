//! `pirate`, on lines and on documents.

#[cfg(unix)]
use crate::pty::{CTRL_C, Terminal};
use crate::support::Home;

#[test]
fn an_option_after_the_text_is_text_with_a_warning() {
    let home = Home::new();
    let warning = "warning: --vocab was taken as text; put options before the text\n";
    let run = home.run(&["pirate", "Hello", "--vocab", "es.txt"], "");
    assert_eq!((&*run.out, &*run.err, run.status), ("Ahoy --vocab es.txt\n", warning, Some(0)));
    assert_eq!(home.script("pirate Hello --vocab=es.txt").says("Ahoy --vocab=es").err, warning);
    home.run(&["pirate", "--", "--vocab", "is", "--verbose"], "").succeeds();
}

#[test]
fn the_new_options_are_warned_of_too() {
    for option in
        ["--accent", "--flair", "--reverse", "--also", "--markup", "--encoding", "--columns"]
    {
        let run = Home::new().run(&["pirate", "Hello", option], "");
        assert_eq!(run.out, format!("Ahoy {option}\n"));
        assert!(run.err.starts_with(&format!("warning: {option} was taken as text")), "{run:?}");
    }
}

#[test]
fn a_file_goes_by_its_extension_unless_told() {
    let (home, text) = (Home::new(), "` my ` <b title=' my '>\n");
    for (args, expected) in [
        (&["--file", "a.MD"][..], text),
        (&["--file", "a.htm"], "` me ` <b title=' my '>\n"),
        (&["--file", "a.mdx"], text),
        (&["--file", "a.Rmd"], text),
        (&["--file", "a.qmd"], text),
        (&["--markup", "mdx", "{my} my"], "{my} me\n"),
        (&["--file", "a.txt"], "` me ` <b title=' me '>\n"),
        (&["--file", "a.MD", "--markup", "text"], "` me ` <b title=' me '>\n"),
        (&["--markup", "markdown"], text),
        (&["--markup", "html", "<i title=my>my"], "<i title=my>me\n"),
        (&[], "` me ` <b title=' me '>\n"),
    ] {
        ["a.MD", "a.htm", "a.mdx", "a.Rmd", "a.qmd", "a.txt"]
            .iter()
            .for_each(|name| home.write(name, text));
        assert_eq!(
            home.run(&[&["pirate"], args].concat(), text).succeeds().out,
            expected,
            "{args:?}"
        );
    }
}

#[test]
fn overlays_go_over_the_vocabulary_in_use_and_the_last_wins() {
    let home = Home::new();
    home.write("a.txt", "friend|pal\nboss|Bob");
    home.write("b.txt", "friend|chum");
    let script =
        "pirate --also a.txt --also b.txt my friend, boss\npirate --also a.txt --reverse me pal";
    assert_eq!(home.script(script).succeeds().says("me chum, Bob\n").says("my friend\n").err, "");
    home.write("data/pirate.txt", "my|mi");
    home.script(script).says("mi chum, Bob\n");
}

#[test]
fn flair_follows_the_seed() {
    let (home, text) = (Home::new(), "It rains. We sail.\n".repeat(30));
    let with_seed = |seed| home.run(&["--seed", seed, "pirate", "--flair"], &text).succeeds().out;
    assert_eq!(with_seed("1"), with_seed("1"));
    assert_ne!(with_seed("1"), with_seed("2"));
    assert!(with_seed("1").contains("Arr!"));
}

#[test]
fn a_text_can_be_in_a_named_encoding() {
    let (home, text) = (Home::new(), b"my \xEA\xEE\xF2\n");
    home.write("cat.txt", text);
    for file in [&["--file", "cat.txt"][..], &[]] {
        let run = home.run(&[&["pirate", "--encoding", "cp1251"], file].concat(), text);
        assert_eq!(run.succeeds().out, "me кот\n");
    }
}

#[test]
fn columns_need_a_vocabulary() {
    Home::new().run(&["pirate", "--columns", "translation,key", "hi"], "").fails(1, "--vocab");
}

#[test]
fn every_named_vocabulary_heeds_the_encoding_and_the_columns() {
    let home = Home::new();
    home.write("ru.txt", b"\xEA\xEE\xF2|cat\n");
    for option in ["--vocab", "--also"] {
        let args =
            ["pirate", option, "ru.txt", "--encoding", "cp1251", "--columns", "translation,key"];
        assert_eq!(home.run(&args, "é cat\n").succeeds().out, "é кот\n");
    }
}

#[test]
fn the_accent_is_light_unless_the_vocabulary_is_your_own() {
    let home = Home::new();
    home.write("own.txt", "my|mi");
    for (options, expected) in [
        (&[][..], "me typin' an' the rest\n"),
        (&["--accent", "none"], "me typing and the rest\n"),
        (&["--accent", "THICK"], "me typin' an' th' rest\n"),
        (&["--also", "own.txt"], "mi typin' an' the rest\n"),
        (&["--vocab", "own.txt"], "mi typing and the rest\n"),
        (&["--vocab", "own.txt", "--accent", "light"], "mi typin' an' the rest\n"),
    ] {
        let args = [&["pirate"], options, &["my typing and the rest"]].concat();
        assert_eq!(home.run(&args, "").succeeds().out, expected, "{options:?}");
    }
    let thick = home.run(&["pirate", "--accent", "thick", "We sail."], "").succeeds().out;
    assert!(thick.starts_with("We sail. "), "{thick}");
}

#[cfg(target_os = "linux")]
#[test]
fn markup_that_would_take_too_much_memory_is_refused() {
    let home = Home::new();
    home.write("long.md", "my ".repeat(2_000_000));
    home.sh("ulimit -v 200000; parlor pirate --file long.md", "").fails(1, "not enough memory");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_lines_break_between_words() {
    let home = Home::new();
    home.write("long.txt", "friends ".repeat(30) + "hello");
    let mut terminal = Terminal::shell(&home);
    terminal.enter("pirate --file long.txt", "ahoy", "parlor> ");
    let text = terminal.text();
    let lines = Vec::from_iter(text.lines().filter(|line| line.contains("hearties")));
    assert!(lines.len() > 1, "{text}");
    assert!(lines.iter().all(|line| line.starts_with("hearties") && line.len() <= 80), "{text}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_long_document() {
    let home = Home::new();
    home.write("long.md", "- my\n".repeat(100_000) + "\nthe last friend");
    let mut terminal = Terminal::shell(&home);
    terminal.send("pirate --file long.md\r").shows("- me");
    terminal.send(CTRL_C).shows("Canceled.").at("parlor> ");
    assert!(!terminal.has_ever_shown("the last matey"));
}

#[test]
fn an_option_about_columns_is_refused_without_a_vocabulary() {
    for option in ["--columns=key,translation", "--header", "--no-header"] {
        Home::new().run(&["pirate", option, "hello"], "").fails(1, "describes a vocabulary");
    }
}
