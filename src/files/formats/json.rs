//! Reads strict JSON: strings, rows, objects, or arrays of those under category names.
//!
//! serde_json parses one level at a time and leaves the values within it as slices of the text.
//! That takes a fraction of the memory of a tree, and each slice tells its line.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::files::known_titles::{Meaning, is_title_for_words, language_code, meaning, name_part};
use crate::files::options::Role;
use crate::files::report::{FileProblem, MAX_CELLS, Report};
use crate::files::request::{Purpose, Request};
use crate::files::table::{Heading, MAX_COLUMNS, Origin, Table};
use crate::files::text::{LineCounter, trim};

/// Arrays and objects within one another. Each level costs a pass over its text.
const MAX_DEPTH: usize = 8;

/// Keys that only wrap a list, and so name no category.
const WRAPPERS: [&str; 6] = ["data", "items", "list", "entries", "cards", "categories"];

/// The rows of `text`, or `None` if it does not begin as JSON does.
pub(super) fn read_json(
    text: &str,
    request: &Request,
    report: &mut Report,
) -> Option<Result<Table, FileProblem>> {
    let json = [Some(text), first_code_block(text)].into_iter().flatten().find(|it| is_json(it))?;
    let mut reader = JsonReader {
        table: Table::new("JSON", Origin::Markup),
        keys: Vec::new(),
        has_rows: false,
        has_bare_entries: false,
        text,
        lines: LineCounter::new(text.as_bytes()),
        request,
        report,
    };
    Some(reader.read_all(json).map(|()| reader.table))
}

fn first_code_block(text: &str) -> Option<&str> {
    let (_language, block) = text.split("```").nth(1)?.split_once(['\n', '\r'])?;
    Some(block)
}

/// `[Animals]` is a heading, and `{{c1::otter}}` is a flash card.
fn is_json(text: &str) -> bool {
    let text = trim(text);
    let opens = |bracket, next: &[char]| {
        text.strip_prefix(bracket).is_some_and(|it| trim(it).starts_with(next))
    };
    opens('[', &['"', '[', '{', ']']) || opens('{', &['"', '}'])
}

/// One level of a JSON value.
enum Node<'a> {
    /// A string, a number or a truth value as text. `null` is empty.
    Scalar(String),
    Array(Vec<&'a RawValue>),
    Object(Vec<Member<'a>>),
}

type Member<'a> = (&'a RawValue, &'a RawValue);

impl<'a> Node<'a> {
    fn of(value: &'a RawValue) -> Result<Self, FileProblem> {
        if is_scalar(value) {
            return Ok(Self::Scalar(text_of(value)));
        }
        // The syntax has been checked, so only the size can be at fault.
        serde_json::from_str(value.get()).map_err(|_| FileProblem::TooManyCells(MAX_CELLS))
    }
}

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'a> Visitor<'a> for NodeVisitor {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Node<'a>, A::Error> {
        gather(MAX_CELLS, || items.next_element()).map(Node::Array)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Node<'a>, A::Error> {
        gather(MAX_CELLS / 2, || members.next_entry()).map(Node::Object)
    }
}

fn gather<T, E: Error>(
    limit: usize,
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> Result<Vec<T>, E> {
    let mut items = Vec::new();
    while let Some(item) = next()? {
        if items.len() == limit || items.try_reserve(1).is_err() {
            return Err(E::custom("too many values"));
        }
        items.push(item);
    }
    Ok(items)
}

fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(['[', '{'])
}

/// The text of a scalar. Anything else has none.
fn text_of(value: &RawValue) -> String {
    match value.get() {
        string if string.starts_with('"') => serde_json::from_str(string).unwrap_or_default(),
        other if other != "null" && is_scalar(value) => other.to_owned(),
        _ => String::new(),
    }
}

/// The text of a cell, which may be an array such as `["swims", "dives"]`.
fn cell_of(value: &RawValue) -> Result<String, FileProblem> {
    let mut cell = String::new();
    match Node::of(value)? {
        Node::Scalar(text) => return Ok(text),
        Node::Array(items) => {
            for text in items.into_iter().map(text_of).filter(|text| !text.is_empty()) {
                cell += if cell.is_empty() { "" } else { ", " };
                cell += &text;
            }
        }
        Node::Object(_) => {}
    }
    Ok(cell)
}

