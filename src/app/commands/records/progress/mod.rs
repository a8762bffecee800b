//! `progress`: who has learned which word of a list, or how much of the lexicon.

mod chart;
mod gradebook;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::lexicon::Lexicon;
use crate::app::commands::export::Listing;
use crate::app::commands::play::true_name;
use crate::app::session::Session;
use crate::files::{ReadOptions, WordList};
use crate::store::Player;
use crate::text::table::Table;
use crate::text::{folded, grouped};
use gradebook::Gradebook;

const NO_PLAYERS: &str = "There are no players yet. Type join and a name to add one.";

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_args(ReadOptions::requiring("list")))]
pub(crate) struct Arguments {
    /// A word list that was played with --practice [default: the built-in words]
    list: Option<PathBuf>,
    /// The --language that the list was played in
    #[arg(long, value_name = "CODE", requires = "list")]
    language: Option<String>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    listing: Listing,
}

pub(super) fn run(
    session: &mut Session,
    arguments: &Arguments,
    player: Option<&str>,
) -> Result<()> {
    let mut players = match player {
        Some(name) => vec![session.find_player(name)?],
        None => session.store.players()?,
    };
    players.sort_by_cached_key(|player| folded(&player.name));
    match &arguments.list {
        Some(file) => through_list(session, players, file, arguments),
        None => through_lexicon(session, players, &arguments.listing),
    }
}

fn through_list(
    session: &mut Session,
    mut players: Vec<Player>,
    file: &Path,
    Arguments { language, reading, listing, .. }: &Arguments,
) -> Result<()> {
    let reading = ReadOptions { language: language.clone(), ..reading.clone() };
    let list = session.console.load(file, |monitor| WordList::load(file, &reading, monitor))?;
    list.warnings().iter().try_for_each(|warning| session.console.warn(warning))?;
    let labels = session.store.labels_of_list(&true_name(file), list.iter())?;
    let Some(export) = listing.export() else {
        if players.is_empty() {
            return Ok(session.console.say(NO_PLAYERS)?);
        }
        listing.cut(&mut players);
        let book = Gradebook::read(&mut session.store, players, &labels)?;
        let width = session.console.screen_width();
        return Ok(session.console.say(chart::draw(&book, &list, width))?);
    };

    let book = Gradebook::read(&mut session.store, players, &labels)?;
    let rows = book.pupils.iter().flat_map(|pupil| {
        list.iter().map(move |word| {
            let mark = pupil.mark(word);
            [json!(pupil.name), json!(word), json!(mark.state.name()), json!(mark.tries)]
        })
    });
    let rows = rows.take(listing.most_rows());
    Ok(export.write(&mut session.console, &["player", "word", "state", "tries"], rows)?)
}

fn through_lexicon(
    session: &mut Session,
    mut players: Vec<Player>,
    listing: &Listing,
) -> Result<()> {
    let lexicon = Lexicon::of(None);
    let all = lexicon.size();
    listing.cut(&mut players);
    let line =
        |player: Player| Ok((lexicon.found_by(&mut session.store, Some(player.id))?, player.name));
    let lines: Vec<_> = players.into_iter().map(line).collect::<Result<_>>()?;
    if let Some(export) = listing.export() {
        let rows =
            lines.iter().map(|(found, name)| [json!(name), json!(found), json!(all - found)]);
        return Ok(export.write(
            &mut session.console,
            &["player", "words_found", "words_left"],
            rows,
        )?);
    } else if lines.is_empty() {
        return Ok(session.console.say(NO_PLAYERS)?);
    }

    let row = |(found, name): (u64, String)| {
        vec![name, grouped(found), grouped(all - found), format!("{}%", 100 * found / all.max(1))]
    };
    let rows = lines.into_iter().map(row);
    let table =
        Table::new(&["Player", "Found", "Left", "Done"], rows).draw(session.console.screen_width());
    let way =
        session.way_to("progress LIST").map(|way| format!("\nType {way} for a list of your own."));
    Ok(session.console.say(format!(
        "Of the {} built-in words:\n{table}{}",
        grouped(all),
        way.unwrap_or_default()
    ))?)
}
