//! Turns the bytes of a whole file into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::tidy::LineCounter;
use crate::files::options::EncodingName;
use crate::files::report::{FileProblem, MAX_FILE_BYTES};
use crate::monitor::{Monitor, check};

/// Bytes read or decoded between two looks at the monitor. The detector, which is slow, sees as many.
pub(super) const CHUNK_BYTES: usize = 64 << 10;

/// Bytes at the head of each chunk that are searched for control characters.
pub(super) const SNIFFED_BYTES: usize = 2048;

/// The text of a file, and how it was come by.
pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    /// As `words` shows it: `UTF-8`, or `Windows-1251 (a guess)`.
    pub(crate) encoding: String,
    /// The first line whose letters may be wrong, and why.
    pub(crate) warning: Option<(usize, String)>,
}

impl<'a> Decoded<'a> {
    pub(super) fn utf8(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), encoding: UTF_8.name().into(), warning: None }
    }
}

/// Decodes `bytes` as `named`, or as their byte order mark says, or as UTF-8, or else by a guess.
pub(super) fn decode(
    bytes: Vec<u8>,
    named: Option<EncodingName>,
    monitor: &dyn Monitor,
) -> Result<Decoded<'static>, FileProblem> {
    let decoded = match stated_encoding(&bytes, named) {
        Some(encoding) => decode_as(&bytes, encoding, monitor)?,
        None => match String::from_utf8(bytes) {
            Ok(text) => Decoded::utf8(text),
            Err(error) => {
                decode_by_guess(error.as_bytes(), error.utf8_error().valid_up_to(), monitor)?
            }
        },
    };
    let is_text = !decoded.text.as_bytes().chunks(CHUNK_BYTES).any(is_binary);
    if is_text { Ok(decoded) } else { Err(FileProblem::Binary) }
}

/// Whether a file that begins with `head` may be text, so that it is worth reading on.
pub(super) fn may_be_text(head: &[u8], named: Option<EncodingName>) -> bool {
    !is_binary(head) || stated_encoding(head, named).is_some_and(is_utf16)
}

fn stated_encoding(bytes: &[u8], named: Option<EncodingName>) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    match (named, marked) {
        // "UTF-16" does not say which byte comes first.
        (Some(EncodingName(named)), Some(marked)) if is_utf16(named) && is_utf16(marked) => {
            Some(marked)
        }
        _ => named.map(|named| named.0).or(marked),
    }
}

/// Decodes `bytes`, which are UTF-8 only as far as the offset `stray`.
fn decode_by_guess(
    bytes: &[u8],
    stray: usize,
    monitor: &dyn Monitor,
) -> Result<Decoded<'static>, FileProblem> {
    let from_stray = &bytes[stray.saturating_sub(SNIFFED_BYTES)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector
        .feed(&from_stray[..from_stray.len().min(CHUNK_BYTES)], from_stray.len() <= CHUNK_BYTES);
    let encoding = detector.guess(None, Utf8Detection::Deny);
    let Decoded { text, encoding, .. } = decode_as(bytes, encoding, monitor)?;
    let guess = format!("read as {encoding}; if the letters look wrong, add --encoding NAME");
    let line = LineCounter::new(bytes).line_at(stray);
    let warning = Some((line, guess));
    Ok(Decoded { text, encoding: format!("{encoding} (a guess)"), warning })
}

/// Decoding can triple the size, so the limit is checked on the way.
fn decode_as(
    bytes: &[u8],
    encoding: &'static Encoding,
    monitor: &dyn Monitor,
) -> Result<Decoded<'static>, FileProblem> {
    let name = EncodingName(encoding).to_string();
    let mut rest = &bytes[Encoding::for_bom(bytes).map_or(0, |(_, len)| len)..];
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut piece) = (String::new(), String::with_capacity(CHUNK_BYTES));
    let mut warning = None;
    loop {
        check(monitor)?;
        piece.clear();
        let (outcome, read) = decoder.decode_to_string_without_replacement(rest, &mut piece, true);
        rest = &rest[read..];
        text.try_reserve(piece.len() + size_of::<char>())?;
        text.push_str(&piece);
        let line = || LineCounter::new(text.as_bytes()).line_at(text.len());
        match outcome {
            _ if text.len() > MAX_FILE_BYTES => return Err(FileProblem::TooLarge),
            DecoderResult::OutputFull => {}
            DecoderResult::InputEmpty => {
                return Ok(Decoded { text: text.into(), encoding: name, warning });
            }
            // No other encoding could be named for damaged UTF-16, so the rest of it is saved.
            DecoderResult::Malformed(..) if is_utf16(encoding) => {
                let damage = "the text is damaged here, so a letter is lost";
                warning.get_or_insert_with(|| (line(), damage.to_owned()));
                text.push(char::REPLACEMENT_CHARACTER);
            }
            DecoderResult::Malformed(..) => {
                let why = format!(
                    "this line is not valid {name}; name the right encoding with --encoding"
                );
                return Err(FileProblem::at_line(line(), why));
            }
        }
    }
}

fn is_utf16(encoding: &'static Encoding) -> bool {
    [UTF_16LE, UTF_16BE].contains(&encoding)
}

/// Text has no NUL, and at most a stray control character; in random bytes one in nine is one.
fn is_binary(bytes: &[u8]) -> bool {
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let sample = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    memchr::memchr(0, bytes).is_some()
        || sample.iter().filter(is_control).count() > 4 + sample.len() / 16
}
