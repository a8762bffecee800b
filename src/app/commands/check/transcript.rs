//! What a transcript is made of, and where the transcripts are in a Markdown page.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A line such as `guess> 50`.
#[derive(Debug, PartialEq)]
pub(super) struct PromptedLine<'a> {
    pub(super) prompt: &'a str,
    pub(super) typed: &'a str,
}

impl<'a> PromptedLine<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let (prompt, rest) = line.split_once('>')?;
        // Editors drop the space after a prompt at which nothing was typed.
        let typed = if rest.is_empty() { rest } else { rest.strip_prefix(' ')? };
        let is_name = !prompt.is_empty() && prompt.bytes().all(|byte| byte.is_ascii_lowercase());
        is_name.then_some(Self { prompt, typed })
    }
}

/// Whether `line` is only for the reader, if it stands between two steps.
pub(super) fn is_note(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

/// The lines of a file that show one run of the shell.
#[derive(Debug, PartialEq)]
pub(super) struct Transcript {
    /// The index of its first line in the file.
    pub(super) start: usize,
    /// Without their margin, and without any blank lines at the end.
    pub(super) lines: Vec<String>,
    /// What comes before each line in the file, as in a Markdown list or quote.
    margin: String,
}

impl Transcript {
    pub(super) fn whole(lines: &[String]) -> Self {
        Self::new(0, lines.to_vec(), String::new())
    }

    fn new(start: usize, mut lines: Vec<String>, margin: String) -> Self {
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        Self { start, lines, margin }
    }

    /// Whether these are its `lines`, apart from blank ones at the end.
    pub(super) fn reads_as(&self, lines: &[String]) -> bool {
        self.lines == Self::whole(lines).lines
    }

    /// `line` as it must be written in the file.
    pub(super) fn with_margin(&self, line: &str) -> String {
        match line {
            "" => self.margin.trim_end().to_owned(),
            _ => format!("{}{line}", self.margin),
        }
    }
}

/// The code blocks of a `page` that hold `parlor>`, or another prompt for which `is_prompt` holds.
pub(super) fn in_markdown(page: &[String], is_prompt: impl Fn(&str) -> bool) -> Vec<Transcript> {
    let mut transcripts = Vec::new();
    for (start, code) in code_blocks(page) {
        // A block may first show how Parlor is started, as in `$ parlor`.
        let launches = code.lines().take_while(|line| line.starts_with("$ ")).count();
        let lines: Vec<_> = code.lines().skip(launches).map(String::from).collect();
        let start = start + launches;

        // After `$ parlor guess` there is a prompt, but no run of the shell.
        let is_ours = |name: &str| name == "parlor" || launches == 0 && is_prompt(name);
        let has_prompt =
            |line: &String| PromptedLine::parse(line).is_some_and(|it| is_ours(it.prompt));
        if let Some(at) = lines.iter().position(has_prompt) {
            let mut margin = page[start + at].strip_suffix(&lines[at]).unwrap_or("").to_owned();
            if margin.ends_with('>') {
                margin.push(' ');
            }
            transcripts.push(Transcript::new(start, lines, margin));
        }
    }
    transcripts
}

/// The index of the first line of each code block, and its text.
fn code_blocks(page: &[String]) -> Vec<(usize, String)> {
    // To the parser a lone carriage return ends a line, which would put the two counts out of step.
    let text = page.join("\n").replace('\r', " ");
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let mut blocks = Vec::new();
    let mut is_in_block = false;
    let mut block = None;
    for (event, span) in Parser::new_ext(&text, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_block = true,
            Event::Text(code) if is_in_block => {
                let line = line_ends.partition_point(|&end| end < span.start);
                let (_, so_far) = block.get_or_insert((line, String::new()));
                so_far.push_str(&code);
            }
            Event::End(TagEnd::CodeBlock) => {
                is_in_block = false;
                blocks.extend(block.take());
            }
            _ => {}
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_a_word_then_a_bracket_then_a_space_or_the_end() {
        let line = |prompt, typed| Some(PromptedLine { prompt, typed });
        assert_eq!(PromptedLine::parse("pirate>  a > b"), line("pirate", " a > b"));
        assert_eq!(PromptedLine::parse("parlor>"), line("parlor", ""));
        for output in ["> quoted", "a>b", "Type at secret> now", "<b> bold"] {
            assert_eq!(PromptedLine::parse(output), None);
        }
    }

    #[test]
    fn a_block_is_a_transcript_if_it_holds_one_of_our_prompts() {
        for (page, expected) in [
            ("parlor> prose", None),
            ("```\nsqlite> .tables\n```", None),
            ("```\n$ parlor guess\nguess> 5\n```", None),
            ("<!--\n```\nparlor> a\n```\n-->", None),
            ("```\nguess> 5\n```", Some((1, "guess> 5", ""))),
            ("```\n$ parlor\nparlor> a\n```", Some((2, "parlor> a", ""))),
            ("```\n\n# note\nparlor> a\n\n```", Some((1, "\n# note\nparlor> a", ""))),
            ("> ```\n>\n> parlor> a\n> ```", Some((1, "\nparlor> a", "> "))),
            ("1. ~~~~\n   parlor> a\n   ~~~\n   ~~~~", Some((1, "parlor> a\n~~~", "   "))),
            ("Type:\n\n    parlor> a\n    b", Some((2, "parlor> a\nb", "    "))),
        ] {
            let lines = |text: &str| Vec::from_iter(text.lines().map(String::from));
            let expected = expected
                .map(|(start, code, margin)| Transcript::new(start, lines(code), margin.into()));
            let found = in_markdown(&lines(page), |name| name == "guess");
            assert_eq!(found, Vec::from_iter(expected), "{page}");
        }
    }
}
