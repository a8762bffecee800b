//! What must hold for any vocabulary and any text.

use std::io;
use std::sync::LazyLock;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::files::{self, Utf8Reader};
use crate::monitor::Unwatched;
use crate::pirate::{Markup, StreamError, Translator};

/// The built-in entries, with some that try to make markup and some that try to take it away.
static MISCHIEF: LazyLock<Translator> = LazyLock::new(|| {
    let entries = "one|1\ntwo|2. x\ndash|- x\nrule|---\nstar|*x* _y_ ~~z~~\ntick|`\ntag|<b>&amp;\n\
        link|[x](y)\nbang|x!\nslash|x\\\nhash|#x\ncost|$x$\nround|(x)\nlabel|ref\n3|b\ne|amp\n\
        *|x\n.|;\n&|and\n<|less\n(|x\n-|=\n!|x\n]|x\nz|'z'";
    let overlay = Translator::from_text("mischief", entries).unwrap();
    assert_eq!(overlay.warnings(), []);
    Translator::built_in().unwrap().also(overlay).unwrap()
});

/// The bytes before the first NUL are a vocabulary file, and the rest is text to translate.
pub fn vocabulary(bytes: &[u8]) {
    let (file, text) = bytes.split_at(memchr::memchr(0, bytes).unwrap_or(bytes.len()));
    let Some(translator) =
        files::decoded(file).and_then(|file| Translator::from_text("fuzz", &file).ok())
    else {
        return;
    };
    let text = [text, b" ", file].concat();
    for translator in [translator.clone().with_flair(1), translator.reversed().unwrap()] {
        check_cuts(&translator, &text);
        check_document(&translator, Markup::Markdown, &text, markdown_structure);
        check_document(&translator, Markup::Html, &text, html_structure);
    }
}

/// The bytes are English, to be read for its names and senses.
pub fn prose(bytes: &[u8]) {
    static FLAIRED: LazyLock<Translator> = LazyLock::new(|| MISCHIEF.clone().with_flair(1));
    check_cuts(&FLAIRED, bytes);
}

/// The bytes are a Markdown document.
pub fn markdown(bytes: &[u8]) {
    check_document(&MISCHIEF, Markup::Markdown, bytes, markdown_structure);
}

/// The bytes are an MDX document. No parser of MDX is at hand to judge all of its structure, but
/// its line ends, braces, angle brackets and backticks must stay.
pub fn mdx(bytes: &[u8]) {
    static PIRATE: LazyLock<Translator> = LazyLock::new(|| Translator::built_in().unwrap());
    check_document(&MISCHIEF, Markup::Mdx, bytes, |_| Vec::new());
    check_document(&PIRATE, Markup::Mdx, bytes, |document| {
        let marks = document.iter().filter(|byte| b"\n{}<>`".contains(byte));
        vec![marks.map(|&mark| char::from(mark)).collect()]
    });
}

/// The bytes are a web page.
pub fn html(bytes: &[u8]) {
    check_document(&MISCHIEF, Markup::Html, bytes, html_structure);
}

/// How the input is cut changes nothing but the kind of apostrophe, which goes by what was read.
fn check_cuts(translator: &Translator, text: &[u8]) {
    // With this first, the text cannot be taken for UTF-16.
    let text = [b"\n", text].concat();
    let translate = |cut: usize| {
        let input = io::Read::chain(&text[..cut], &text[cut..]);
        straightened(&translated(translator, Markup::Text, input).unwrap())
    };
    assert_eq!(translate(0), translate(text.len() / 2));
}

fn translated(
    translator: &Translator,
    markup: Markup,
    input: impl io::Read,
) -> Result<Vec<u8>, StreamError> {
    let mut output = Vec::new();
    translator.translate_stream(markup, Utf8Reader::new(input), &mut output, &Unwatched)?;
    Ok(output)
}

fn straightened(text: &[u8]) -> Vec<(String, Vec<u8>)> {
    text.utf8_chunks().map(|it| (it.valid().replace('’', "'"), it.invalid().to_vec())).collect()
}

