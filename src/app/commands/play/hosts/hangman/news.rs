//! What a win adds to a player's collection: a new word, or the last of a category.

use crate::app::session::{Session, Tip};
use crate::files::Entry;
use crate::games::hangman::lexicon;
use crate::level::Level;
use crate::store::{Origin, Outcome, SavedGame, Store, StoreError};
use crate::text::{counted, grouped, style};

/// The news, if `game` is its player's first find of a built-in word.
pub(super) fn of_find(store: &mut Store, game: &SavedGame) -> Result<Option<String>, StoreError> {
    let lexicon = lexicon();
    let was_set = matches!(game.origin, Origin::Chosen | Origin::Hidden);
    let is_find = game.outcome == Outcome::Won && game.player.is_some() && !was_set;
    let entry = lexicon.iter().find(|entry| is_find && entry.word == game.secret);
    let Some(&Entry { category: Some(category), level, .. }) = entry else { return Ok(None) };
    if store.times_found(game)? != 1 {
        return Ok(None);
    }

    let found =
        store.found_among(game.player, &game.game, lexicon.iter().map(|entry| entry.word))?;
    let in_category = || lexicon.iter().filter(|entry| entry.category == Some(category));
    let size = in_category().count() as u64;
    let found_in_category = in_category().filter(|entry| found.contains(entry.word)).count() as u64;
    // A draw by category never brings a starter word.
    let is_starter = |level| level == Some(Level::Starter);
    let lacks_only_starters = !is_starter(level)
        && in_category().all(|entry| found.contains(entry.word) || is_starter(entry.level));
    let (found, all) = (found.len() as u64, lexicon.len() as u64);
    let news = if found == all {
        format!("Amazing! That was the last one: you have found all {}.", counted(all, "word"))
    } else if found_in_category == size {
        format!("That completes {category}! You have found all {} in it.", counted(size, "word"))
    } else if lacks_only_starters {
        let starters = counted(size - found_in_category, "starter word");
        format!("That completes {category}! All that is left of it is {starters}.")
    } else {
        format!(
            "A new word! That makes {found_in_category} of {size} in {category}, and {} of {} in all.",
            grouped(found),
            grouped(all)
        )
    };
    Ok(Some(style::good(&news).to_string()))
}

/// After a plain game, points to the words that only a level or a category draws.
pub(super) fn of_more_words(session: &mut Session, game: &SavedGame) -> Option<String> {
    if game.origin != Origin::Drawn
        || !game.variant.is_empty()
        || !session.is_new_tip(Tip::MoreWords)
    {
        return None;
    }
    let program = if session.is_in_shell() { "" } else { "parlor " };
    Some(format!(
        "There are {} to find: try {program}hangman easy or {program}hangman animals. \
         To see the categories, type {program}words --categories.",
        counted(lexicon().len() as u64, "word"),
    ))
}
