//! Bad input gets a clear message and loses nothing.

use crate::support::{Home, Run, registration};

#[test]
fn end_of_input_leaves_quietly_from_anywhere() {
    let form = registration("Ada") + "forget Ada\nmaybe\nno\nregister --edit\nresubmit\n";
    let others = "hangman\n7\nquit\nguess\nabc\nquit\nmastermind\nRG\nquit\nprimes 9 1\n5\nx\nquit\npirate\nhi\nquit\n\
                  guess --solve\nhm\nquit\nmastermind --solve --pegs 2\n9 9\n";
    for script in [&form, others] {
        for (end, _) in script.match_indices('\n') {
            let run = Home::new().run(&["--no-save"], &script[..end]).succeeds();
            assert!(run.out.ends_with("> \n"), "{}", run.out);
        }
    }
}

#[test]
fn invalid_lines_cost_no_turn() {
    let home = Home::new();
    home.script("guess --secret 42\nabc\n\n101\n4.2\n42\n")
        .succeeds()
        .says("Correct! You won in 1 guess.");
    home.script("hangman --secret banana\nz\nZ\nboard\n")
        .says("Wrong guesses: 1 of 5")
        .never_says("2 of 5");
    home.script("hangman --secret quit\nquit\n").never_says("Tried:");
    home.script("mastermind --no-repeats --tries 1 --secret RGBY\nRRGB\nRGBY\n")
        .says("uses red more than once")
        .says("Correct! You won in 1 guess.");
}

#[test]
fn scripts_play_the_same_however_they_were_saved() {
    let clean = "# café\nhangman --secret café\né\ngiveup\npirate my friend\n";
    let utf16: Vec<_> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
    ];
    let expected = Home::new().script(clean).succeeds().says("Word: _ _ _ É");
    for script in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Home::new().script(script), expected);
    }
}

#[test]
fn an_unreadable_line_costs_that_line_only() {
    let long = "7".repeat((1 << 20) + 1);
    let script = [b"guess --secret 7\n\xff7\n", long.as_bytes(), b"\n7\n"].concat();
    Home::new()
        .script(script)
        .succeeds()
        .says("UTF-8")
        .says("1 MiB")
        .says("Correct! You won in 1 guess.");
}

#[test]
fn a_failed_command_names_its_line_and_the_shell_goes_on() {
    let run = Home::new()
        .script("\nmastermnd\nhangman --words missing.txt\nguess --secrt 4\nprimes 3 5\n");
    let expected = "error: line 2: unknown command 'mastermnd'; did you mean mastermind?\n\
                    error: line 3: missing.txt: no such file\n";
    assert!(run.err.starts_with(expected), "{}", run.err);
    run.fails(1, "line 4: ").says("3\n5\n");
}

#[test]
fn each_bad_range_has_its_own_reason() {
    let cases = [
        ("1 1e2000", "too large"),
        ("10 0", "not positive"),
        ("-5 10", "negative"),
        ("5 5", "both are 5"),
        ("1 10 20", "Too many"),
        ("one ten", "not a number"),
        ("1.5 10", "not a whole number"),
    ];
    for (range, reason) in cases {
        let home = Home::new();
        home.script(format!("primes {range}\n3\n11\n"))
            .succeeds()
            .says(reason)
            .says("primes> 11\n3\n5\n7\n11\nparlor> ");
        let args: Vec<_> = ["primes"].into_iter().chain(range.split(' ')).collect();
        assert_eq!(home.run(&args, "").fails(2, reason).out, "");
    }
}

#[test]
fn text_to_translate_is_taken_as_typed() {
    let home = Home::new();
    home.write("my list.txt", "friend|matey\n");
    home.script("pirate --vocab 'my list.txt' it's my  friend's #1 \"hat\" \\o/\n")
        .succeeds()
        .says("\nit's my  matey's #1 \"hat\" \\o/\n");
    home.script("pirate --vocab my\\ list.txt\n  # friend\nquit\n").says("\n  # matey\n");
}

