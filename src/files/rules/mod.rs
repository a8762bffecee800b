//! Rules 3 to 9 of `docs/files.md`, which turn lines into rows and say what each column holds.
//!
//! No rule has a score or a weight. If a file is misread, sharpen the rule concerned or refuse the
//! file. If a file is refused, it needs a better message and not another rule.

mod ambiguity;
mod entry;
mod layout;
mod lines;
mod refusal;
mod roles;
mod separator;
mod series;
mod titles;

pub(crate) use ambiguity::leftover_in;
pub(crate) use entry::{first_name_first, without_emphasis, word_and_note};
pub(crate) use layout::read_lines;
pub(crate) use refusal::unknown_columns;
pub(crate) use roles::Plan;
pub(crate) use separator::Separator;
pub(crate) use titles::Body;

/// Whether `text` has at least `count` words.
fn has_words(text: &str, count: usize) -> bool {
    text.split_whitespace().nth(count - 1).is_some()
}
