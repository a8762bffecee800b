//! What can be typed at a game's prompt: a move, or one of the keywords that all games share.

use crate::app::session::StrayCheck;
use crate::console::{Prompt, Subject};
use crate::games::{Aid, Game};
use crate::text::{closest, folded, layout, quoted};

/// What a line at a game's prompt means.
pub(super) enum Line<Move> {
    Move(Move),
    GiveUp,
    Request(Request),
}

pub(super) enum Request {
    Aid(Aid),
    Board,
    Hint,
    Reset,
    Register,
    /// Takes back a secret that was just typed.
    Undo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    Alone,
    InMatch,
}

/// The keywords of every game, each with its meaning.
pub(super) const KEYWORDS: [(&str, &str); 5] = [
    ("hint", "ask the coach (a win then counts for less)"),
    ("board", "show the game so far"),
    ("reset", "start over with a new secret"),
    ("giveup", "end the game and see the secret"),
    ("register", "sign up, and have this game count as yours"),
];

impl Company {
    fn allows(self, keyword: &str) -> bool {
        self == Self::Alone || !matches!(keyword, "reset" | "register")
    }
}

/// All that can be typed but moves, each with its meaning.
fn offers<G: Game>(company: Company) -> impl Iterator<Item = (&'static str, &'static str)> {
    let shared = KEYWORDS.into_iter().filter(move |(keyword, _)| company.allows(keyword));
    G::EXTRAS.iter().copied().chain(shared)
}

/// The word that each offer starts with.
fn keywords<G: Game>(company: Company) -> impl Iterator<Item = &'static str> {
    offers::<G>(company).filter_map(|(usage, _)| usage.split(' ').next())
}

pub(super) fn prompt<G: Game>(game: &G, company: Company) -> Prompt {
    let entries: Vec<_> =
        offers::<G>(company).chain([("quit", "leave the game, to resume it later")]).collect();
    let help = format!("{}\n{}", game.rules(), layout::glossary(&entries));
    Prompt::new(G::NAME, Subject::Move, help)
        .offering(game.vocabulary().into_iter().chain(keywords::<G>(company)))
}

/// Whether `line` is `giveup`, or the same as people say it.
pub(super) fn is_giving_up(line: &str) -> bool {
    let words = folded(line.trim_end_matches(['.', '!']));
    matches!(words.strip_prefix("i ").unwrap_or(&words), "giveup" | "give up")
}

impl<Move> Line<Move> {
    pub(super) fn parse<G: Game<Move = Move>>(
        game: &G,
        line: &str,
        company: Company,
        stray: StrayCheck,
    ) -> Result<Self, String> {
        let words = folded(line);
        if is_giving_up(line) {
            return Ok(Self::GiveUp);
        } else if !company.allows(&words) {
            return Err(format!("There is no {words} in a match. Play on, or type giveup."));
        }
        let request = match words.as_str() {
            "hint" => Some(Request::Hint),
            "board" => Some(Request::Board),
            "reset" => Some(Request::Reset),
            "register" => Some(Request::Register),
            "undo" => Some(Request::Undo),
            _ => game.aid(&words).map(Request::Aid),
        };
        if let Some(request) = request {
            return Ok(Self::Request(request));
        }
        // People say "guess 50" as readily as "50".
        let play = match line.split_once(' ') {
            Some((verb, play)) if verb.eq_ignore_ascii_case("guess") => play.trim_start(),
            _ => line,
        };
        game.parse(play).map(Self::Move).map_err(|refusal| {
            misdirected::<G>(&words, company, stray).unwrap_or_else(|| refusal.to_string())
        })
    }
}

/// Advice for a line that was not meant as a move at all.
fn misdirected<G: Game>(words: &str, company: Company, stray: StrayCheck) -> Option<String> {
    let words = words.strip_prefix("play ").unwrap_or(words);
    let first = words.split(' ').next();
    if keywords::<G>(company).any(|keyword| Some(keyword) == first) || words.starts_with("guess ") {
        return None;
    }
    if words == G::NAME || words == "again" {
        let way_out = match company {
            Company::Alone => "reset to start over",
            Company::InMatch => "giveup to end your turn",
        };
        return Some(format!(
            "You are playing {} now. Type {way_out}, or help for the rules.",
            G::NAME
        ));
    }
    let known = || keywords::<G>(company).chain(["help", "quit"]);
    // A sentence such as "i need a hint" ends in what it asks for.
    let last = words.trim_end_matches(['.', '!', '?']).rsplit(' ').next();
    match closest(words, known()).or_else(|| known().find(|&keyword| Some(keyword) == last)) {
        Some(keyword) => Some(format!("{} is not a move; did you mean {keyword}?", quoted(words))),
        None => stray(words),
    }
}
