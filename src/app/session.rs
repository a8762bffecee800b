//! The state of one run, which every command is handed.

use std::rc::Rc;

use anyhow::{Context, Result};

use crate::app::clock::Clock;
use crate::app::dealer::Dealer;
use crate::app::names;
use crate::console::{Console, Stop};
use crate::store::{Player, PlayerId, SavedGame, Spoilers, Store, StoreError};

pub(crate) struct Session {
    pub(crate) console: Console,
    pub(crate) store: Store,
    pub(crate) dealer: Dealer,
    pub(crate) clock: Clock,
    pub(crate) caller: Caller,
    pub(crate) hooks: Hooks,
    pub(crate) seat: Seat,
    /// What `again` does.
    pub(crate) rematch: Option<Rematch>,
    /// What `review` looks at. It is kept here too, for when the store cannot be written.
    pub(crate) finished: Option<SavedGame>,
    /// Whether the screen shows what the next player must not see: a daily secret, or spellings.
    pub(crate) shows_answers: bool,
    tips_given: Vec<Tip>,
}

/// A pointer to something else that Parlor does. Each is given once in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tip {
    Daily,
    Form,
    MoreWords,
}

/// What commands need from the layers above them, which they may not import.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    pub(crate) stray_command: StrayCheck,
    /// Fills in the form, and gives the new player unless they quit it.
    pub(crate) sign_up: fn(&mut Session) -> Result<Option<Player>>,
}

/// Gives advice if a line is a shell command, typed at the prompt of another command.
pub(crate) type StrayCheck = fn(&str) -> Option<String>;

pub(crate) type Rematch = Rc<dyn Fn(&mut Session) -> Result<()>>;

/// Who is playing.
#[derive(Debug, Clone)]
pub(crate) enum Seat {
    /// Whoever signed in last. The store is not asked until some command needs to know.
    Remembered,
    Guest,
    Player(Player),
}

/// A player is the same one whatever their answers have become.
impl PartialEq for Seat {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Player(one), Self::Player(other)) => one.id == other.id,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// Where commands are being typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caller {
    Shell,
    CommandLine,
}

impl Session {
    pub(crate) fn new(
        console: Console,
        mut store: Store,
        clock: Clock,
        caller: Caller,
        hooks: Hooks,
        seed: u64,
    ) -> Self {
        // A script can be run again after a power cut, but what a person has typed is gone.
        if !console.is_script() {
            store.sync_every_write();
        }
        Self {
            console,
            store,
            dealer: Dealer::new(seed),
            clock,
            caller,
            hooks,
            seat: Seat::Remembered,
            rematch: None,
            finished: None,
            shows_answers: false,
            tips_given: Vec::new(),
        }
    }

    pub(crate) fn is_in_shell(&self) -> bool {
        self.caller == Caller::Shell
    }

    /// What to type next in order to run `command`, unless this run's records will be gone by then.
    pub(crate) fn way_to(&self, command: &str) -> Option<String> {
        match self.caller {
            Caller::Shell => Some(command.into()),
            Caller::CommandLine => self.store.is_lasting().then(|| format!("parlor {command}")),
        }
    }

    pub(crate) fn clear_screen(&mut self) -> Result<(), Stop> {
        self.shows_answers = false;
        self.console.clear_screen()
    }

    /// Clears the screen if it shows answers. Call it before another player takes the keyboard.
    pub(crate) fn hide_answers(&mut self) -> Result<(), Stop> {
        if self.shows_answers { self.clear_screen() } else { Ok(()) }
    }

    /// Whether `tip` has yet to be given. From now on it counts as given.
    pub(crate) fn is_new_tip(&mut self, tip: Tip) -> bool {
        let is_new = !self.tips_given.contains(&tip);
        if is_new {
            self.tips_given.push(tip);
        }
        is_new
    }

    /// The signed-in player, read afresh since another process may have changed or erased them.
    pub(crate) fn player(&mut self) -> Result<Option<Player>, StoreError> {
        let player = match &self.seat {
            Seat::Remembered => self.store.remembered_player()?,
            Seat::Guest => None,
            Seat::Player(player) => self.store.player(player.id)?,
        };
        self.seat = player.clone().map_or(Seat::Guest, Seat::Player);
        Ok(player)
    }

    /// Who is signed in, as far as is known. If no one has said, the store must be readable.
    pub(crate) fn player_id(&mut self) -> Result<Option<PlayerId>, StoreError> {
        let asked = self.player();
        match &self.seat {
            Seat::Player(player) => Ok(Some(player.id)),
            Seat::Guest => Ok(None),
            Seat::Remembered => asked.map(|_| None),
        }
    }

    /// Who was signed in when last asked. Unlike [`Self::player_id`], it leaves a player who has been
    /// erased in their seat, so that the game about to be saved can tell them.
    pub(crate) fn last_known_player(&mut self) -> Result<Option<PlayerId>, StoreError> {
        match &self.seat {
            Seat::Player(player) => Ok(Some(player.id)),
            Seat::Guest | Seat::Remembered => self.player_id(),
        }
    }

    /// The games that must not be shown to whoever is signed in.
    pub(crate) fn spoilers(&mut self) -> Result<Spoilers, StoreError> {
        let viewer = self.player_id()?;
        self.store.spoilers(viewer, self.clock.today())
    }

    /// The one player whom `name` means, which may be only the start of theirs.
    pub(crate) fn find_player(&mut self, name: &str) -> Result<Player> {
        names::find_player(&mut self.store, name)
    }

    /// Seats a player or a guest. That holds for this run even if the store cannot remember it.
    pub(crate) fn sign_in(&mut self, player: Option<Player>) -> Result<()> {
        let remembered = self.store.remember_player(player.as_ref().map(|player| player.id));
        self.seat = player.map_or(Seat::Guest, Seat::Player);
        self.finished = None;
        remembered.context("the next start will not remember this")
    }
}
