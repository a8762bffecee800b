//! Finds the rows in JSON: arrays of words or of records, maps, and groups of any of these.

use std::borrow::Cow;
use std::iter::{from_fn, once, repeat_n};

use super::document::{Document, FORMAT, Shape, Value};
use crate::files::evidence::column::Share;
use crate::files::evidence::keywords::{
    Meaning, NamePart, language_code, level_named, meaning, name_part,
};
use crate::files::report::FileProblem;
use crate::files::role::Purpose;
use crate::files::table::{Heading, Origin, Table, TableBuilder};
use crate::files::text::LineCounter;
use crate::monitor::Monitor;

/// Different keys that records may have. Later ones are left out. A larger object is a map, whose
/// keys are entries rather than titles.
const MAX_TITLES: usize = 64;

/// The most meanings that a glossary gives a word. A category has more words than that.
const MAX_MEANINGS: usize = 6;

/// Keys that only say that entries follow, and so name no category.
const WRAPPERS: &str = "words phrases wordlist word_list list items entries data dictionary \
    vocabulary translations categories levels palabras palavras names students players";

/// The rows of `document`, which was parsed from `text`.
pub(super) fn find<'a>(
    text: &'a str,
    document: &'a Document<'a>,
    purpose: Purpose,
    monitor: &'a dyn Monitor,
) -> Result<Table, FileProblem> {
    let lines = LineCounter::new(text.as_bytes());
    let rows = TableBuilder::new(FORMAT, Origin::Markup, monitor);
    let mut walk = Walk { purpose, lines, languages: Vec::new(), word_column: 0, rows };
    match (document.values().next(), document.values().nth(1)) {
        (Some(only), None) => walk.value(only, Setting::Alone, Heading::default())?,
        _ => walk.list(document.values(), Heading::default())?,
    }
    walk.languages.dedup();
    walk.rows.table.language = walk.languages.pop().filter(|_| walk.languages.is_empty());
    Ok(walk.rows.table)
}

/// Where a value stands.
#[derive(Clone, Copy)]
enum Setting<'a> {
    Alone,
    /// In an array, with others.
    Listed,
    Under(&'a str),
}

struct Member<'a> {
    key: Cow<'a, str>,
    meaning: Option<Meaning>,
    value: Value<'a>,
    shape: Shape,
    /// Whether it is like `"words": […]`.
    is_main_list: bool,
}

impl Member<'_> {
    /// Whether it is like `"categories": ["pets", "trees"]`, which are no entries beside a main list.
    fn lists_groups(&self) -> bool {
        self.shape == Shape::Scalars
            && matches!(self.meaning, Some(Meaning::Category | Meaning::Level))
    }
}

struct Walk<'a> {
    purpose: Purpose,
    lines: LineCounter<'a>,
    languages: Vec<String>,
    /// Where records keep their word, and so where a bare word among them goes.
    word_column: usize,
    rows: TableBuilder<'a>,
}

type Outcome = Result<(), FileProblem>;

impl<'a> Walk<'a> {
    fn value(&mut self, value: Value<'a>, at: Setting, heading: Heading) -> Outcome {
        self.rows.check_now_and_then()?;
        match (value.shape(), at) {
            (Shape::Object, _) => self.object(value, at, heading),
            (Shape::Scalars, Setting::Listed) => {
                self.row(value, value.children().map(Value::text), heading)
            }
            (Shape::Scalars | Shape::Nested, _) => self.list(value.children(), heading),
            (Shape::Scalar, _) => {
                let padding = repeat_n(Cow::default(), self.word_column);
                self.row(value, padding.chain([value.text()]), heading)
            }
        }
    }

    fn list(
        &mut self,
        mut items: impl Iterator<Item = Value<'a>> + Clone,
        heading: Heading,
    ) -> Outcome {
        let is_one_object = items.clone().take(2).map(Value::shape).eq([Shape::Object]);
        let at = if is_one_object { Setting::Alone } else { Setting::Listed };
        items.try_for_each(|item| self.value(item, at, heading))
    }