#[test]
fn what_people_really_type_works_or_says_what_to_type() {
    for (script, reply) in [
        ("play hangman", "hangman> "),
        ("  GUESS  ", "guess> "),
        ("guess\nhangman", "Type quit to leave first, then hangman."),
        ("guess\nQuit", "parlor> \n"),
        ("guess\nq", "type quit"),
        ("guess\n?", "giveup"),
        ("guess\nGive  Up", "Game over."),
        ("guess --secret 50\nguess 50", "Correct!"),
        ("hangman --secret quay\nq", "Hit!"),
        ("hangman daily", "The daily word"),
        ("hangman Easy", "hangman> "),
        ("daily", "daily hangman"),
        ("mastermind\nhnit", "did you mean hint?"),
        ("?", "mastermind  Break"),
        ("guess\nquit game", "type quit"),
        ("guess help", "Usage: guess"),
        ("pirate --hello friend", "\n--hello matey\n"),
        ("primes 10\n12", "primes> 12\n11\n"),
        ("primes\nq\nprimes 10 12", "type quit and nothing else.\nprimes> primes 10 12\n11\n"),
        ("primes 10-12", "\n11\n"),
        ("primes 10, 12", "\n11\n"),
    ] {
        Home::new().script(script).succeeds().says(reply);
    }
    Home::new().script("q\nguess\n").succeeds().never_says("guess");
    for (line, advice) in
        [("factor 2^31 - 1", "as in 2^31-1"), ("primes --next 2^31 - 1", "as in 2^31-1")]
    {
        Home::new().script(line).fails(1, advice).never_says("2147483648");
    }
    Home::new().run(&["primes", "0", "9", "--count"], "").fails(2, "parlor primes 1 9 --count.");
    Home::new().script("guess 50").fails(1, "as in guess 1 50");
    Home::new().script("guess --secrt 5").fails(1, "did you mean --secret?");
    Home::new().script("guess --no-save").fails(1, "only when Parlor starts");
    Home::new().script("mastermind --color 4").fails(1, "did you mean --colors?");
    Home::new().script("pirate --vocb x hi").fails(1, "did you mean --vocab?");
    Home::new().script("play").fails(1, "type hangman, guess");
    Home::new().run(&["Play", "GUESS", "--SECRET=5"], "5").succeeds().says("Type parlor review");
    Home::new().script("hint").fails(1, "inside a game");
}

#[test]
fn control_characters_are_never_echoed() {
    let script = "\x1b[2J\nguess\n\x1b[2J\nquit\npirate \x1b[2J\nlogin \x1b[2J\nhangman --words \x1b[2J\nprimes \x1b[2J 5\n";
    let Run { out, err, .. } = Home::new().script(script);
    assert!(out.contains("\\u{1b}[2J") && !(out + &err).contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn an_error_in_reading_input_ends_the_run() {
    for command in ["parlor < /", "parlor guess < /", "parlor pirate < /"] {
        Home::new().sh(command, "").fails(1, "cannot read input");
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in ["parlor primes 1 2^64-1", "yes help | parlor", "yes | parlor pirate"] {
        let run = Home::new().sh(
            &format!("{{ {command}; echo $? > status; }} 2> errors | head -1; cat status errors"),
            "",
        );
        assert!(run.out.ends_with("\n0\n") && run.out.lines().count() == 2, "{command}: {run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for args in [
        "primes 1 10",
        "primes 1 1e8",
        "pirate hi",
        "pirate",
        "",
        "guess",
        "--help",
        "man",
        "completions bash",
        "history --format csv",
    ] {
        let run = Home::new()
            .sh(&format!("parlor {args} > /dev/full"), "help\n")
            .fails(1, "cannot write output");
        assert_eq!(run.err.lines().count(), 1, "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn endless_input_is_refused_within_256_mb() {
    let capped = |command| Home::new().sh(&format!("ulimit -v 262144; {command}"), "");
    capped("parlor < /dev/zero").fails(1, "never ends").says("1 MiB");
    capped("yes word | parlor hangman --words /dev/stdin").fails(1, "64 MiB");
    capped("yes 'a|b' | parlor pirate --vocab /dev/stdin hi").fails(1, "64 MiB");
}
