//! Rule 1: bytes become text, whether they are a whole file, a stream or the lines of a script.

mod decode;
mod script;
mod source;
mod stream;
mod tidy;

pub(crate) use decode::Decoded;
pub(crate) use script::{BadLine, LineReader, MAX_LINE_BYTES};
pub(crate) use source::{Source, open_watched};
pub(crate) use stream::Utf8Reader;
pub(crate) use tidy::{LineCounter, is_too_long, tidy, trim};
