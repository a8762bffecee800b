-- Times are RFC 3339 text in UTC. A NULL player_id is a guest.
-- Ids are never reused, since another process may still hold one that was erased.

CREATE TABLE players (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL,
    folded_name   TEXT NOT NULL UNIQUE,
    answers       TEXT NOT NULL, -- a JSON object, keyed by export field
    registered_at TEXT NOT NULL
) STRICT;

-- At most one row: who is signed in at the next start.
CREATE TABLE signed_in (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE
) STRICT;

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  INTEGER REFERENCES players ON DELETE CASCADE,
    recency    INTEGER NOT NULL, -- highest for the game its player last started or resumed
    game       TEXT NOT NULL,
    settings   TEXT NOT NULL,    -- a JSON object
    variant    TEXT NOT NULL,    -- the settings that bear on ranking, as typed options
    secret     TEXT NOT NULL,
    origin     TEXT NOT NULL,    -- drawn or chosen
    outcome    TEXT NOT NULL,    -- playing, won, lost, gave-up or reset
    guesses    INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    started_at TEXT NOT NULL,
    ended_at   TEXT
) STRICT;
CREATE INDEX games_by_player ON games (player_id, recency);
CREATE INDEX unfinished_games ON games (player_id, recency, game) WHERE outcome = 'playing';

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL, -- from 1
    move    TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

-- Running totals, changed in the transaction that ends a game, so that scores never scan history.
CREATE TABLE tallies (
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    tally     TEXT NOT NULL -- a JSON object
) STRICT;
CREATE UNIQUE INDEX one_tally_each ON tallies (ifnull(player_id, 0), game, variant);
