//! Stores the translations, with what a pass needs to know of each.

use super::VocabularyTooLarge;
use crate::pirate::english::article::{Sound, ends_with_article};
use crate::pirate::english::sense::Sense;

/// The place of one translation in [`Translations`], and its rules.
#[derive(Debug, Clone, Copy)]
#[repr(Rust, packed)]
pub(crate) struct Translation {
    start: u32,
    /// The limits on entries keep it in range.
    len: u16,
    /// How much longer it is with curly apostrophes. If it has any, that form is stored after it.
    curly_growth: u8,
    /// The sound that it begins with.
    pub(crate) sound: Option<Sound>,
    pub(crate) sense: Option<Sense>,
    /// Whether its last word is an `a` or `an` that must agree with what follows.
    pub(crate) ends_with_article: bool,
    /// Whether it must read its neighbors even in lower case and between spaces.
    pub(crate) reads_neighbors: bool,
    pub(crate) joins_names: bool,
}

impl Translation {
    /// Its form with curly or with straight apostrophes.
    #[inline(always)]
    pub(crate) fn styled(mut self, is_curly: bool) -> Self {
        let growth = u16::from(self.curly_growth) * u16::from(is_curly);
        self.start += u32::from(self.len) * u32::from(growth > 0);
        self.len += growth;
        self
    }
}

/// The translations, end to end.
#[derive(Debug, Clone, Default)]
pub(crate) struct Translations(String);

impl Translations {
    pub(crate) fn add(
        &mut self,
        key: &str,
        text: &str,
        sense: Option<Sense>,
    ) -> Result<Translation, VocabularyTooLarge> {
        let start = u32::try_from(self.0.len()).map_err(|_| VocabularyTooLarge)?;
        let curly_growth =
            u8::try_from(2 * text.bytes().filter(|&byte| byte == b'\'').count()).unwrap_or(0);
        self.0.try_reserve(2 * text.len() + usize::from(curly_growth))?;
        self.0.push_str(text);
        if curly_growth > 0 {
            self.0.push_str(&text.replace('\'', "’"));
        }
        let (rules, ends_with_article) = (sense.map(Sense::rules), ends_with_article(key, text));
        // A phrase may repeat the word before it, as in `a pirate pirate school`.
        let is_choosy = rules.is_some_and(|rules| !rules.vetoes.is_empty() || text.contains(' '));
        Ok(Translation {
            start,
            len: text.len() as u16,
            curly_growth,
            sound: Sound::of(text),
            sense,
            ends_with_article,
            reads_neighbors: is_choosy,
            joins_names: rules.is_some_and(|rules| rules.joins_names),
        })
    }

    #[inline]
    pub(crate) fn text(&self, translation: &Translation) -> &str {
        &self.0[translation.start as usize..][..usize::from(translation.len)]
    }

    /// Appends a translation as it is listed.
    #[inline(always)]
    pub(crate) fn write(&self, translation: &Translation, output: &mut Vec<u8>) {
        let rest = &self.0.as_bytes()[translation.start as usize..];
        append_start::<32>(output, rest, translation.len.into());
    }
}

/// Appends the first `len` bytes of `text`, which is quickest if that is at most `N`: copying `N`
/// and then cutting back is much faster than a copy of unpredictable length.
#[inline(always)]
pub(crate) fn append_start<const N: usize>(output: &mut Vec<u8>, text: &[u8], len: usize) {
    let end = output.len() + len;
    match text.first_chunk::<N>() {
        Some(bytes) if len <= N => output.extend_from_slice(bytes),
        _ => output.extend_from_slice(&text[..len]),
    }
    output.truncate(end);
}
