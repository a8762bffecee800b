//! Deals hangman, from files and by what the player has found, and runs its `--solve`.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::choices::Choice;
use super::host::{Hosted, Modes, Moment, SECRET_OPTIONS};
use super::news;
use super::solve::solve;
use crate::app::session::Session;
use crate::console::Progress;
use crate::data_dir;
use crate::files::{ReadOptions, WordList};
use crate::games::hangman::{
    Alphabet, Hangman, OwnList, Practice, Puzzle, Settings, WordBreaker, WordSource, daily_word,
    get_secret, in_turn,
};
use crate::games::{Day, Game, Rivals};
use crate::level::Level;
use crate::monitor::{Canceled, Monitor, Unwatched};
use crate::store::{Outcome, SavedGame, StoreError, WordTry};
use crate::text::{BadArguments, printable, style};

#[derive(clap::Args)]
pub(super) struct HangmanModes {
    /// You think of the word, and Parlor guesses it
    #[arg(long, conflicts_with_all = SECRET_OPTIONS, conflicts_with_all = ["clues", "practice"])]
    solve: bool,
}

impl Modes<Hangman> for HangmanModes {
    fn run(self, session: &mut Session, settings: &Settings) -> Option<Result<()>> {
        self.solve.then(|| {
            solve::<Hangman, _>(session, settings, |session, settings| {
                let source = word_source(session, settings, settings.words.as_deref())?;
                let watch = session.console.watch(Progress::Hidden)?;
                WordBreaker::new(settings, &source, session.console.screen_width(), &watch)
            })
        })
    }
}

impl Hosted for Hangman {
    const DRAWING_OPTIONS: &'static [&'static str] = &["level", "category"];
    const SOLO_OPTIONS: &'static [&'static str] = &["practice"];
    const PERSONAL_OPTIONS: &'static [&'static str] = &["level", "picture"];

    fn leaves_secret_alone(option: &Choice) -> bool {
        option.is_one_of(&["clues", "misses", "picture"])
    }

    /// A list that is typed is played whole, and in its own language. `starter` leaves it whole.
    fn gives_way(preferred: &Choice, typed: &[Choice]) -> bool {
        let is_starter = preferred
            .value
            .as_ref()
            .is_some_and(|it| it.eq_ignore_ascii_case(Level::Starter.name()));
        let picks_words = preferred.is_one_of(&["category", "level", "language"]) && !is_starter;
        picks_words && typed.iter().any(|choice| choice.is_file)
    }

    fn draw(session: &mut Session, settings: &Settings) -> Result<Self> {
        let (puzzle, practice) = drawn(session, settings)?;
        let mut game = on_screen(session, settings, puzzle);
        game.practice = practice;
        Ok(game)
    }

    fn choose(session: &mut Session, settings: &Settings, secret: &str) -> Result<Self> {
        settings.check_chosen()?;
        let source = word_source(session, settings, settings.words.as_deref())?;
        let puzzle = source.chosen(secret, settings, &session.console.watch(Progress::Hidden)?)?;
        Ok(on_screen(session, settings, puzzle))
    }

    fn secret_rules(settings: &Settings) -> Result<String> {
        settings.check_chosen()?;
        Ok("a word or a phrase".into())
    }

    fn restore(session: &mut Session, settings: &Settings, saved: &SavedGame) -> Result<Self> {
        let Some(context) = &saved.context else {
            let puzzle = restored_from_format_1(session, settings, &saved.secret)?;
            return Ok(on_screen(session, settings, puzzle));
        };
        let puzzle = Puzzle::from_context(&saved.secret, context);
        let (puzzle, practice) =
            restored(session, settings, puzzle.context("the saved game is damaged")?)?;
        let mut game = on_screen(session, settings, puzzle);
        game.practice = practice;
        Ok(game)
    }

    fn draw_daily(session: &mut Session, settings: &Settings, day: Day) -> Result<Self> {
        let puzzle = daily(session, settings, day)?;
        Ok(on_screen(session, settings, puzzle))
    }

    fn draw_for_match(session: &mut Session, settings: &Settings, rivals: &Rivals) -> Result<Self> {
        let source = match usual_file(session, settings) {
            Some(file) => word_source(session, settings, Some(&file))?,
            None => WordSource::Lexicon,
        };
        warn_if_not_english(session, settings, &source)?;
        let watch = session.console.watch(Progress::Hidden)?;
        let words = source.fair_beside(source.select(settings, &watch)?, rivals, &watch)?;
        let (dealt, dice) = session.dealer.for_game(Hangman::NAME);
        let puzzle =
            source.puzzle(in_turn(words, &BTreeSet::new(), dealt, dice, &watch)?, &watch)?;
        Ok(on_screen(session, settings, puzzle))
    }

    // A store that cannot be read could not be saved to either, and that has been said.
    fn remarks(session: &mut Session, saved: &SavedGame, moment: Moment<Self>) -> Vec<String> {
        let lines = match moment {
            Moment::SecretTyped(game) => vec![typo_warning(game)],
            Moment::Ended(game) => vec![
                game.unseen_clue(),
                news::of_find(&mut session.store, saved).unwrap_or(None),
                practice_report(game, saved),
            ],
            Moment::Parting => vec![news::of_more_words(session, saved)],
            Moment::Claimed => vec![news::of_find(&mut session.store, saved).unwrap_or(None)],
        };
        lines.into_iter().flatten().collect()
    }
}