struct JsonReader<'a, 'r> {
    table: Table,
    /// The keys of the objects that are rows, which become the titles.
    keys: Vec<String>,
    /// Whether any row is an array, and so may be titles.
    has_rows: bool,
    /// Whether any row is not an object.
    has_bare_entries: bool,
    text: &'a str,
    lines: LineCounter<'a>,
    request: &'a Request<'a>,
    report: &'a mut Report<'r>,
}

impl JsonReader<'_, '_> {
    /// Reads one value, or several with one on each line.
    fn read_all(&mut self, json: &str) -> Result<(), FileProblem> {
        let lines_above = LineCounter::new(self.text.as_bytes()).line_at(self.offset_of(json)) - 1;
        let mut values = serde_json::Deserializer::from_str(json).into_iter().peekable();
        let mut is_one_of_several = false;
        while let Some(value) = values.next() {
            let value = value.map_err(|error: serde_json::Error| {
                let why = error.to_string();
                let why = why.split(" at line").next().unwrap_or_default();
                FileProblem::at_line(
                    lines_above + error.line(),
                    format!("this is not valid JSON: {why}"),
                )
            })?;
            is_one_of_several |= values.peek().is_some();
            if is_one_of_several {
                self.read_item(value, Heading::default(), 0)?;
            } else {
                self.read_group(value, Heading::default(), 0)?;
            }
        }
        if self.has_bare_entries && !self.keys.is_empty() {
            return Err(FileProblem::new(
                "this JSON mixes objects with plain entries; write them all one way",
            ));
        } else if !self.has_rows {
            self.table.titles = Some(std::mem::take(&mut self.keys));
        }
        Ok(())
    }

    /// Reads an array of entries, or an object of categories or of pairs.
    fn read_group(
        &mut self,
        group: &RawValue,
        heading: Heading,
        depth: usize,
    ) -> Result<(), FileProblem> {
        if depth > MAX_DEPTH {
            return Err(FileProblem::new("this JSON is nested too deeply to be a list"));
        }
        match Node::of(group)? {
            Node::Array(items) => {
                items.iter().try_for_each(|it| self.read_item(it, heading, depth))
            }
            Node::Object(members) => self.read_members(&members, heading, depth),
            Node::Scalar(text) => self.add_row(group, heading, [text]),
        }
    }

    /// Reads one item of an array.
    fn read_item(
        &mut self,
        item: &RawValue,
        heading: Heading,
        depth: usize,
    ) -> Result<(), FileProblem> {
        match Node::of(item)? {
            Node::Scalar(text) if text.is_empty() => Ok(()),
            Node::Scalar(text) => self.add_row(item, heading, [text]),
            Node::Array(cells) => {
                self.has_rows = true;
                self.add_row(item, heading, cells.into_iter().map(text_of))
            }
            Node::Object(members) if holds_words(&members) => {
                self.read_members(&members, heading, depth + 1)
            }
            Node::Object(members) => self.add_record(item, heading, None, &members),
        }
    }

    /// Reads an object whose keys are words or categories. Beside groups, a lone value is a note.
    fn read_members(
        &mut self,
        members: &[Member],
        heading: Heading,
        depth: usize,
    ) -> Result<(), FileProblem> {
        let has_words = holds_words(members);
        let own_name = members.iter().find(|(key, value)| {
            let key = text_of(key);
            let is_name = depth > 0 && matches!(&*key, "name" | "title" | "label");
            has_words && is_scalar(value) && (is_name || meaning(&key) == Some(Meaning::Category))
        });
        let own_name = own_name.map(|(_, name)| text_of(name)).unwrap_or_default();
        let heading = within(heading, &own_name);
        // In a vocabulary, or beside `--columns word,clue`, `"otter": ["swims"]` is a pair.
        let has_clues = self.request.roles.iter().flatten().any(|&role| role == Role::Clue);
        let are_arrays_cells = self.request.purpose == Purpose::Pairs || has_clues;
        let is_cell = |value: &RawValue| {
            let items = value.get().strip_prefix('[').map(trim);
            is_scalar(value)
                || are_arrays_cells && items.is_some_and(|it| !it.starts_with(['[', '{']))
        };
        let has_groups = !members.iter().all(|(_, value)| is_cell(value));
        for &(key, value) in members {
            let name = text_of(key);
            match Node::of(value)? {
                Node::Scalar(text) if has_groups && name == "language" => {
                    self.table.language = language_code(&text)
                }
                Node::Scalar(text) if has_groups && text == own_name => {}
                Node::Scalar(_) if has_groups => self.add_note(key),
                Node::Scalar(text) => self.add_row(key, heading, [name, text])?,
                Node::Array(items) if is_cell(value) => {
                    let first = items.first().map(|&item| text_of(item)).unwrap_or_default();
                    self.add_row(key, heading, [name, first])?;
                }
                Node::Array(_) if has_words && is_about_words(&name) => self.add_note(key),
                Node::Object(fields) if !is_title_for_words(&name) && is_record(&fields) => {
                    self.add_record(key, heading, Some(name), &fields)?;
                }
                _ => self.read_group(value, within(heading, &name), depth + 1)?,
            }
        }
        Ok(())
    }

