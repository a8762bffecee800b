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
