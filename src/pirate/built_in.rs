//! The built-in pirate and his accent, made from their data files.

use std::alloc::{Layout, handle_alloc_error};

use super::accent::{Accent, FinalG};
use super::data;
use super::english::lists::List;
use super::english::sense::Sense;
use super::translator::Translator;
use super::vocabulary::listing::ListedPair;
use crate::files::FileError;

impl Translator {
    /// The translator from English to Pirate, with a light accent. Unlike others, it leaves names
    /// alone, and tells the senses of a word apart by its neighbors.
    ///
    /// # Errors
    ///
    /// Never.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// assert_eq!(Translator::built_in()?.translate("Hello, my friend!"), "Ahoy, me matey!");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn built_in() -> Result<Self, FileError> {
        Ok(Self::built_in_with(Accent::Light))
    }

    /// Like [`Self::built_in`], with this accent. For cries, add [`Self::with_flair`].
    pub(crate) fn built_in_with(accent: Accent) -> Self {
        let speaker = Self::of_accent(accent);
        let mut pirate = speaker.clone();
        for (sense, line) in data::tagged_lines(data::VOCABULARY) {
            pirate.add_line(line, sense, |translation| speaker.translate(translation));
        }
        pirate
    }

    /// Only an accent, to lay a vocabulary over with [`Self::also`].
    pub(crate) fn of_accent(accent: Accent) -> Self {
        let mut speaker = Self::default();
        speaker.is_english = true;
        speaker.accent = Some(accent);
        speaker.final_g = if accent == Accent::None { FinalG::Kept } else { FinalG::Dropped };
        for (tag, line) in data::tagged_lines(data::ACCENT) {
            let (strength, sense) = tag.split_once(' ').unwrap_or_default();
            if accent >= if strength == "thick" { Accent::Thick } else { Accent::Light } {
                speaker.add_line(line, sense, str::to_owned);
            }
        }
        // A word that translates to itself is never seen by the rule that drops the g.
        for word in List::KeepsG.words().filter(|_| accent != Accent::None) {
            speaker.add_line(&format!("{word}|{word}"), "word", str::to_owned);
        }
        speaker
    }

    fn add_line(&mut self, line: &str, sense: &str, say: impl Fn(&str) -> String) {
        let Some((key, translation)) = line.split_once('|') else { return };
        let pair = ListedPair { key, translation: &say(translation), sense: Sense::named(sense) };
        // This needs so little memory that it fails as any small allocation would.
        self.entries.add(pair).unwrap_or_else(|_| handle_alloc_error(Layout::for_value(line)));
    }
}
