//! `primes` and `factor`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Home, Run};

fn run(line: &str) -> Run {
    Home::new().run(&line.split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn each_question_prints_only_its_answer() {
    for (line, answer) in [
        ("primes --nth 1e6", "15485863\n"),
        ("primes --next 0", "2\n"),
        ("primes --next 1,000", "1009\n"),
        ("primes --previous 97", "89\n"),
        ("primes --previous 2^64", "18446744073709551557\n"),
        ("primes 1 12 --tuplets 2", "(3, 5)\n(5, 7)\n"),
        ("primes 1 1e6 --tuplets 2 --count", "8169\n"),
        ("primes --next 2^64-59", "18446744073709551629\n"),
        ("primes --previous 2^128", "340282366920938463463374607431768211297\n"),
        ("primes 2^64-60 2^64+20", "18446744073709551557\n18446744073709551629\n"),
        ("primes 1e30 1e30+1e4 --count", "113\n"),
        ("primes 1 2e6 --sum", "142913828922\n"),
        ("primes --next 2^128-159", "340282366920938463463374607431768211507\n"),
        ("primes 1e100 1e100+1000 --count", "2\n"),
        ("factor --exponents 1e40", "10000000000000000000000000000000000000000: 2^40 5^40\n"),
        (
            "factor --exponents 3000 97 1 2^127",
            "3000: 2^3 3 5^3\n97: 97\n1:\n170141183460469231731687303715884105728: 2^127\n",
        ),
        ("factor 2^67-1", "147573952589676412927: 193707721 761838257287\n"),
        ("factor 10!+1 (10^6-1)/9", "3628801: 11 329891\n111111: 3 7 11 13 37\n"),
        (
            "factor 0 1 +12 012 97 2^32+1",
            "0:\n1:\n12: 2 2 3\n12: 2 2 3\n97: 97\n4294967297: 641 6700417\n",
        ),
    ] {
        assert_eq!(run(line).succeeds().out, answer, "{line}");
    }
}

#[test]
fn a_large_number_is_factored_if_small_primes_leave_a_prime_or_less_than_2_to_the_128() {
    let googol_prime = format!("1{}267", "0".repeat(97));
    for (n, factors) in [
        ("1e100+267", googol_prime.clone()),
        ("18*999983*(1e100+267)", format!("2 3 3 999983 {googol_prime}")),
        (
            "999983^2*(2^61-1)*(2^31-1)^2",
            "999983 999983 2147483647 2147483647 2305843009213693951".into(),
        ),
    ] {
        let out = run(&format!("factor {n}")).succeeds().out;
        assert_eq!(out.split_once(": ").unwrap().1.trim_end(), factors);
    }
}

#[test]
fn arithmetic_with_spaces_is_refused_whole_however_it_arrives() {
    for line in [
        "2^67 - 1",
        "2^67 -1",
        "2^67- 1",
        "2^67 +1",
        "1+2 +3",
        "2 ^67",
        "2^ 67",
        "10 ! + 1",
        "( 2+3 )",
        "6 x 7",
        "6 × 7",
        "84 / 2",
        "5 \u{2212} 3",
        "10 to 20",
        "4 10 .. 20",
    ] {
        let filtered =
            Home::new().run(&["factor"], format!("4\r\n{line}\r\n6 +9")).fails(1, "error");
        assert_eq!(filtered.out, "4: 2 2\n6: 2 3\n9: 3 3\n", "{line}");
        assert_eq!(filtered.err.lines().count(), 1, "{line}");
        let reason = filtered.err.trim_end().trim_start_matches("error: ");
        assert_eq!(run(&format!("factor -- {line}")).fails(1, reason).out, "", "{line}");
        Home::new().script(format!("factor\n{line}\n")).succeeds().says(reason);
    }
}

#[test]
fn a_question_without_an_answer_says_why() {
    for (line, status, reason) in [
        ("primes 1 1e100 --count", 1, "at most 1e10 numbers above 2^64"),
        ("primes 1 1e2000", 2, "up to 2,000 digits"),
        ("factor 2^256+1", 1, "is composite, but too hard to split: it is above 2^128"),
        ("factor 12*(2^256+1)", 1, "It is 2^2 × 3 times a composite of 78 digits"),
        ("primes --nth 2^64", 1, "where --nth stops"),
        ("primes 1e30 2e30 --count", 1, "at most 1e12 numbers above 2^64"),
        ("primes 1 1e20 --count --tuplets 2", 1, "at most 1e12 numbers above 2^64"),
        ("primes 1 9 --sum --tuplets 2", 2, "cannot be used with"),
        ("primes --previous 2", 1, "no prime below 2"),
        ("primes --nth 1e18", 1, "fewer than 1,000,000,000,000,000,000 primes"),
        ("primes --nth 0", 2, "counted from 1"),
        ("primes --nth -3", 2, "negative"),
        ("primes --next 2.5", 2, "not a whole number"),
        ("primes --next 1e2000", 2, "too large"),
        ("primes 1 100 --tuplets 7", 2, "from 2 to 6"),
        ("primes 1 100 --nth 3", 2, "and no range"),
        ("primes --next 3 --previous 3", 2, "cannot be used with"),
        ("primes --nth 3 --count", 2, "cannot be used with"),
        ("factor 1e2000", 1, "too large"),
        ("factor 9^9^9", 1, "too large"),
        ("factor 1000!", 1, "too large"),
        ("factor 2000!/1999!", 1, "a step on the way"),
        ("factor 10/4", 1, "not a whole number"),
        ("factor 6/4*2", 1, "leaves a remainder"),
        ("factor 1/0", 1, "division by zero"),
        ("factor 10 / 2", 1, "stands alone"),
        ("factor 2*(3-4)", 1, "less than zero"),
        ("factor -5", 1, "negative"),
    ] {
        assert_eq!(run(line).fails(status, reason).out, "", "{line}");
    }
}

#[test]
fn a_range_that_is_nearly_right_says_what_to_type() {
    for (range, advice) in [
        ("97", "factor 97"),
        ("97 97", "factor 97"),
        ("2^128-1", "factor 340282366920938463463374607431768211455"),
        ("0 100", "primes 1 100"),
        ("1e9 +100", "primes 1e9 1e9+100"),
    ] {
        run(&format!("primes {range}")).fails(2, &format!("parlor {advice}"));
        Home::new().script(format!("primes {range}\nquit\n")).succeeds().says(advice);
        Home::new().run(&advice.split(' ').collect::<Vec<_>>(), "").succeeds();
    }
}

#[test]
fn a_range_in_place_of_one_number_is_not_called_negative() {
    for line in ["factor 10-20", "factor 10..20", "factor 10 - 20", "factor 10 to 20"] {
        assert_eq!(run(line).fails(1, "use primes 10 20").never_says("negative").out, "");
    }
    run("primes --next 10-20").fails(2, "looks like a range");
    Home::new().run(&["factor"], "0-20").fails(1, "use primes 1 20");
    Home::new().script("factor\n10-20\n").succeeds().says("looks like a range");
}

#[test]
fn a_start_is_never_kept_in_silence() {
    for (lines, last_reply) in [
        // The advice can be followed a number at a time.
        ("10 | 5 | 5 | 10", "5\n7\n"),
        ("10 | 10 | 10 | 12", "11\n"),
        ("10 | 30 20 | 20 | 30", "23\n29\n"),
        ("10 | 0 6 | 1 | 6", "2\n3\n5\n"),
        // Or only the end can be mended.
        ("10 | 5 | 12", "11\n"),
        ("10 | x | 12", "11\n"),
        ("10 | no idea | 12", "11\n"),
        (
            "10 | 5",
            "The start must be below the end, but 10 is above 5. Try 5 10. \
            The start is still 10. Type the end, or a new range.\n",
        ),
        (
            "10 | x",
            "'x' is not a number. Use digits, as in 1000, 1,000, 1e3 or 10^3. \
            The start is still 10. Type the end, or a new range.\n",
        ),
    ] {
        let run = Home::new().script(format!("primes\n{}\n", lines.replace(" | ", "\n")));
        let out = run.succeeds().out;
        let before_last_prompt = &out[..out.len() - "primes> \n".len()];
        let last_line = lines.rsplit(" | ").next().unwrap();
        assert!(before_last_prompt.ends_with(&format!("> {last_line}\n{last_reply}")), "{out}");
    }
}

#[test]
fn the_filter_takes_both_widths_and_its_options() {
    let input = "3000 18446744073709551617\n2^2^6*9\n";
    let run = Home::new().run(&["factor", "--exponents", "--threads", "3"], input).succeeds();
    let factors: Vec<_> = run.out.lines().map(|line| line.split_once(": ").unwrap().1).collect();
    assert_eq!(factors, ["2^3 3 5^3", "274177 67280421310721", "2^64 3^2"]);
}

#[cfg(unix)]
#[test]
fn a_terminal_is_told_when_a_prime_is_only_probable() {
    let home = Home::new();
    for line in
        ["factor 2^89-1", "primes --next 2^64", "primes 1e30 1e30+99", "primes 1e30 1e30+99 --sum"]
    {
        crate::pty::Terminal::shell(&home).enter(line, "Baillie-PSW", "parlor> ");
        assert!(!run(line).succeeds().out.contains("prob"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_work_above_2_to_the_64() {
    let home = Home::new();
    for line in ["primes 1e30 1e30+1e12 --count\r", "primes 1e100 1e100+1e10 --sum\r"] {
        let mut terminal = crate::pty::Terminal::shell(&home);
        terminal.at("parlor> ").send(line).shows("%");
        terminal.send("\x03").shows("Canceled.").at("parlor> ");
    }
}

#[test]
fn the_filter_reports_each_bad_word_and_answers_the_rest() {
    let input = b"\xEF\xBB\xBF4\t6\r\n\n x 1e1, \xFF\x1B -3 1e2000 15";
    let run = Home::new().run(&["factor"], input).fails(1, "'x' is not a number");
    assert_eq!(run.out, "4: 2 2\n6: 2 3\n10: 2 5\n15: 3 5\n");
    assert_eq!(run.err.lines().count(), 4, "{}", run.err);
    assert!(!run.err.contains('\x1B'));

    let long = format!("4 {} 6", "9".repeat(1 << 20));
    assert_eq!(Home::new().run(&["factor"], long).fails(1, "too long").out, "4: 2 2\n6: 2 3\n");
}

#[test]
fn the_filter_keeps_the_order_of_a_long_input() {
    let input: String = (1..=100_000).map(|n| format!("{n}\n")).collect();
    let output = Home::new().run(&["factor"], &input).succeeds().out;
    assert!(output.lines().map(|line| line.split(':').next().unwrap()).eq(input.lines()));
    assert!(output.ends_with("\n100000: 2 2 2 2 2 5 5 5 5 5\n"));
}

#[test]
fn the_filter_answers_each_line_while_its_sender_waits() {
    let home = Home::new();
    let mut command = home.command(&["factor"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, answer) in
        [("9\n", "9: 3 3"), ("91\n1", "91: 7 13"), ("0\n2^67 ", "10: 2 5"), ("- 1\n4\n", "4: 2 2")]
    {
        input.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_equations_and_columns() {
    let home = Home::new();
    crate::pty::Terminal::shell(&home)
        .enter("factor 91", "91 = 7 × 13", "parlor> ")
        .enter("primes 1 20 --tuplets 2", "4 twin pairs from 1 to 20.", "parlor> ")
        .shows("(11, 13)  (17, 19)")
        .enter("primes 1e100 1e100+1000", "2 primes in that range.", "parlor> ")
        .enter("factor", "Type a number", "factor> ")
        .enter("97", "97 is prime", "factor> ");
    crate::pty::Terminal::sh(&home, "echo 12 | parlor factor").shows("12 = 2 × 2 × 3");
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_memory_means_fewer_threads_or_a_refusal() {
    let limited = |kilobytes: u32, line: &str| {
        Home::new().sh(&format!("ulimit -v {kilobytes}; parlor {line}"), "91")
    };
    for (line, answer) in [
        ("primes 1e15 1e15+5e7 --count --threads 16", "1447862\n"),
        ("primes 1 5e7 --tuplets 2 --threads 16 | tail -1", "(49999757, 49999759)\n"),
        ("primes --nth 1e9 --threads 16", "22801763489\n"),
        ("primes 1e18 1e18+1e9 --threads 16 | head -1", "1000000000000000003\n"),
        ("factor", "91: 7 13\n"),
    ] {
        assert_eq!(limited(262_144, line).succeeds().out, answer, "{line}");
    }
    // Just above what it takes to start, there is no room to work.
    let starts = |&kilobytes: &u32| limited(kilobytes, "factor 91").status == Some(0);
    let least = (8..262).step_by(2).map(|megabytes| megabytes * 1000).find(starts).unwrap();
    for line in ["primes 1 1e9", "primes 1 1e14 --count", "primes --nth 1e12", "factor"] {
        limited(least + 1000, line).fails(1, "not enough memory");
    }
}
