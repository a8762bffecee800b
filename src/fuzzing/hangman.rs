//! What must hold for any game of hangman.

use crate::files::{self, WordList};
use crate::games::hangman::{Hangman, OwnList, Puzzle, Settings, WordSource};
use crate::games::{Game, Status};
use crate::monitor::Unwatched;

/// Every word that can be drawn is won, by its letters or whole, and not before the first guess.
pub fn secrets(bytes: &[u8]) {
    let Some(words) =
        files::decoded(bytes).and_then(|text| WordList::from_text("fuzz", &text).ok())
    else {
        return;
    };
    let settings: Settings = serde_json::from_str(r#"{"words":null,"misses":1}"#).unwrap();
    let alphabet = ["en", "tr", "vi", "uk"][bytes.len() % 4].parse().unwrap();
    let source = WordSource::Own(Box::new(OwnList { file: "fuzz".into(), words, alphabet }));
    let deal = |puzzle: Puzzle| Hangman::new(&settings, puzzle, Some(40));
    for word in source.select(&settings, &Unwatched).unwrap_or_default().into_iter().take(8) {
        let mut game = deal(source.puzzle(word, &Unwatched).unwrap());
        let mut restored = deal(Puzzle::from_context(word, &game.context().unwrap()).unwrap());
        assert_eq!(game.status(), Status::Playing, "{word:?}");
        for c in word.chars() {
            if let Ok(letter) = game.parse(&c.to_string()) {
                game.play(letter);
            }
        }
        restored.play(restored.parse(&format!("word {word}")).unwrap());
        assert_eq!([game.status(), restored.status()], [Status::Won; 2], "{word:?}");
    }
}

/// The checks of this file, for the quick seeded run.
#[cfg(test)]
pub(super) const CHECKS: &[fn(&[u8])] = &[secrets];
