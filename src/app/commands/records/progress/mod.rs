//! `progress`: who has learned which word of some lists, or found how many built-in words.

mod chart;
mod collection;
mod gradebook;
mod term;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use crate::app::commands::export::{Export, Listing};
use crate::app::commands::word_list;
use crate::app::session::Session;
use crate::console::Console;
use crate::files::ReadOptions;
use crate::text::layout::USUAL_SCREEN;
use crate::text::table::Table;
use crate::text::{folded, grouped, joined, listed, printable, style};
use gradebook::{List, Pupil, State};

const FIELDS: [&str; 6] = ["player", "word", "state", "tries", "list", "last_typed"];

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_args(ReadOptions::requiring("lists")))]
pub(crate) struct Arguments {
    /// Word lists, as in week*.txt [default: the built-in words]
    #[arg(value_name = "LIST")]
    lists: Vec<PathBuf>,
    /// The --language that the lists were played in
    #[arg(long, value_name = "CODE", requires = "lists")]
    language: Option<String>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    listing: Listing,
}

pub(super) fn run(session: &mut Session, arguments: &Arguments, name: Option<&str>) -> Result<()> {
    let mut players = match name {
        Some(name) => vec![session.find_player(name)?],
        None => session.store.players()?,
    };
    players.sort_by_cached_key(|player| folded(&player.name));
    let lists = read_lists(&mut session.console, arguments)?;
    let listing = &arguments.listing;
    if players.is_empty() && listing.export().is_none() {
        return Ok(session
            .console
            .say("There are no players yet. Type join and a name to add one.")?);
    }
    listing.cut(&mut players);

    if lists.is_empty() {
        let report = match (listing.export(), name.and(players.first())) {
            (Some(export), _) => return collection::export(session, &players, export),
            (None, Some(player)) => collection::of_one(session, player)?,
            (None, None) => collection::of_everyone(session, &players)?,
        };
        return Ok(session.console.say(report)?);
    }

    let today = session.clock.today();
    let pupils =
        players.into_iter().map(|player| Pupil::read(&mut session.store, player, &lists, today));
    let pupils: Vec<_> = pupils.collect::<Result<_, _>>()?;
    let width = session.console.screen_width().unwrap_or(USUAL_SCREEN);
    let report = match (listing.export(), name.and(pupils.first())) {
        (Some(format), _) => return export(&mut session.console, format, &pupils, &lists, listing),
        (None, Some(pupil)) => of_pupil(pupil, &lists, width),
        (None, None) => of_class(pupils, &lists, width),
    };
    Ok(session.console.say(report)?)
}

/// Each list goes by its file's name, or by its path if another has that name.
fn read_lists(console: &mut Console, arguments: &Arguments) -> Result<Vec<List>> {
    let Arguments { lists: files, language, reading, .. } = arguments;
    let mut options = reading.clone();
    options.language = language.clone();
    let read = |file: &PathBuf| {
        let is_namesake = |other: &PathBuf| other != file && other.file_name() == file.file_name();
        let own_name = file.file_name().filter(|_| !files.iter().any(is_namesake));
        let name = own_name.map_or(file.as_path(), Path::new).display().to_string();
        Ok(List { name, words: word_list::load(console, file, &options)? })
    };
    files.iter().map(read).collect()
}

fn export(
    console: &mut Console,
    format: Export,
    pupils: &[Pupil],
    lists: &[List],
    listing: &Listing,
) -> Result<()> {
    let words = || lists.iter().flat_map(|list| list.words.iter().map(move |word| (list, word)));
    let rows = pupils.iter().flat_map(|pupil| {
        words().map(move |(list, word)| {
            let mark = pupil.mark(word);
            [
                json!(pupil.name),
                json!(word),
                json!(mark.state.name()),
                json!(mark.tries),
                json!(list.name),
                json!(mark.last_typed),
            ]
        })
    });
    Ok(format.write(console, &FIELDS, rows.take(listing.most_rows()))?)
}

fn of_class(pupils: Vec<Pupil>, lists: &[List], width: usize) -> String {
    let (started, waiting): (Vec<_>, Vec<_>) = pupils.into_iter().partition(Pupil::has_started);
    let report = (!started.is_empty()).then(|| match lists {
        [list] => chart::draw(&started, list, width),
        _ => term::draw(&started, lists, width),
    });
    let waiting = (!waiting.is_empty()).then(|| {
        let names = listed(waiting.iter().map(|pupil| &pupil.name), "and");
        format!("{} {names}.", style::strong("Not started:"))
    });
    joined(report.into_iter().chain(waiting), "\n\n")
}

/// A line about each list, and then the missed words with what was typed.
fn of_pupil(pupil: &Pupil, lists: &[List], width: usize) -> String {
    let totals = |list: &List| {
        let mut row = vec![printable(&list.name).into_owned()];
        row.extend(State::ALL.map(|state| grouped(pupil.count_in(list, state))));
        row
    };
    let totals =
        Table::new(&["List", "Learned", "Found", "Missed", "Unseen"], lists.iter().map(totals));

    let mut missed = Vec::new();
    for (list, word) in
        lists.iter().flat_map(|list| list.words.iter().map(move |word| (list, word)))
    {
        let mark = pupil.mark(word);
        if mark.state == State::Missed {
            let typed = mark.last_typed.as_deref().unwrap_or("-");
            missed.push(
                [word, typed, &grouped(mark.tries), &list.name]
                    .map(|cell| printable(cell).into_owned()),
            );
        }
    }
    let missed = match missed.is_empty() {
        true => "No word is missed.".into(),
        false => Table::new(&["Missed", "Typed", "Tries", "List"], missed)
            .with_text_in(&["Typed", "List"])
            .sparing(&["Tries", "List"])
            .draw(Some(width)),
    };
    format!("{}\n{}\n\n{missed}", style::strong(&pupil.name), totals.draw(Some(width)))
}
