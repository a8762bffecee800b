-- A uid is random, and means the same player in every store. A player has several once they have
-- been combined with another, or if they come from an earlier format.
CREATE TABLE uids (
    uid       INTEGER PRIMARY KEY,
    player_id INTEGER REFERENCES players ON DELETE SET NULL -- NULL once the player is forgotten
) STRICT;
CREATE INDEX uids_by_player ON uids (player_id);
-- The uid under which they play in this store.
ALTER TABLE players ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
-- The uid under which it was played, if that is not players.uid. A store that has forgotten that uid
-- can then refuse the game, whoever has it by now.
ALTER TABLE games ADD COLUMN played_as INTEGER;

-- The options with which a player likes to play a game.
CREATE TABLE preferences (
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game       TEXT NOT NULL,
    options    TEXT NOT NULL,    -- a JSON array, empty once cleared, so that a merge clears it too
    changed_at INTEGER NOT NULL, -- milliseconds since 1970; a merge keeps the later change
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;

-- A JSON array: where each hint was taken. NULL if there is none, or the game is older than this.
ALTER TABLE games ADD COLUMN hint_log TEXT;
-- What its review gave, kept so that later reviews can compare quickly. A merge does not carry it.
ALTER TABLE games ADD COLUMN skill INTEGER;

-- games.origin may now also be asked or retried.
-- Progress belongs to the word, so games are no longer filed under a list.
DROP INDEX games_by_practice;
ALTER TABLE games DROP COLUMN practice;
CREATE INDEX games_by_word
    ON games (player_id, game, secret, ifnull(ended_at, started_at), started_at, serial, mark)
    WHERE game IN ('hangman', 'spell');