    /// Adds a row whose keys are its titles. As in `"otter": {"hint": "swims"}`, its `name` may
    /// stand outside it.
    fn add_record(
        &mut self,
        start: &RawValue,
        heading: Heading,
        name: Option<String>,
        fields: &[Member],
    ) -> Result<(), FileProblem> {
        let mut cells = Vec::new();
        for &(key, value) in fields {
            let is_none = value.get() == "[]" && self.request.purpose == Purpose::Names;
            self.set_cell(
                &mut cells,
                text_of(key),
                if is_none { "none".into() } else { cell_of(value)? },
            )?;
        }
        if let Some(name) = name {
            // `key` is a title that gives way to `word`, if the record has one.
            self.set_cell(&mut cells, "key".into(), name)?;
        }
        self.add_cells(start, heading, cells)
    }

    fn set_cell(
        &mut self,
        cells: &mut Vec<String>,
        key: String,
        text: String,
    ) -> Result<(), FileProblem> {
        let column = self.keys.iter().position(|known| *known == key).unwrap_or(self.keys.len());
        if column == MAX_COLUMNS {
            return Err(FileProblem::new("the objects of this JSON have too many different keys"));
        } else if column == self.keys.len() {
            self.keys.push(key);
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }

    fn add_row(
        &mut self,
        start: &RawValue,
        heading: Heading,
        cells: impl IntoIterator<Item = String>,
    ) -> Result<(), FileProblem> {
        self.has_bare_entries = true;
        self.add_cells(start, heading, cells)
    }

    fn add_cells(
        &mut self,
        start: &RawValue,
        heading: Heading,
        cells: impl IntoIterator<Item = String>,
    ) -> Result<(), FileProblem> {
        self.request.check_at(self.table.len())?;
        let line = self.lines.line_at(self.offset_of(start.get()));
        self.table.set_heading(heading)?;
        self.table.add_row(line, cells)
    }

    fn add_note(&mut self, key: &RawValue) {
        let line = self.lines.line_at(self.offset_of(key.get()));
        self.report.notes.add(line, &text_of(key));
    }

    /// Where `slice`, which is part of the text, begins in it.
    fn offset_of(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// Whether an object has a member such as `"words": [...]`, and none such as `"word": "otter"`.
fn holds_words(members: &[Member]) -> bool {
    let mut titled = members.iter().filter(|(key, _)| is_title_for_words(&text_of(key))).peekable();
    titled.peek().is_some() && titled.all(|(_, value)| !is_scalar(value))
}

/// Whether the array under `key` only describes the words beside it, as `"levels"` would.
fn is_about_words(key: &str) -> bool {
    matches!(
        meaning(key),
        Some(Meaning::Category | Meaning::Level | Meaning::Clue | Meaning::Unused)
    )
}

/// Whether `fields` say something about one entry, rather than hold several.
fn is_record(fields: &[Member]) -> bool {
    let is_title = |&(key, _): &Member| {
        let key = text_of(key);
        meaning(&key).is_some() || name_part(&key).is_some()
    };
    let is_about_one = |field: &Member| {
        is_title(field) && is_scalar(field.1) || meaning(&text_of(field.0)) == Some(Meaning::Clue)
    };
    fields.len() <= MAX_COLUMNS
        && fields.iter().any(is_about_one)
        && !holds_words(fields)
        && 2 * fields.iter().filter(|field| is_title(field)).count() >= fields.len()
}

/// The heading of a group called `name` within `outer`. One may give the level, and the other the
/// category.
fn within<'a>(outer: Heading<'a>, name: &'a str) -> Heading<'a> {
    let inner = Heading::named(name);
    let is_wrapper = WRAPPERS.iter().any(|wrapper| wrapper.eq_ignore_ascii_case(name));
    let is_only_level =
        inner.level.is_some() && inner.category == name && !outer.category.is_empty();
    let keeps_category = is_wrapper || is_only_level || inner.category.is_empty();
    let category = if keeps_category { outer.category } else { inner.category };
    Heading { category, level: inner.level.or(outer.level) }
}