fn on_screen(session: &Session, settings: &Settings, puzzle: Puzzle) -> Hangman {
    Hangman::new(settings, puzzle, session.console.screen_width())
}

fn typo_warning(game: &Hangman) -> Option<String> {
    let warning =
        "Parlor does not know that word. If it is a typo, type undo before the first guess.";
    game.has_unknown_word().then(|| style::bad(warning).to_string())
}

fn practice_report(game: &Hangman, saved: &SavedGame) -> Option<String> {
    let mut practice = game.practice.clone()?;
    practice.add_game(saved.secret.clone(), saved.outcome == Outcome::Won && saved.hints == 0);
    let help = (saved.outcome == Outcome::Won && saved.hints > 0)
        .then_some(" This word will come back, for you to win without help.");
    Some(practice.report()? + help.unwrap_or_default())
}

fn drawn(session: &mut Session, settings: &Settings) -> Result<(Puzzle, Option<Practice>)> {
    let file = usual_file(session, settings);
    let source = word_source(session, settings, file.as_deref())?;
    warn_if_not_english(session, settings, &source)?;
    let watch = session.console.watch(Progress::Hidden)?;
    let words = source.select(settings, &watch)?;
    let practice = settings.practice.then(|| practice(session, &words, &watch)).transpose()?;
    let takes_turns = settings.is_selective() && !settings.practice;
    // A store that cannot be read is reported when the game is saved.
    let found = takes_turns.then(|| found_among(session, &words).unwrap_or_default());
    let (dealt, dice) = session.dealer.for_game(Hangman::NAME);
    let word = match (&practice, found, &source) {
        (Some(practice), ..) => practice.next(words, dealt, dice, &watch)?.to_owned(),
        (_, Some(found), _) => in_turn(words, &found, dealt, dice, &watch)?.to_owned(),
        (.., WordSource::Standard) => get_secret(None, dealt.last(), dice)?.secret,
        _ => dealt.any(&words, dice).to_owned(),
    };
    Ok((source.puzzle(&word, &watch)?, practice))
}

/// A list in the data directory is passed over, since the day's word is everyone's.
fn daily(session: &mut Session, settings: &Settings, day: Day) -> Result<Puzzle> {
    let refusal = |options| {
        BadArguments(format!("the daily word is the same for everyone, so leave out {options}"))
    };
    if settings.practice {
        return Err(refusal("--practice").into());
    } else if settings.words.is_some() {
        return Ok(drawn(session, settings)?.0);
    } else if settings.is_selective() {
        return Err(refusal("--category and --level").into());
    }
    warn_if_not_english(session, settings, &WordSource::Lexicon)?;
    Ok(WordSource::Lexicon.puzzle(daily_word(day), &Unwatched)?)
}

fn restored(
    session: &mut Session,
    settings: &Settings,
    mut puzzle: Puzzle,
) -> Result<(Puzzle, Option<Practice>)> {
    let source = match &puzzle.file {
        None => Some(WordSource::built_in(settings)),
        Some(file) if puzzle.needs_list() || settings.practice => {
            read_again(session, settings, file.as_ref(), puzzle.alphabet)?
        }
        Some(_) => None,
    };
    let watch = session.console.watch(Progress::Hidden)?;
    if puzzle.needs_list() {
        let dealt_anew = listed_puzzle(source.as_ref(), &puzzle.word, &watch)?;
        if !puzzle.regain_list(dealt_anew) {
            let change = if source.is_some() { "has changed" } else { "cannot be read" };
            warn_list_is_lost(session, puzzle.file.as_deref().unwrap_or_default(), change)?;
        }
    }
    if puzzle.has_other_tables() {
        session.console.warn(
            "Parlor's dictionary or alphabets have changed since this game, so the coach may judge it differently",
        )?;
    }
    let words = source.as_ref().filter(|_| settings.practice);
    let words = words.and_then(|source| source.select(settings, &watch).ok());
    // The game can do without its report on the practice.
    Ok((puzzle, words.and_then(|words| practice(session, &words, &watch).ok())))
}

fn listed_puzzle(
    source: Option<&WordSource>,
    word: &str,
    monitor: &dyn Monitor,
) -> Result<Option<Puzzle>, Canceled> {
    source.map_or(Ok(None), |source| source.listed_puzzle(word, monitor))
}

