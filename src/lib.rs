//! Parlor is a console shell with three coached games, spelling practice, a pirate translator and a prime lister.
//!
//! This library holds the program, which [`run`] starts, and exports the engines behind it. They
//! do not print or read the keyboard, so they suit any front end.
//!
//! ```
//! use parlor::games::mastermind::{Rules, solver};
//! use parlor::monitor::Unwatched;
//! use parlor::pirate::Translator;
//!
//! assert!(parlor::primes::prime(299_941));
//!
//! let translator = Translator::from_text("mine", "friend|matey")?;
//! assert_eq!(translator.translate("Friend!"), "Matey!");
//!
//! let advice = solver::best_guess(Rules::STANDARD, &[], solver::Strategy::Knuth, &Unwatched)?;
//! assert_eq!(advice.guess.to_string(), "RRGG");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod games;
pub mod monitor;
pub mod pirate;
pub mod primes;
pub mod random;

mod app;
mod console;
mod data_dir;
mod level;
mod locked_files;
mod parallel;
mod store;
mod text;

pub use app::run;

/// Runs the code in the manual's page for students.
#[cfg(doctest)]
#[doc = include_str!("../docs/learn.md")]
struct LearningFromParlor;
