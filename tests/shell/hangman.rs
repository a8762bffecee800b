//! Hangman, as its players meet it.

use std::collections::HashSet;
use std::fs;

use crate::support::{Home, Run, project_file, registration};

const PETS: &str = "word|clue|category|level\ncat|It purrs.|Pets|easy\ndog|A dog barks.|Pets|easy\n\
    newt|It is damp.|Pets|hard\nelm|It has leaves.|Trees|easy\n";

fn home_with(list: &str) -> Home {
    let home = Home::new();
    home.write("list.txt", list);
    home
}

fn lost_words(run: &Run) -> Vec<&str> {
    run.after("Game over. The word was ")
        .into_iter()
        .map(|word| word.trim_end_matches('.'))
        .collect()
}

fn drawn(home: &Home, options: &str, games: usize) -> Vec<String> {
    let run = home.script(format!("hangman {options}\ngiveup\n").repeat(games)).succeeds();
    lost_words(&run).into_iter().map(String::from).collect()
}

fn sorted(mut words: Vec<String>) -> String {
    words.sort();
    words.join(" ")
}

fn rankings(home: &Home) -> Vec<String> {
    let rows = home.json(&["scores", "hangman"]);
    rows.iter().map(|row| row["settings"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_plain_game_keeps_its_draws_and_gains_a_category() {
    let run = Home::new().script("seed 7\n".to_owned() + &"hangman\ngiveup\n".repeat(3)).succeeds();
    assert_eq!(lost_words(&run), ["MITTEN", "CAMPFIRE", "PYRAMID"]);
    assert_eq!([run.after("Category: ").len(), run.after("Clue: ").len()], [3, 3]);
}

#[test]
fn a_category_is_dealt_whole_before_any_word_returns() {
    let lexicon = fs::read_to_string(project_file("lexicon.txt")).unwrap();
    let birds =
        lexicon.lines().filter(|line| line.contains("|Birds|") && !line.ends_with("starter"));
    let birds: Vec<String> = birds.map(|line| line.split('|').next().unwrap().into()).collect();
    let words = drawn(&Home::new(), "--category BIRDS", 2 * birds.len());
    for lap in words.chunks(birds.len()) {
        assert_eq!(sorted(lap.into()), sorted(birds.clone()));
    }
}

#[test]
fn an_unknown_category_lists_the_known_ones() {
    let home = home_with(PETS);
    home.run(&["hangman", "--category", "bird"], "").fails(2, "did you mean Birds?");
    home.run(&["hangman", "--category", "zzz"], "").fails(2, "choose Animals, Birds,");
    home.script("hangman --words list.txt --category birds\n").fails(1, "choose Pets or Trees");
    home.script("hangman --words list.txt --category trees --level hard\n")
        .fails(1, "no hard words");
    home.write("bare.txt", "ox\nyak\n");
    home.script("hangman --words bare.txt --category pets\n").fails(1, "no categories");
    home.script("hangman --words bare.txt --clues\n").fails(1, "no clues");
}

#[test]
fn a_list_brings_its_own_categories_and_levels() {
    let home = home_with(PETS);
    assert_eq!(sorted(drawn(&home, "--words list.txt --category pets --level easy", 2)), "CAT DOG");
    assert_eq!(sorted(drawn(&home, "--words list.txt --category all", 4)), "CAT DOG ELM NEWT");
}

#[test]
fn a_list_without_levels_is_measured() {
    let home = home_with("jinx\nwing's\nhouse\ntea\n");
    for (level, word) in [("easy", "TEA"), ("medium", "HOUSE"), ("hard", "JINX")] {
        assert_eq!(drawn(&home, &format!("--words list.txt --level {level}"), 2), [word; 2]);
    }
}

#[test]
fn a_clue_counts_as_a_hint_unless_it_shows_from_the_start() {
    let home = home_with("word|clue\ndog|A dog barks.\n");
    let run = home.script("hangman --words list.txt\nclue\nword dog\n").succeeds();
    assert_eq!(run.after("Clue: "), ["A ___ barks.", "A dog barks."]);
    home.script("hangman --words list.txt --clues\nclue\nword dog\n").says("barks.\n  +---+");
    home.script("hangman --secret zorp\nclue\ngiveup\n").says("no clue");

    let hints: Vec<_> = home.json(&["history"]).iter().map(|row| row["hints"].clone()).collect();
    assert_eq!(hints, [0, 0, 1]);
    let with_clues = rankings(&home).into_iter().map(|name| name.starts_with("--clues"));
    assert_eq!(with_clues.collect::<HashSet<_>>().len(), 2);
}

#[test]
fn a_whole_word_wins_or_costs_one_miss() {
    let home = Home::new();
    home.script("hangman --secret 'Crème brûlée!'\ncreme\nword\nword ?\nword flan\nWORD Flan!\n")
        .says("to guess it all, type 'word ")
        .says("as in word pizza")
        .says("Wrong guesses: 1 of 5\nRuled out: FLAN")
        .says("You already tried")
        .never_says("2 of 5");
    home.script("resume\nword cremebrulee\nreview\n")
        .succeeds()
        .says("Correct! You won in 2 guesses.")
        .says("word FLAN: miss [wasted]");
}

#[test]
fn practice_goes_on_across_runs_for_a_player_only() {
    let home = home_with("ox\nelk\nyak\n");
    let one_run =
        |moves: &str| home.script(format!("hangman --words list.txt --practice\n{moves}\n"));
    one_run("giveup").says("0 of 3 words found, 1 to try again, 2 not yet seen.");
    one_run("giveup").says("0 of 3 words found, 3 not yet seen.");

    home.script(registration("Ada")).succeeds();
    let missed = [(); 3].map(|()| lost_words(&one_run("giveup"))[0].to_owned());
    assert_eq!(sorted(missed.to_vec()), "ELK OX YAK");
    for (found, word) in (1..).zip(&missed) {
        one_run(&format!("word {word}")).says(&format!("Practice: {found} of 3 words found"));
    }
    one_run("quit").says("That is all of them!");
    home.script("resume\ngiveup\n").says("2 of 3 words found, 1 to try again.");
}

#[test]
fn a_guest_practices_for_the_run_and_reset_never_deals_the_word_it_tells() {
    let home = home_with("ox\nelk\nyak\n");
    let words = drawn(&home, "--words list.txt --practice", 6);
    assert_eq!(sorted(words[..3].into()), "ELK OX YAK");
    assert_eq!(words[..3], words[3..]);

    let run =
        home.script("hangman --words list.txt --practice\n".to_owned() + &"reset\n".repeat(9));
    let told = run.after("The word was ");
    assert!(told.len() == 9 && told.windows(2).all(|pair| pair[0] != pair[1]), "{told:?}");
    home.run(&["hangman", "--practice", "--secret", "ox"], "").fails(2, "--practice");
}

#[test]
fn a_flawless_game_gets_no_blame() {
    let run = Home::new().script("hangman --secret pizza\np\ni\nz\na\nreview\n").succeeds();
    run.says("Review of").never_says("poor").never_says("wasted").never_says("Lesson");
    let run = Home::new().script("hangman --secret zxqv\nz\nx\ne\nhint\nq\nv\nreview\n").succeeds();
    run.says("English spelling").never_says(" 0 possibilities").never_says("left 0");
}

#[test]
fn a_review_is_the_same_after_its_list_is_edited_or_gone() {
    let home = home_with("cat\ncot\ndog\n");
    home.script("hangman --words list.txt --secret cat\nz\no\nc\na\nt\n").succeeds();
    let review =
        home.script("review\n").says("Z: miss [wasted]").says("That left 3 words that fit.");
    home.write("list.txt", "cat\nzap\nzip\n");
    assert_eq!(home.script("review\n"), review);
    fs::remove_file(home.path("list.txt")).unwrap();
    assert_eq!(home.script("review\n"), review);
}

#[test]
fn a_list_too_long_to_save_is_checked_and_any_change_is_told() {
    let letters = || 'a'..='z';
    let list: String =
        letters().flat_map(|a| letters().map(move |b| format!("lengthyprefix{a}{b}\n"))).collect();
    let home = home_with(&list);
    home.script("seed 1\nhangman --words list.txt\ne\ngiveup\n").succeeds();
    let review = home.script("review\n").says("625 words that fit");
    assert_eq!(review.err, "");
    home.write("list.txt", list.clone() + "unlike\n");
    assert_eq!(home.script("review\n"), review);
    home.write("list.txt", list + "lengthiersuffix\n");
    assert!(home.script("review\n").err.contains("list.txt, has changed,"));
    fs::remove_file(home.path("list.txt")).unwrap();
    let export = home.run(&["review", "--format", "csv"], "");
    assert!(export.err.contains("list.txt, cannot be read,") && export.out.starts_with("number,"));
}

#[test]
fn a_game_saved_without_a_context_keeps_the_old_letter_rules() {
    let home = Home::new();
    home.script("hangman --secret cœur\no\ne\n").says("Word: _ Œ _ _\nWrong guesses: 0 of 5");
    let store = rusqlite::Connection::open(home.store()).unwrap();
    store.execute("UPDATE games SET context = NULL", []).unwrap();
    home.script("resume\nœ\nc\nu\nr\nreview\n")
        .succeeds()
        .says("Word: _ _ _ _\nWrong guesses: 2 of 5")
        .says("You won in 6 guesses.")
        .says("O: miss");
}

#[test]
fn a_language_keeps_its_own_letters_apart() {
    let home = home_with("# language: es\nañejé\n");
    for options in ["--language es --secret añejé", "--words list.txt"] {
        home.script(format!("hangman {options}\nn\ne\n")).says("_ _ E _ É\nWrong guesses: 1 of 5");
        home.script("resume\nñ\n").says("Word: _ Ñ E _ É");
    }
    home.script("hangman --words list.txt --language en\nn\n").says("Word: _ Ñ _ _ _");
    home.script("hangman --language tr --secret ışık\ni\nI\nword IŞIK\n")
        .says("There is no İ.")
        .says("Word: I _ I _")
        .says("Correct!");
    home.run(&["hangman", "--language", "xx"], "").fails(2, "no language");
    home.run(&["hangman", "--secret", "ʼ"], "").fails(2, "at least one letter");
}

#[test]
fn letters_that_a_language_files_together_are_one() {
    let home = Home::new();
    home.script("hangman --language ro --secret ştiinţă\nș\nț\ns\n")
        .says("Word: Ş _ _ _ _ Ţ _\nWrong guesses: 1 of 5");
    home.script("hangman --language ar --secret قرآن\nا\n").says("Hit! ا appears once.");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "reads a list of the largest size, several times"]
fn the_longest_list_is_dealt_from_in_a_gigabyte() {
    let word = |n: usize| (0..5).map(move |place| b'a' + (n / 26usize.pow(place) % 26) as u8);
    let list: Vec<u8> = (0..(63 << 20) / 6).flat_map(|n| word(n).chain(*b"\n")).collect();
    let home = Home::new();
    home.write("list.txt", list);
    for options in ["", "--level hard", "--practice"] {
        home.sh(&format!("ulimit -v 1048576; parlor hangman --words list.txt {options}"), "giveup")
            .succeeds()
            .says("Game over.");
    }
}

#[test]
fn the_daily_word_is_everyones() {
    let home = Home::new();
    home.write("data/words.txt", "mine");
    assert_eq!(drawn(&home, "--daily", 1), ["THUNDER"]);
    home.run(&["hangman", "--daily", "--level", "easy"], "").fails(2, "same for everyone");
}

#[cfg(unix)]
#[test]
fn one_list_has_one_ranking() {
    let home = home_with("ox");
    std::os::unix::fs::symlink("list.txt", home.path("link.txt")).unwrap();
    for path in ["list.txt", "./list.txt", "data/../list.txt", "link.txt"] {
        home.script(format!("hangman --words {path}\no\nx\n")).succeeds();
    }
    assert_eq!(rankings(&home).len(), 1);
}

#[test]
fn parlor_solves_a_word_that_is_answered_truly() {
    let home = Home::new();
    for (secret, shape) in [("UMBRELLA", "8"), ("GREEN TEA", "5 3")] {
        let mut parlor = home.start();
        parlor.exchange("hangman --solve\n", "hangman> ");
        let mut reply = parlor.exchange(&format!("{shape}\n"), "> ");
        while let Some(guess) = reply.lines().find_map(|line| line.strip_prefix("My guess: ")) {
            let places = (1..).zip(secret.replace(' ', "").into_bytes());
            let places = places.filter(|&(_, letter)| guess.as_bytes() == [letter]);
            let answer: String = places.map(|(place, _)| format!("{place} ")).collect();
            let otherwise = if guess == secret { "yes" } else { "no" };
            let answer = if answer.is_empty() { otherwise } else { &answer };
            reply = parlor.exchange(&format!("{answer}\n"), "> ");
        }
        assert!(reply.contains(&format!("to find {secret}.")), "{reply}");
        parlor.finish("").succeeds();
    }
}

#[test]
fn solving_refuses_what_cannot_be_and_admits_defeat() {
    let home = home_with("ab\nac\nad\n");
    home.script(
        "hangman --solve --words list.txt --misses 2\nmany\n2\n3\nz_\na_\n1\nundo\n1\nno\nno\n",
    )
    .succeeds()
    .says("Type how many letters")
    .says("There is no place 3")
    .says("does not say where A is")
    .says("Place 1 already has A")
    .says("Game over. You win");
    home.run(&["hangman", "--solve", "--language", "es"], "").fails(2, "--words");
}