/// With no vocabulary the output is the input, and with any the structure stays.
fn check_document(
    translator: &Translator,
    markup: Markup,
    bytes: &[u8],
    structure: fn(&[u8]) -> Vec<String>,
) {
    let empty = Translator::default();
    let translate = |translator, document: &[u8]| match translated(translator, markup, document) {
        // It is too large, or is not in the encoding that it claims.
        Err(StreamError::Read(_)) => document.to_vec(),
        outcome => outcome.unwrap(),
    };
    // Front matter and byte order marks are no part of what the parsers below know.
    translate(translator, bytes);
    let document = [b"\n", bytes].concat();
    assert_eq!(translate(&empty, &document), document);
    let output = translate(translator, &document);
    assert_eq!(structure(&output), structure(&document), "{:?}", String::from_utf8_lossy(&output));
}

/// All that Markdown holds except its prose.
fn markdown_structure(document: &[u8]) -> Vec<String> {
    let Ok(document) = str::from_utf8(document) else { return Vec::new() };
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_MATH
        | Options::ENABLE_GFM;
    let (mut structure, mut html, mut is_code) = (Vec::new(), String::new(), false);
    for event in Parser::new_ext(document, options) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_code = true,
            Event::End(TagEnd::CodeBlock) => is_code = false,
            Event::Text(_) if !is_code => continue,
            Event::Html(line) => {
                html += &line;
                continue;
            }
            Event::End(TagEnd::HtmlBlock) => {
                structure.extend(html_structure(std::mem::take(&mut html).as_bytes()));
            }
            _ => {}
        }
        structure.push(format!("{event:?}"));
    }
    structure
}

/// All that HTML holds except its prose.
fn html_structure(document: &[u8]) -> Vec<String> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut structure, mut is_code) = (Vec::new(), false);
    for token in Tokenizer::new_with_emitter(document, emitter).flatten() {
        match &token {
            Token::Error(_) => continue,
            Token::String(_) if !is_code => continue,
            Token::StartTag(tag) => {
                is_code = !tag.self_closing && matches!(&tag.name[..], b"script" | b"style");
            }
            _ => is_code = false,
        }
        structure.push(format!("{token:?}"));
    }
    structure
}

/// The checks of this file, for the quick seeded run.
#[cfg(test)]
pub(super) const CHECKS: &[fn(&[u8])] = &[vocabulary, prose, markdown, mdx, html];

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    /// Pieces of documents, with `¦` between them.
    const PIECES: &str = "hello¦my¦My¦a¦an¦car¦of¦about¦morning¦old man¦ahoy¦one¦two¦dash¦rule¦\
        star¦tick¦tag¦link¦bang¦slash¦hash¦cost¦round¦label¦3¦e¦z¦é¦ ¦ ¦ ¦ ¦ ¦ ¦ ¦ ¦\n¦\n¦\n\n¦\r\n¦\t¦\
        *¦**¦_¦~~¦`¦```¦$¦\\¦[¦]¦(¦)¦](#my)¦[ref]¦\n[ref]: #ahoy\n¦[^1]¦!¦.¦,¦'¦\"¦:¦=¦-¦---¦|¦\
        \n|-|-|\n¦# ¦> ¦- ¦1. ¦    ¦{¦}¦{{¦}}¦&¦&#¦;¦&amp;¦&rsquo;¦<¦>¦</¦/>¦<b>¦</b>¦<p>¦</p>¦\
        <div>¦<a href=¦<code>¦</code>¦<pre>¦</pre>¦<script>¦</script>¦<title>¦</title>¦<h1>¦</h1>¦\
        <!--¦-->¦<!¦<?¦<![CDATA[¦\0¦going¦’¦!!!¦:::¦{%¦%}¦import ¦<li>¦\n- ¦\n\n";

    fn document() -> impl Strategy<Value = String> {
        let piece = select(Vec::from_iter(PIECES.split('¦')));
        prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        // PROPTEST_CASES and PROPTEST_RNG_SEED make this a longer run.
        #![proptest_config(ProptestConfig {
            cases: 1500,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn markdown_keeps_its_structure(document in document()) {
            super::markdown(document.as_bytes());
        }

        #[test]
        fn mdx_keeps_its_structure(document in document()) {
            super::mdx(document.as_bytes());
        }

        #[test]
        fn html_keeps_its_structure(document in document()) {
            super::html(document.as_bytes());
        }
    }
}