    fn object(&mut self, object: Value<'a>, at: Setting, heading: Heading) -> Outcome {
        let members = self.members(object)?;
        if self.is_record(&members, at) {
            return self.record(object, &members, at, heading);
        }
        let heading = match at {
            Setting::Under(key) => beneath(heading, key),
            _ => heading,
        };
        let groups = members.iter().filter(|member| self.holds_entries(member, at)).count();
        let entries = members.iter().filter(|it| it.value.is_string() && it.meaning.is_none());
        let has_main = members.iter().any(|member| member.is_main_list);
        if groups == 0 || !has_main && (entries.count() > groups || is_glossary(&members)) {
            members.iter().try_for_each(|member| self.pair(member, heading))
        } else {
            self.groups(&members, heading)
        }
    }

    fn members(&mut self, object: Value<'a>) -> Result<Vec<Member<'a>>, FileProblem> {
        let is_small = object.children().nth(2 * MAX_TITLES).is_none();
        let (mut children, mut members) = (object.children(), Vec::new());
        for (key, value) in from_fn(|| children.next().zip(children.next())) {
            self.rows.check_now_and_then()?;
            let (key, shape) = (key.text(), value.shape());
            let meaning = is_small.then(|| meaning(&key)).flatten();
            let is_main_list =
                shape != Shape::Scalar && (meaning == Some(Meaning::Word) || is_wrapper(&key));
            members.try_reserve(1)?;
            members.push(Member { key, meaning, value, shape, is_main_list });
        }
        Ok(members)
    }

    /// Whether an object is one entry, whose keys are the titles of columns.
    fn is_record(&self, members: &[Member], at: Setting) -> bool {
        let is_listed = matches!(at, Setting::Listed);
        let titled = members.iter().filter(|member| member.meaning.is_some()).count();
        let has =
            |meaning| members.iter().any(|it| it.meaning == Some(meaning) && it.value.is_string());
        if has(Meaning::Word) && (is_listed || 2 * titled > members.len()) {
            return true;
        } else if members.iter().any(|member| self.holds_entries(member, at)) {
            return false;
        }
        match (self.purpose, at) {
            (Purpose::Names, _) => true,
            // Among such pairs as `{"hello": "ahoy"}`, a key may be spelled like a title.
            (_, Setting::Listed) if members.len() == 1 => {
                titled == 1 && (self.rows.table.len() == 0 || !self.rows.table.titles.is_empty())
            }
            (_, Setting::Listed) => true,
            (Purpose::Words, Setting::Under(_)) if has(Meaning::Clue) => {
                2 * titled >= members.len()
            }
            (_, Setting::Under(_)) => 2 * titled > members.len(),
            (_, Setting::Alone) => titled > 1 && titled == members.len(),
        }
    }

    /// Whether a member is a group of entries, rather than a fact about one.
    fn holds_entries(&self, member: &Member, at: Setting) -> bool {
        let is_fact = matches!(member.meaning, Some(Meaning::Clue | Meaning::Other));
        let is_listed = matches!(at, Setting::Listed);
        match member.shape {
            Shape::Scalar => false,
            Shape::Scalars if self.purpose == Purpose::Pairs => false,
            _ if member.is_main_list => true,
            Shape::Scalars => {
                self.purpose == Purpose::Words
                    && !is_fact
                    && (member.meaning.is_none() || !is_listed)
            }
            Shape::Nested => !is_fact,
            Shape::Object => !is_fact && !is_listed,
        }
    }

    fn record(
        &mut self,
        object: Value<'a>,
        members: &[Member<'a>],
        at: Setting,
        heading: Heading,
    ) -> Outcome {
        let mut cells = Vec::new();
        // In `"otter": {"hint": "…"}` the word is the key.
        let is_word = |it: &Member| matches!(it.meaning, Some(Meaning::Word | Meaning::Headword));
        if let Setting::Under(key) = at
            && !members.iter().any(is_word)
        {
            let title = if self.purpose == Purpose::Names { "name" } else { "word" };
            self.place(title, key.into(), &mut cells);
        }
        for member in members {
            self.rows.check_now_and_then()?;
            self.place(&member.key, self.cell(member), &mut cells);
        }
        self.row(object, cells, heading)
    }

    /// Puts `cell` among `cells`, in the column that has `title`.
    fn place<'c>(&mut self, title: &str, cell: Cow<'c, str>, cells: &mut Vec<Cow<'c, str>>) {
        let titles = &mut self.rows.table.titles;
        let column = titles.iter().position(|known| known == title).unwrap_or(titles.len());
        if column == titles.len() && column < MAX_TITLES {
            titles.push(title.to_owned());
            let is_word = |title: &String| meaning(title) == Some(Meaning::Word);
            self.word_column = titles.iter().position(is_word).unwrap_or(0);
        }
        if column < MAX_TITLES && !cell.is_empty() {
            cells.resize(cells.len().max(column + 1), Cow::default());
            cells[column] = cell;
        }
    }

    /// The text of one field of a record.
    fn cell(&self, &Member { value, shape, .. }: &Member<'a>) -> Cow<'a, str> {
        let mut items = value.children().map(Value::text);
        match (shape, self.purpose) {
            (Shape::Scalar, Purpose::Words) if matches!(value.source(), "true" | "false") => {
                "".into()
            }
            (Shape::Scalars, Purpose::Names) => {
                let joined = items.reduce(|all, item| (all.into_owned() + ", " + &item).into());
                joined.unwrap_or("none".into())
            }
            (Shape::Scalars, _) => items.next().unwrap_or_default(),
            _ => value.text(),
        }
    }

    /// Reads a member as a row: its key, then its value or values.
    fn pair(&mut self, member: &Member<'a>, heading: Heading) -> Outcome {
        let (key, value) = (Cow::from(&*member.key), member.value);
        match member.shape {
            Shape::Scalar => self.row(value, [key, value.text()], heading),
            Shape::Scalars => {
                self.row(value, once(key).chain(value.children().map(|it| it.text())), heading)
            }
            Shape::Nested | Shape::Object => self.value(value, Setting::Under(&key), heading),
        }
    }

    /// Reads the groups among `members`. The other members may name them, or their language.
    fn groups(&mut self, members: &[Member<'a>], heading: Heading) -> Outcome {
        let mut names = Vec::new();
        for member in members.iter().filter(|member| member.value.is_string()).take(MAX_TITLES) {
            match (&*member.key.to_lowercase(), member.meaning) {
                ("language" | "lang" | "locale", _) => {
                    self.languages.extend(language_code(&member.value.text()));
                }
                ("title" | "label", _) | (_, Some(Meaning::Category | Meaning::Level)) => {
                    names.push(member.value.text());
                }
                (key, _) if name_part(key) == Some(NamePart::Whole) => {
                    names.push(member.value.text());
                }
                _ => {}
            }
        }
        let heading = names.iter().fold(heading, |heading, name| beneath(heading, name));
        let has_main = members.iter().any(|it| it.is_main_list && !it.lists_groups());
        for member in members {
            let is_aside = has_main
                && (matches!(member.meaning, Some(Meaning::Clue | Meaning::Other))
                    || member.lists_groups())
                || matches!(&*member.key, "meta" | "metadata" | "settings" | "alphabet");
            match member.shape {
                _ if is_aside => {}
                Shape::Scalar => {}
                Shape::Scalars if self.purpose == Purpose::Pairs => self.pair(member, heading)?,
                Shape::Object => self.value(member.value, Setting::Under(&member.key), heading)?,
                _ => self.value(member.value, Setting::Alone, beneath(heading, &member.key))?,
            }
        }
        Ok(())
    }

    fn row(
        &mut self,
        at: Value,
        cells: impl IntoIterator<Item: AsRef<str>>,
        heading: Heading,
    ) -> Outcome {
        self.rows.set_heading(heading)?;
        self.rows.add_row(self.lines.line_at(at.offset()), cells).map(drop)
    }
}

/// Whether `members` are a great many words, each with a few meanings, rather than categories.
fn is_glossary(members: &[Member]) -> bool {
    let is_brief = |member: &Member| {
        member.shape == Shape::Scalars && member.value.children().nth(MAX_MEANINGS).is_none()
    };
    members.len() > MAX_TITLES && Share::of(members, is_brief).is_most()
}

fn is_wrapper(key: &str) -> bool {
    WRAPPERS.split(' ').any(|wrapper| wrapper.eq_ignore_ascii_case(key))
}

/// The heading for what lies under `name`. A level is a category only where there is no other.
fn beneath<'a>(outer: Heading<'a>, name: &'a str) -> Heading<'a> {
    match level_named(name) {
        _ if is_wrapper(name) => outer,
        None => Heading { category: name, ..outer },
        level if outer.category.is_empty() => Heading { category: name, level },
        level => Heading { level, ..outer },
    }
}
