//! A reader for streams, which turns UTF-16 or a named encoding into UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use crate::files::options::EncodingName;

/// The most bytes that are decoded at a time.
const CHUNK_BYTES: usize = 64 << 10;

/// Reads UTF-16 that starts with a byte order mark as UTF-8, and anything else unchanged.
///
/// It never waits for more than a whole line, and retries interrupted reads. Bytes that cannot be
/// decoded are an error of the kind `InvalidData`, which comes after all the text before them.
pub(crate) struct Utf8Reader<R> {
    source: R,
    named: Option<&'static Encoding>,
    keeps_utf8_mark: bool,
    /// The first bytes, for as long as they could become a byte order mark.
    opening: Option<Vec<u8>>,
    /// Without one, bytes pass unchanged.
    decoder: Option<Decoder>,
    /// What has been read from the source and not yet handed on.
    ready: Cursor<Vec<u8>>,
    lines_decoded: usize,
    is_malformed: bool,
    /// A terminal can report the end of input and then go on, so the end is remembered.
    has_ended: bool,
}

impl<R: Read> Utf8Reader<R> {
    pub(crate) fn new(source: R) -> Self {
        Self::in_encoding(source, None)
    }

    /// Like [`Self::new`], but decodes `encoding` if one is named and no byte order mark differs.
    pub(crate) fn in_encoding(source: R, encoding: Option<EncodingName>) -> Self {
        Self {
            source,
            named: encoding.map(|named| named.0),
            keeps_utf8_mark: true,
            opening: Some(Vec::new()),
            decoder: None,
            ready: Cursor::default(),
            lines_decoded: 0,
            is_malformed: false,
            has_ended: false,
        }
    }

    /// Like [`Self::new`], but leaves out the byte order mark of UTF-8 too.
    pub(super) fn without_mark(source: R) -> Self {
        Self { keeps_utf8_mark: false, ..Self::new(source) }
    }

    /// Whether what has been read was decoded, and so is sure to be UTF-8.
    pub(crate) fn is_decoding(&self) -> bool {
        self.decoder.is_some()
    }

    fn read_source(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome.inspect(|&count| self.has_ended = count == 0),
            }
        }
    }

    /// Makes the next `bytes` of the source ready, unless they leave its encoding open.
    fn accept(&mut self, bytes: &[u8]) {
        let Some(mut opening) = self.opening.take() else { return self.decode(bytes) };
        opening.extend(bytes);
        if matches!(opening[..], [0xFE | 0xFF | 0xEF] | [0xEF, 0xBB]) && !self.has_ended {
            self.opening = Some(opening);
            return;
        }
        let (encoding, mark_len) = match Encoding::for_bom(&opening) {
            Some((marked, len)) if marked != UTF_8 => (Some(marked), len),
            Some((_, len)) => {
                (self.named.map(|_| UTF_8), if self.keeps_utf8_mark { 0 } else { len })
            }
            None => (self.named, 0),
        };
        self.decoder = encoding.map(Encoding::new_decoder_without_bom_handling);
        self.decode(&opening[mark_len..]);
    }

    fn decode(&mut self, bytes: &[u8]) {
        let Some(decoder) = &mut self.decoder else {
            self.ready = Cursor::new(bytes.to_vec());
            return;
        };
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (outcome, _) =
            decoder.decode_to_string_without_replacement(bytes, &mut text, self.has_ended);
        self.is_malformed = outcome != DecoderResult::InputEmpty;
        self.lines_decoded += memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.ready = Cursor::new(text.into_bytes());
    }
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.ready.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            } else if let Some(decoder) = self.decoder.as_ref().filter(|_| self.is_malformed) {
                let (line, encoding) = (self.lines_decoded + 1, EncodingName(decoder.encoding()));
                let message = format!("line {line} is not {encoding} text");
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            } else if self.has_ended {
                return Ok(0);
            } else if self.opening.is_none() && self.decoder.is_none() {
                return self.read_source(buffer);
            }
            // The caller's buffer holds the raw bytes until they have been decoded.
            let room = buffer.len().min(CHUNK_BYTES);
            let count = self.read_source(&mut buffer[..room])?;
            self.accept(&buffer[..count]);
        }
    }
}
