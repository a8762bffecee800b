//! Boils hangman's outside data down to two small tables, so that the crates that hold the data
//! stay out of the program.

mod build {
    pub(crate) mod alphabets;
    pub(crate) mod english;
}

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (english, alphabets) = (build::english::table()?, build::alphabets::table()?);
    // A saved game keeps this, to tell whether it was played with the same tables.
    let stir = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
    let edition = english.bytes().chain(alphabets.bytes()).fold(0, stir);
    fs::write(out.join("english.txt"), english)?;
    fs::write(out.join("alphabets.txt"), alphabets)?;

    let mut cargo = io::stdout();
    writeln!(cargo, "cargo::rerun-if-changed=build")?;
    writeln!(cargo, "cargo::rustc-env=HANGMAN_TABLES={edition:08x}")?;
    Ok(())
}
