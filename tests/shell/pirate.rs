//! `pirate`: its options, and its work as a filter.

mod accent;
mod documents;

#[cfg(unix)]
use crate::pty::{CTRL_C, Terminal};
use crate::support::Home;

/// The bytes that `pirate` writes for `input`, with these `options` and in this `home`.
#[track_caller]
fn filtered(home: &Home, options: &[&str], input: impl AsRef<[u8]>) -> Vec<u8> {
    home.write("input", input);
    let mut command = home.command(&[&["pirate"], options].concat());
    let output = command.stdin(std::fs::File::open(home.path("input")).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    output.stdout
}

/// A home whose `pirate.txt` has these entries.
fn home_with(vocabulary: &str) -> Home {
    let home = Home::new();
    home.write("data/pirate.txt", vocabulary);
    home
}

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

#[test]
fn bytes_that_are_not_in_the_encoding_are_an_error() {
    let home = Home::new();
    for (options, text, fault) in [
        (&["--encoding", "shift_jis"][..], &b"my\n\x82\xFF my\n"[..], "line 2 is not Shift"),
        (&["--encoding", "shift_jis"], b"my\n\x82", "line 2 is not Shift"),
        (&["--encoding", "utf-8"], b"my\ncaf\xE9\n", "line 2 is not UTF-8"),
        (&[], b"\xFF\xFEm\0y\0\n\0\0\xD8x\0", "line 2 is not UTF-16"),
    ] {
        home.write("t.txt", text);
        for file in [&["--file", "t.txt"][..], &[]] {
            let run = home.run(&[&["pirate"], options, file].concat(), text).fails(1, fault);
            assert!(run.out.starts_with("me\n") && !run.out.contains('\u{FFFD}'), "{run:?}");
        }
    }
}

/// The bytes that `pirate` writes for a `page`, with a vocabulary that goes beyond ASCII.
fn translated_page(page: &[u8], options: &[&str]) -> Vec<u8> {
    filtered(&home_with("bath|baño\ncafé|bar\n"), &[&["--markup", "html"], options].concat(), page)
}

#[test]
fn a_page_stays_in_the_encoding_that_it_declares() {
    for (page, expected) in [
        (
            &b"<meta charset=windows-1252>caf\xE9, bath, d\xE9j\xE0"[..],
            &b"<meta charset=windows-1252>bar, ba&#241;o, d\xE9j\xE0"[..],
        ),
        // The second byte of this character is a `b`.
        (
            b"<meta charset='Shift_JIS'>\x83bath bath",
            b"<meta charset='Shift_JIS'>\x83bath ba&#241;o",
        ),
        (b"<meta charset=utf-8>bath", b"<meta charset=utf-8>ba\xC3\xB1o"),
        (b"<p>bath", b"<p>ba&#241;o"),
        (b"<p>\xE9 bath", b"<p>\xE9 ba&#241;o"),
        (b"<p>\xC3\xA9 bath", b"<p>\xC3\xA9 ba\xC3\xB1o"),
    ] {
        let output = translated_page(page, &[]);
        assert_eq!(output.escape_ascii().to_string(), expected.escape_ascii().to_string());
    }
    let page = b"<meta charset=shift_jis>\x82\xFF";
    Home::new().run(&["pirate", "--markup", "html"], page).fails(1, "--encoding");
}

#[test]
fn a_page_that_becomes_utf8_says_so() {
    for (head, expected) in [
        ("<meta charset=\"windows-1252\">", "<meta charset=\"utf-8\">"),
        (
            "<META HTTP-EQUIV=Content-Type CONTENT='text/html; CHARSET=ISO-8859-1'>",
            "<META HTTP-EQUIV=Content-Type CONTENT='text/html; CHARSET=utf-8'>",
        ),
        ("<!DOCTYPE html><html><head>", "<!DOCTYPE html><html><head><meta charset=\"utf-8\"/>"),
        (
            "<?xml encoding='latin1'?><html><meta name=about content='charset=gbk'>",
            "<?xml encoding='utf-8'?><html><meta charset=\"utf-8\"/><meta name=about content='charset=gbk'>",
        ),
    ] {
        let expected = format!("{expected}<p>é baño");
        let page = [head.as_bytes(), b"<p>\xE9 bath"].concat();
        let output = translated_page(&page, &["--encoding", "windows-1252"]);
        assert_eq!(String::from_utf8(output).unwrap(), expected);

        let page = format!("\u{FEFF}{head}<p>é bath");
        let page: Vec<_> = page.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(String::from_utf8(translated_page(&page, &[])).unwrap(), expected);
    }
}

#[test]
fn an_overlay_wins_and_costs_no_other_entry() {
    let home = home_with("friend|matey\nhello|ahoy\nhouse|shanty\nWhite House|white house");
    home.write("over.txt", "Friend|pal\nboss|Bob\nhello|hello");
    let run =
        home.run(&["pirate", "--also", "over.txt"], "hello friend, boss, house\nthe WHITE house");
    assert_eq!(run.succeeds().out, "hello pal, Bob, shanty\nthe WHITE house");
}

#[test]
fn what_is_laid_over_the_pirate_is_english() {
    let home = Home::new();
    home.write("over.txt", "spy|FBI man");
    home.run(&["pirate", "--also", "over.txt", "a spy"], "").succeeds().says("an FBI man");
    home.run(&["pirate", "--vocab", "over.txt", "a spy"], "").succeeds().says("a FBI man");
}

#[test]
fn in_reverse_the_first_key_wins() {
    let home = home_with("# language: en\nhello|ahoy\nhi|Ahoy\nit is|'tis\ncar|old tub\nof|o'");
    let run = home.run(&["pirate", "--reverse"], "Ahoy! 'Tis an old tub o' mine, hi");
    assert_eq!(run.succeeds().out, "Hello! It is a car of mine, hi");
}

#[test]
fn flair_only_adds_cries_between_sentences() {
    let text = "Dr. Smee paid 3.50 at my.com, e.g. Tuesday. Was it so? It was!\n".repeat(40);
    let run = home_with("x|y").run(&["--seed", "1", "pirate", "--flair"], text).succeeds();
    let mut cries = 0;
    for line in run.out.lines() {
        let rest = line.strip_prefix("Dr. Smee paid 3.50 at my.com, e.g. Tuesday.").unwrap();
        let (first, rest) = rest.split_once(" Was it so?").unwrap();
        let (second, third) = rest.split_once(" It was!").unwrap();
        cries += [first, second, third].iter().filter(|cry| !cry.is_empty()).count();
    }
    assert!((15..50).contains(&cries), "{cries} cries after 120 sentences");
}

#[test]
fn all_other_bytes_pass_through() {
    let home = home_with("my|me\nman|lubber\ndon|sir");
    let input =
        b"\xEF\xBB\xBFmy \t my\r\n\xFF\0my\xFE\rman\xED don\x92t \x93my\x94 man\x92s \xE2\x80";
    let output =
        b"\xEF\xBB\xBFme \t me\r\n\xFF\0me\xFE\rman\xED don\x92t \x93me\x94 lubber\x92s \xE2\x80";
    assert_eq!(filtered(&home, &[], input), output);
    assert_eq!(filtered(&home, &[], b"\xFF"), b"\xFF");
}

#[test]
fn utf16_comes_out_as_utf8() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let input: Vec<u8> = "\u{FEFF}my 😀\r\n".encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(filtered(&Home::new(), &[], input), "me 😀\r\n".as_bytes());
    }
}

#[test]
fn long_words_and_addresses_are_never_cut() {
    let home = home_with("my|me");
    for long in
        ["my".repeat(200_000), "my'".repeat(100_001), "x://".to_owned() + &"my/".repeat(100_000)]
    {
        let output = filtered(&home, &[], format!("my {long}my my"));
        assert!(output == format!("me {long}my me").as_bytes());
    }
}

#[test]
fn a_long_line_after_a_short_one_is_not_lost() {
    for title in ["", "\n", "Title\n", "my\rmy\n"] {
        let text = title.to_owned() + &"qq my ".repeat(60_000);
        let output = filtered(&home_with("my|me"), &[], &text);
        assert!(output == text.replace("my", "me").as_bytes(), "after {title:?}");
    }
}
