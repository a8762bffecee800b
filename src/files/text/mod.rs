//! The first step: bytes become text, and text becomes lines.

mod decode;
mod lines;
mod markup;
mod script;
mod source;
mod stream;
mod tidy;

pub(crate) use decode::Decoded;
pub(crate) use lines::{Above, Comments, Line, Lines, SAMPLED_HEAD, quoted_len};
pub(crate) use markup::{without_cloze_marks, without_fences};
pub(crate) use script::{BadLine, LineReader, MAX_LINE_BYTES};
pub(crate) use source::{Source, open_watched};
pub(crate) use stream::Utf8Reader;
pub(crate) use tidy::{LineCounter, is_blank, is_plain, is_too_long, tidy, trim};
