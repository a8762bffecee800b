//! Reads the crate's imports, and holds them to the layers of docs/architecture.md.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use imports::{Import, imports};

/// From the bottom up. A module uses only those on earlier rows.
const LAYERS: &[&[&str]] = &[
    &["locked_files"],
    &["monitor", "random", "level"],
    &["text", "parallel", "data_dir"],
    &["files"],
    &["games", "pirate", "primes"],
    &["console", "store"],
    &["app"],
    &["fuzzing"],
];
const MAX_LOOSE_FILES: usize = 6;

fn source_dir() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
}

fn parlor() -> Vec<Import> {
    imports(&|file| fs::read_to_string(source_dir().join(file)).ok())
}

/// The two modules, children of one parent, that an import leaves and enters.
fn siblings(import: &Import) -> Option<(&[String], &[String])> {
    let fork = import.user.iter().zip(&import.used).position(|(a, b)| a != b)?;
    Some((&import.user[..=fork], &import.used[..=fork]))
}

fn upward(imports: &[Import]) -> BTreeSet<String> {
    let layer = |module: &str| {
        let layer = LAYERS.iter().position(|row| row.contains(&module));
        layer.unwrap_or_else(|| panic!("{module} needs a place in LAYERS"))
    };
    let points_up = |import: &&Import| match siblings(import) {
        Some(([user], [used])) => layer(user) <= layer(used),
        _ => false,
    };
    imports.iter().filter(points_up).map(Import::to_string).collect()
}

/// One import for each step that lies on a circle of siblings.
fn circular(imports: &[Import]) -> BTreeSet<String> {
    let steps: BTreeMap<_, _> =
        imports.iter().filter_map(|import| Some((siblings(import)?, import))).collect();
    let leads_back = |(start, next)| {
        let (mut seen, mut ahead) = (BTreeSet::new(), vec![next]);
        while let Some(module) = ahead.pop() {
            if seen.insert(module) {
                ahead.extend(steps.keys().filter(|step| step.0 == module).map(|step| step.1));
            }
        }
        seen.contains(start)
    };
    let on_circle = steps.iter().filter(|&(&step, _)| leads_back(step));
    on_circle.map(|(_, import)| import.to_string()).collect()
}

#[test]
fn no_import_points_upward() {
    let imports = parlor();
    assert!(imports.iter().any(|import| import.user == ["app", "launch"]));
    let faults = upward(&imports);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_siblings_import_each_other_in_a_circle() {
    let faults = circular(&parlor());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn few_files_lie_loose_in_src() {
    let paths = fs::read_dir(source_dir()).unwrap().map(|entry| entry.unwrap().path());
    let loose: Vec<_> = paths.filter(|path| path.extension() == Some("rs".as_ref())).collect();
    assert!(loose.len() <= MAX_LOOSE_FILES, "{loose:#?}");
}

/// The imports of a small crate in which `games::a` uses `games::b`, which uses `games::c`.
fn sample(c: &str) -> Vec<Import> {
    let files = BTreeMap::from([
        ("lib.rs", "mod console; mod games; mod primes; mod text;"),
        ("console.rs", "use crate::games::A;"),
        ("primes.rs", ""),
        ("text.rs", ""),
        ("games/mod.rs", "mod a; mod b; mod c; pub use a::A; pub use self::a::deep::*;"),
        ("games/a/mod.rs", "pub mod deep; pub struct A;"),
        ("games/a/deep.rs", "use super::super::b::B; pub const fn hidden() {}"),
        ("games/b.rs", "use crate::{games::c, text}; pub struct B;"),
        ("games/c.rs", c),
    ]);
    imports(&|file| files.get(file).map(|&text| text.into()))
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    for spelling in [
        "use super::a;",
        "use super::a::{self as first};",
        "use crate::{text, games::{a::deep::*}};",
        "use super::A;",
        "use super::hidden as shown;",
        "use crate::games as all; fn f() { all::a::deep::hidden() }",
        "fn f() -> Vec<crate::games::a::A> { vec![] }",
        "fn f() { assert!(super::A::new()); }",
        "macro_rules! m { () => { $crate::games::a::A } }",
        "#[cfg(test)] mod tests {} #[cfg(windows)] mod inner { use super::super::a::A; }",
    ] {
        assert_eq!(circular(&sample(spelling)).len(), 3, "{spelling}");
    }
}

#[test]
fn an_import_from_above_or_from_the_same_row_is_found() {
    for module in ["console", "primes"] {
        let faults = upward(&sample(&format!("use crate::{module}::Thing;")));
        assert_eq!(Vec::from_iter(faults), [format!("games::c uses {module}")]);
    }
}

#[test]
fn comments_strings_and_tests_are_not_imports() {
    let imports = sample(
        r#"/// See [`crate::console`].
        pub(in crate::games) const TEXT: &str = "use crate::console;"; // super::a
        #[cfg(test)] use super::a::A;
        #[cfg(test)] mod tests { use crate::console; }"#,
    );
    assert_eq!((upward(&imports), circular(&imports)), Default::default());
}