/// Such a game kept only the name of its list.
fn restored_from_format_1(
    session: &mut Session,
    settings: &Settings,
    word: &str,
) -> Result<Puzzle> {
    if let Some(file) = usual_file(session, settings) {
        let name = file.display().to_string();
        let source = read_again(session, settings, &file, Alphabet::Format1)?;
        let watch = session.console.watch(Progress::Hidden)?;
        if let Some(puzzle) = listed_puzzle(source.as_ref(), word, &watch)? {
            session.console.warn(format!(
                "this game was saved without its words, so the coach goes by {} as it is now",
                printable(&name)
            ))?;
            return Ok(puzzle);
        } else if settings.words.is_some() {
            let change = if source.is_some() { "does not have its word" } else { "cannot be read" };
            warn_list_is_lost(session, &name, change)?;
        }
    }
    Ok(Puzzle::bare(word.into(), Alphabet::Format1))
}

fn warn_list_is_lost(session: &mut Session, file: &str, change: &str) -> Result<()> {
    Ok(session.console.warn(format!(
        "this game's list, {}, {change}, so the coach does without it and may judge moves differently",
        printable(file)
    ))?)
}

/// How the player's last game of each of `words` went.
fn practice(session: &mut Session, words: &[&str], monitor: &dyn Monitor) -> Result<Practice> {
    let player = session.last_known_player()?;
    let history = session.store.tries_at(player, Hangman::NAME, words.iter().copied(), 1)?;
    let last_try = |(word, mut tries): (String, Vec<_>)| Some((word, tries.pop()?));
    let mut games: Vec<(String, WordTry)> = history.into_iter().filter_map(last_try).collect();
    games.sort_by_key(|(_, game)| (game.ended_at, game.order));
    let games = games.into_iter().map(|(word, game)| (word, game.is_unaided_win));
    Ok(Practice::new(words, games, monitor)?)
}

/// Those of `words` that the player has found. Guests have none, so a seed gives each the same.
fn found_among<'a>(
    session: &mut Session,
    words: &[&'a str],
) -> Result<BTreeSet<&'a str>, StoreError> {
    match session.last_known_player()? {
        None => Ok(BTreeSet::new()),
        player => session.store.found_among(player, Hangman::NAME, words.iter().copied()),
    }
}

/// The list that was named, or else the one in the data directory.
fn usual_file(session: &Session, settings: &Settings) -> Option<PathBuf> {
    settings.words.clone().or_else(|| data_dir::own_file(session.store.directory(), "words.txt"))
}

/// The words of `file`, or else the built-in ones.
fn word_source(
    session: &mut Session,
    settings: &Settings,
    file: Option<&Path>,
) -> Result<WordSource> {
    let Some(file) = file else { return Ok(WordSource::built_in(settings)) };
    let words = read(session, settings, file, settings.language)?;
    words.warnings().iter().try_for_each(|warning| session.console.warn(warning))?;
    let alphabet = match (settings.language, words.language().map(str::parse)) {
        (Some(alphabet), _) | (None, Some(Ok(alphabet))) => alphabet,
        (None, Some(Err(why))) => {
            session.console.warn(format!("{}: {why}", file.display()))?;
            Alphabet::Standard
        }
        (None, None) => Alphabet::Standard,
    };
    Ok(WordSource::Own(Box::new(OwnList { file: true_name(file), words, alphabet })))
}

/// A saved game's list, if it is still there. A pipe is not read twice.
fn read_again(
    session: &mut Session,
    settings: &Settings,
    file: &Path,
    alphabet: Alphabet,
) -> Result<Option<WordSource>> {
    match file.is_file().then(|| read(session, settings, file, Some(alphabet))) {
        Some(Ok(words)) => {
            Ok(Some(WordSource::Own(Box::new(OwnList { file: true_name(file), words, alphabet }))))
        }
        Some(Err(error)) if error.is::<Canceled>() => Err(error),
        _ => Ok(None),
    }
}

fn read(
    session: &mut Session,
    settings: &Settings,
    file: &Path,
    alphabet: Option<Alphabet>,
) -> Result<WordList> {
    let language = alphabet.map(|alphabet| alphabet.language().unwrap_or("en").to_owned());
    let options = ReadOptions { language, ..settings.reading.clone() };
    session.console.cancelable(|monitor| WordList::load(file, &options, monitor))
}

fn warn_if_not_english(
    session: &mut Session,
    settings: &Settings,
    source: &WordSource,
) -> Result<()> {
    if let (Some(code), None) = (settings.language.and_then(Alphabet::language), source.file()) {
        let warning = format!(
            "the built-in words are English; for --language {code}, name a list with --words"
        );
        session.console.warn(warning)?;
    }
    Ok(())
}

/// The one name of a file, whichever links and `..` led to it.
fn true_name(file: &Path) -> String {
    let path = file.canonicalize().or_else(|_| path::absolute(file));
    let name = path.as_deref().unwrap_or(file).display().to_string();
    // Windows puts this before the drive of a canonical path.
    name.strip_prefix(r"\\?\").filter(|rest| rest.contains(':')).unwrap_or(&name).into()
}