#[cfg(test)]
mod stream_tests {
    use std::io::{self, Read};
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::{straightened, translated};
    use crate::pirate::{Markup, Translator};

    /// More bytes than any buffer holds in a test.
    const LONG: usize = 512;

    static BUILT_IN: LazyLock<Translator> =
        LazyLock::new(|| Translator::built_in().unwrap().with_flair(1));

    /// Bytes that are rich in words, phrases, articles, addresses and broken characters, in lines
    /// and runs both shorter and longer than every buffer.
    fn text() -> impl Strategy<Value = Vec<u8>> {
        let whole = "a|an|A|I|my|MY|old|Old|man|car|going|officer|Plan|é|’s|'|😀| | | | |  |.|,|-|@|://|\u{301}";
        let mut pieces: Vec<&[u8]> = whole.split('|').map(str::as_bytes).collect();
        pieces.extend([
            &b"\xE2\x80"[..],
            b"\x92",
            b"\xED",
            b"\0",
            b" a car ",
            b" old man ",
            b" of ",
            b". The ",
        ]);
        let run = (select(&[" ", "x", "é", "a-", "qq zz "]), 1..LONG);
        let piece = prop_oneof![
            200 => select(pieces).prop_map(<[u8]>::to_vec),
            1 => select(&["\n", "\r\n", "\r"]).prop_map(Vec::from),
            1 => Just(b"a car\nA\ncar of\rOld man.\n".repeat(4)),
            1 => run.prop_map(|(piece, count)| piece.repeat(count).into()),
        ];
        prop::collection::vec(piece, 0..1000).prop_map(|pieces| pieces.concat())
    }

    /// Hands out bytes in reads of the given sizes.
    struct Chunked<'a, Sizes>(&'a [u8], Sizes);

    impl<'a, Sizes: Iterator<Item = &'a usize>> Read for Chunked<'a, Sizes> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = buffer.len().min(*self.1.next().unwrap());
            self.0.read(&mut buffer[..size])
        }
    }

    fn streamed(translator: &Translator, input: &[u8], sizes: &[usize]) -> Vec<u8> {
        translated(translator, Markup::Text, Chunked(input, sizes.iter().cycle())).unwrap()
    }

    fn sizes() -> impl Strategy<Value = Vec<usize>> {
        prop::collection::vec(prop_oneof![1..4_usize, 1..LONG / 2], 1..6)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 200,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            max_shrink_iters: 1000,
            ..ProptestConfig::default()
        })]

        #[test]
        fn an_empty_vocabulary_is_the_identity(
            prose in text(),
            noise in prop::collection::vec(any::<u8>(), 0..500),
            sizes in sizes(),
        ) {
            let input = [b" ", &noise[..], &prose].concat();
            for translator in [Translator::default(), Translator::from_text("", "old hat|unused")?] {
                prop_assert_eq!(&streamed(&translator, &input, &sizes), &input);
            }
        }

        #[test]
        fn a_stream_comes_out_as_the_whole_text_would(input in text(), sizes in sizes()) {
            let entries = "# language: en\nmy|me\nold|aged\nold man|sea dog\ncar|old tub\nofficer|mate\nI|me\né|e\nman|an";
            for translator in [&Translator::from_text("", entries)?, &BUILT_IN] {
                let whole = straightened(&streamed(translator, &input, &[usize::MAX]));
                prop_assert_eq!(&straightened(&streamed(translator, &input, &sizes)), &whole);
                let text = String::from_utf8_lossy(&input);
                let cut = streamed(translator, text.as_bytes(), &sizes);
                prop_assert_eq!(straightened(&cut), straightened(translator.translate(&text).as_bytes()));
            }
        }
    }
}
