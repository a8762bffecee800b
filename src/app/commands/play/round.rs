//! A round: a game being played, and its record, which is saved after every move.

use anyhow::{Context, Result, bail};

use crate::app::clock::Clock;
use crate::app::session::{Seat, Session};
use crate::games::{Game, Status};
use crate::store::{MatchTurn, Origin, Outcome, PlayerId, Record, Saved, SavedGame, StoreError};
use crate::text::printable;

pub(super) struct Round<G: Game> {
    pub(super) game: G,
    pub(super) settings: G::Settings,
    pub(super) saved: SavedGame,
    owner: Owner,
    /// For each move, whether it was a step toward the secret that the player could see.
    pub(super) hits: Vec<bool>,
    /// The help of the game's own kind that has been shown, such as a clue.
    pub(super) aids: Vec<String>,
    /// The player's record, once this game has been added to it.
    pub(super) record: Option<Record>,
    /// Whether the last try at saving failed, which the player has then been told.
    is_unsaved: bool,
}

enum Owner {
    Named(String),
    Guest,
    /// The store could not say who is signed in. The game is not saved until it can.
    Unknown,
}

impl<G: Game> Round<G> {
    /// A new round for whoever is signed in.
    pub(super) fn new(
        game: G,
        settings: G::Settings,
        origin: Origin,
        clock: Clock,
    ) -> Result<Self> {
        let saved = SavedGame {
            player: None,
            game: G::NAME.into(),
            settings: serde_json::to_string(&settings)?,
            variant: printable(&game.variant()).into(),
            secret: game.secret(),
            context: game.context(),
            origin,
            deal: None,
            day: None,
            family: game.family().map(String::from),
            turn: None,
            moves: Vec::new(),
            misses: game.misses(),
            hints: 0,
            hint_log: Vec::new(),
            was_replayed: false,
            outcome: Outcome::Playing,
            started_at: clock.now(),
            ended_at: None,
            bookmark: None,
        };
        Ok(Self::of(game, settings, saved, Owner::Unknown))
    }

    /// Makes the `saved` moves in a `game` that has had none, for the player called `name` or a guest.
    pub(super) fn replayed(game: G, saved: SavedGame, name: Option<String>) -> Result<Self> {
        let settings = settings::<G>(&saved.settings)?;
        let moves = saved.moves.clone();
        let mut round = Self::of(game, settings, saved, name.map_or(Owner::Guest, Owner::Named));
        for text in &moves {
            round.make(stored_move(&round.game, text)?);
        }
        Ok(round)
    }

    fn of(game: G, settings: G::Settings, saved: SavedGame, owner: Owner) -> Self {
        Self {
            game,
            settings,
            saved,
            owner,
            hits: Vec::new(),
            aids: Vec::new(),
            record: None,
            is_unsaved: false,
        }
    }

    pub(super) fn player_name(&self) -> Option<&str> {
        if let Owner::Named(name) = &self.owner { Some(name) } else { None }
    }

    pub(super) fn hand_to(&mut self, player: PlayerId, name: String, turn: Option<MatchTurn>) {
        (self.saved.player, self.saved.turn, self.owner) = (Some(player), turn, Owner::Named(name));
    }

    /// Whether its secret was typed unseen, and nothing has come of it yet.
    pub(super) fn can_be_undone(&self) -> bool {
        self.saved.origin == Origin::Hidden && self.saved.moves.is_empty() && self.saved.hints == 0
    }

    /// Puts `next` in its place, for the same player and turn, and leaves no trace of it.
    pub(super) fn replace(&mut self, session: &mut Session, mut next: Self) -> Result<()> {
        if !session.store.withdraw(&self.saved)? {
            bail!("another Parlor has played on in this game or erased it; try resume");
        }
        (next.saved.player, next.saved.turn) = (self.saved.player, self.saved.turn);
        next.owner = std::mem::replace(&mut self.owner, Owner::Unknown);
        *self = next;
        self.save(session)
    }

    pub(super) fn is_over(&self) -> bool {
        self.saved.outcome != Outcome::Playing
    }

    pub(super) fn play(&mut self, play: G::Move, clock: Clock) -> String {
        self.saved.moves.push(play.to_string());
        let reply = self.make(play);
        match self.game.status() {
            Status::Playing => {}
            Status::Won => self.end(Outcome::Won, clock),
            Status::Lost => self.end(Outcome::Lost, clock),
        }
        reply
    }

    fn make(&mut self, play: G::Move) -> String {
        let misses = self.game.misses();
        let reply = self.game.play(play);
        self.saved.misses = self.game.misses();
        self.hits.push(
            self.game.status() == Status::Won || misses.is_some() && misses == self.saved.misses,
        );
        reply
    }

    pub(super) fn end(&mut self, outcome: Outcome, clock: Clock) {
        self.saved.outcome = outcome;
        self.saved.ended_at = Some(clock.now());
    }

    /// Stores the round as it stands. A store that cannot be written does not stop the game.
    pub(super) fn save(&mut self, session: &mut Session) -> Result<()> {
        let was_signed_in =
            matches!((&self.owner, &session.seat), (Owner::Unknown, Seat::Player(_)));
        let result =
            self.find_owner(session).and_then(|()| session.store.save_game(&mut self.saved));
        let was_unsaved = std::mem::replace(&mut self.is_unsaved, result.is_err());
        if was_signed_in && session.seat == Seat::Guest {
            session.console.say("Your player has been erased, so you are now a guest.")?;
        }
        match result {
            Ok(Saved::Overtaken) => bail!(
                "another Parlor has played on in this game or erased it, so that did not count; try resume"
            ),
            Ok(Saved::Counted(record)) => self.record = Some(record),
            Ok(Saved::Stored) => {}
            Err(_) if was_unsaved => {}
            Err(error) => session
                .console
                .fail(format!("{error}. You can play on, but this game is not being saved."))?,
        }
        if was_unsaved && !self.is_unsaved {
            session.console.say("Saving works again, and this game is saved in full.")?;
        }
        if self.is_over() {
            session.finished = Some(self.saved.clone());
        }
        Ok(())
    }

    fn find_owner(&mut self, session: &mut Session) -> Result<(), StoreError> {
        if let Owner::Unknown = self.owner {
            let asked = session.player();
            match &session.seat {
                Seat::Player(player) => self.hand_to(player.id, player.name.clone(), None),
                Seat::Guest => self.owner = Owner::Guest,
                Seat::Remembered => return asked.map(drop),
            }
        }
        Ok(())
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Call this however the round is left. If the store lacks any of it, it goes on trying.
    pub(super) fn put_down(&mut self, session: &mut Session) {
        if self.is_unsaved && self.find_owner(session).is_ok() {
            session.store.keep_trying(self.saved.clone());
        }
    }
}

pub(super) fn settings<G: Game>(json: &str) -> Result<G::Settings> {
    serde_json::from_str(json).context("the settings of the saved game are damaged")
}

pub(super) fn stored_move<G: Game>(game: &G, text: &str) -> Result<G::Move> {
    let play = game.parse(text).ok().filter(|_| game.status() == Status::Playing);
    play.context("the moves of the saved game are damaged")
}
