//! `login`, `logout`, `combine` and `forget`.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueHint;

use crate::app::names::{Fit, best_fits, unquoted};
use crate::app::session::{Seat, Session};
use crate::console::{Prompt, Subject};
use crate::store::{Player, PlayerId};
use crate::text::{BadArguments, folded, quoted};

const TRACES: &str = "the player is erased, but traces remain until a later run can remove them";

#[derive(clap::Args)]
pub(crate) struct Name {
    /// The player's name
    #[arg(required = true, value_hint = ValueHint::Username)]
    name: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct Forget {
    #[command(flatten)]
    name: Name,
    /// Do not ask for confirmation
    #[arg(long)]
    yes: bool,
}

#[derive(clap::Args)]
#[command(override_usage = "combine [--yes] <KEEP> <OTHER>")]
pub(crate) struct Combine {
    /// The player whose name stays, and then the one who becomes part of them
    #[arg(required = true, value_name = "NAME", value_hint = ValueHint::Username)]
    names: Vec<String>,
    /// Do not ask for confirmation
    #[arg(long)]
    yes: bool,
}

impl Combine {
    /// The two names. Either may have several words, so the players decide where the first ends.
    fn split(&self, session: &mut Session) -> Result<[String; 2]> {
        /// Two names of the longest kind have no more words than this.
        const MOST_WORDS: usize = 80;
        if let [keep, other] = &self.names[..] {
            return Ok([keep.clone(), other.clone()]);
        }
        let words: Vec<_> = self.names.iter().flat_map(|name| name.split_whitespace()).collect();
        let mut readings = Vec::new();
        for at in 1..words.len().min(MOST_WORDS) {
            let names = [words[..at].join(" "), words[at..].join(" ")];
            let mut is_known =
                |name| best_fits(&mut session.store, name, Fit::Prefix).map(|fits| fits.len() == 1);
            if words.len() == 2 || is_known(&names[0])? && is_known(&names[1])? {
                readings.push(names);
            }
        }
        match readings.pop() {
            Some(names) if readings.is_empty() => Ok(names),
            Some(_) => bail!("those names can be read in two ways; put quotes around each"),
            None => bail!(BadArguments(
                "name two players, first the one whose name stays, as in combine Ann Anne; players lists them".into()
            )),
        }
    }
}

impl Name {
    fn find(&self, session: &mut Session) -> Result<Player> {
        session.find_player(&self.name.join(" "))
    }
}

pub(crate) fn login(session: &mut Session, name: &Name) -> Result<()> {
    let player = name.find(session)?;
    let greeting = format!("Welcome back, {}!", player.name);
    switch(session, Some(player), &greeting)
}

pub(crate) fn logout(session: &mut Session) -> Result<()> {
    match session.player()? {
        Some(player) => {
            switch(session, None, &format!("Goodbye, {}. You are now a guest.", player.name))
        }
        None => Ok(session.console.say("No one is signed in. You are a guest.")?),
    }
}

fn switch(session: &mut Session, player: Option<Player>, message: &str) -> Result<()> {
    session.hide_answers()?;
    let remembered = session.sign_in(player);
    session.console.say(message)?;
    remembered
}

pub(crate) fn combine(session: &mut Session, arguments: &Combine) -> Result<()> {
    let [typed_keep, typed_other] = arguments.split(session)?;
    let keep = session.find_player(&typed_keep)?;
    let other = session.find_player(&typed_other)?;
    ensure!(keep.id != other.id, "both names mean {}; name two players", keep.name);
    if arguments.yes {
        ensure_whole_name(&typed_keep, &keep)?;
        ensure_whole_name(&typed_other, &other)?;
    } else {
        let question = format!(
            "Make {} part of {}, with all their games and matches? This cannot be undone.",
            other.name, keep.name
        );
        if !is_confirmed(session, "combine", &question)? {
            return Ok(session.console.say("Nothing was combined.")?);
        }
    }
    let combined = session.store.combine(keep.id, other.id)?;
    let combined = combined.context("another Parlor has just erased or combined one of them")?;
    follow_combined(session, other.id, &combined);
    Ok(session.console.say(format!("{} is now combined with {}.", other.name, combined.name))?)
}

/// If the player `old` is signed in, signs in the player that they have become part of.
pub(super) fn follow_combined(session: &mut Session, old: PlayerId, new: &Player) {
    if matches!(&session.seat, Seat::Player(seated) if seated.id == old) {
        session.seat = Seat::Player(new.clone());
    }
}

pub(crate) fn forget(session: &mut Session, arguments: &Forget) -> Result<()> {
    let player = match arguments.name.find(session) {
        // Asking again completes an erasure that was cut short, though the name is gone by then.
        Err(_) if session.store.is_purge_due()? => {
            session.store.purge().context(TRACES)?;
            return Ok(session
                .console
                .say("No one has that name now, and the last erasure is complete.")?);
        }
        found => found?,
    };
    if arguments.yes {
        ensure_whole_name(&arguments.name.name.join(" "), &player)?;
    } else {
        let question = format!(
            "Erase {}, all their games and their place in any match for good?",
            player.name
        );
        if !is_confirmed(session, "forget", &question)? {
            return Ok(session.console.say("Nothing was erased.")?);
        }
    }

    // Any line might hold a name or an answer that the player has since changed, so all of them go.
    // They go first, since nothing would remind a later run of them.
    let cleared = session.console.clear_history(session.store.directory());
    session.store.erase_player(player.id)?;
    if matches!(&session.seat, Seat::Player(seated) if seated.id == player.id) {
        session.seat = Seat::Guest;
    }
    session.finished = None;
    session.store.purge().context(TRACES)?;
    cleared.context("the player is erased, but the line history may still name them")?;
    Ok(session.console.say(format!("{} and their games are erased.", player.name))?)
}

/// With no question asked, the start of a name could mean the wrong player, as when a script runs twice.
fn ensure_whole_name(typed: &str, player: &Player) -> Result<()> {
    let is_whole = [typed, unquoted(typed)].map(folded).contains(&folded(&player.name));
    ensure!(is_whole, "--yes needs the whole name; did you mean {}?", player.name);
    Ok(())
}

fn is_confirmed(session: &mut Session, command: &'static str, question: &str) -> Result<bool> {
    let question = format!("{question} Type yes or no.");
    session.console.say(&question)?;
    let prompt = Prompt::new(command, Subject::Move, question).offering(["yes", "no"]);
    let answer = session.console.ask(&prompt, |line| match line.to_lowercase().as_str() {
        "yes" | "y" => Ok(true),
        "no" | "n" => Ok(false),
        _ => Err(format!("{} is not an answer. Type yes or no.", quoted(line))),
    })?;
    Ok(answer == Some(true))
}
