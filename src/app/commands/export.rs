//! Writes records as CSV or JSON, for the commands that take `--format`.

use std::io::{self, Write};

use csv::Terminator;
use serde::Serialize;
use serde_json::ser::Formatter;
use serde_json::{Serializer, Value};

use crate::console::Console;
use crate::console::Stop;
use crate::text::formulas::defused;
use crate::text::number::within;
use crate::text::{is_control, joined, printable};

/// Rows in a long table when no limit is given: about a screenful.
pub(super) const TABLE_ROWS: u32 = 20;
const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(clap::Args)]
pub(super) struct Listing {
    /// How to print the rows
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// Print at most this many rows
    #[arg(long, value_name = "N", value_parser = within(0, u32::MAX))]
    pub(super) limit: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Csv,
    // CSV as Excel needs it in order to read UTF-8.
    Excel,
    Json,
}

/// A format for programs to read.
#[derive(Debug, Clone, Copy)]
pub(super) enum Export {
    Csv,
    /// CSV with a byte order mark and CRLF.
    Excel,
    Json,
}

impl Format {
    /// The export that this is, or `None` for a table.
    pub(super) fn export(self) -> Option<Export> {
        match self {
            Self::Table => None,
            Self::Csv => Some(Export::Csv),
            Self::Excel => Some(Export::Excel),
            Self::Json => Some(Export::Json),
        }
    }
}

impl Listing {
    /// The export asked for, or `None` for a table.
    pub(super) fn export(&self) -> Option<Export> {
        self.format.export()
    }

    pub(super) fn cut<T>(&self, rows: &mut Vec<T>) {
        rows.truncate(self.most_rows());
    }

    pub(super) fn most_rows(&self) -> usize {
        self.limit.map_or(usize::MAX, |limit| limit as usize)
    }
}

impl Export {
    /// Writes `rows`, each of which holds one value for each of `fields`.
    pub(super) fn write(
        self,
        console: &mut Console,
        fields: &[&str],
        rows: impl Iterator<Item: IntoIterator<Item = Value>>,
    ) -> Result<(), Stop> {
        let (out, rows) = (console.output(), &mut rows.map(Vec::from_iter));
        match self {
            Self::Csv => write_csv(out, Terminator::Any(b'\n'), fields, rows),
            Self::Excel => write!(out, "{BYTE_ORDER_MARK}")
                .and_then(|()| write_csv(out, Terminator::CRLF, fields, rows)),
            Self::Json => write_json(out, fields, rows),
        }
        .map_err(Stop::Output)
    }
}

/// A figure as exports give it.
pub(super) fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0
}

fn write_json(
    out: &mut dyn Write,
    fields: &[&str],
    rows: &mut dyn Iterator<Item = Vec<Value>>,
) -> io::Result<()> {
    write!(out, "[")?;
    let keys: Vec<_> = fields.iter().map(|&field| format!("{}:", Value::from(field))).collect();
    let (mut separator, mut closing, mut object) = ("\n  {", "]", Vec::new());
    for row in rows {
        object.clear();
        for (key, value) in keys.iter().zip(&row) {
            object.extend_from_slice(if object.is_empty() { separator } else { "," }.as_bytes());
            object.extend_from_slice(key.as_bytes());
            value.serialize(&mut Serializer::with_formatter(&mut object, EscapingControls))?;
        }
        object.push(b'}');
        out.write_all(&object)?;
        (separator, closing) = (",\n  {", "\n]");
    }
    writeln!(out, "{closing}")
}

/// Compact JSON in which every character that a terminal would obey is escaped, such as U+202E.
/// JSON itself demands that only below U+0020.
struct EscapingControls;

impl Formatter for EscapingControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|&(_, c)| is_control(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

fn write_csv(
    out: &mut dyn Write,
    line_end: Terminator,
    fields: &[&str],
    rows: &mut dyn Iterator<Item = Vec<Value>>,
) -> io::Result<()> {
    // The crate's own conversion would hide the kind of error, and with it a closed pipe.
    let as_io = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    // Naming a comment mark is the crate's way to quote every cell that holds that character.
    let mut csv =
        csv::WriterBuilder::new().comment(Some(b';')).terminator(line_end).from_writer(out);
    csv.write_record(fields).map_err(as_io)?;
    for row in rows {
        csv.write_record(row.into_iter().map(|value| cell(&value))).map_err(as_io)?;
    }
    csv.flush()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(answer) => if *answer { "yes" } else { "no" }.into(),
        Value::Array(items) => joined(items.iter().map(cell), ", "),
        Value::String(text) => defused(&printable(text)),
        Value::Number(_) | Value::Object(_) => value.to_string(),
    }
}
