//! Short ways to say what a file holds, or why it is refused.

use serde_json::Value;

use crate::support::{Home, Run};

/// Runs `words OPTIONS FILE` on a file of these `contents`, for JSON. `--vocab` must come last.
pub(super) fn run(contents: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let home = Home::new();
    home.write("list", contents);
    home.run(&[&["--no-save", "words", "--format", "json"], options, &["list"]].concat(), "")
}

/// The rows as `WORD {clue} @Category ^level` or `key=translation`, with ` / ` between.
pub(super) fn shown(run: &Run) -> String {
    const FIELDS: [(&str, &str, &str); 6] = [
        ("word", "", ""),
        ("clue", " {", "}"),
        ("category", " @", ""),
        ("level", " ^", ""),
        ("key", "", ""),
        ("translation", "=", ""),
    ];
    let rows: Vec<Value> = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    let row = |row: &Value| -> String {
        let field = |(name, open, close)| Some(format!("{open}{}{close}", row[name].as_str()?));
        FIELDS.into_iter().filter_map(field).collect()
    };
    rows.iter().map(row).collect::<Vec<_>>().join(" / ")
}

/// With these `options`, each of `files` holds the `expected` rows and gets no warning.
#[track_caller]
pub(super) fn assert_reads_with(options: &[&str], files: &[&str], expected: &str) {
    for file in files {
        let run = run(file, options);
        assert_eq!((&*run.err, run.status), ("", Some(0)), "{file}");
        assert_eq!(shown(&run), expected, "{file}");
    }
}

#[track_caller]
pub(super) fn assert_reads(files: &[&str], expected: &str) {
    assert_reads_with(&[], files, expected);
}

/// `file` holds the `expected` rows, and gets one warning, which has `warning` in it.
#[track_caller]
pub(super) fn assert_warns(options: &[&str], file: &str, expected: &str, warning: &str) {
    let run = run(file, options);
    assert_eq!(shown(&run), expected, "{file}");
    assert!(run.err.lines().count() == 1 && run.err.contains(warning), "{run:?}");
}

/// `file` is refused for this `cause`. The message offers `options`, which give the `expected` rows.
#[track_caller]
pub(super) fn assert_asks(file: &str, cause: &str, options: &str, expected: &str) {
    run(file, &[]).fails(1, cause).fails(1, &format!("`{options}`"));
    assert_reads_with(&arguments(options), &[file], expected);
}

/// `options` as a shell would divide them.
pub(super) fn arguments(options: &str) -> Vec<&str> {
    let pieces = options.split('"').enumerate();
    let divided = pieces.flat_map(|(at, piece)| match at % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    divided.collect()
}
