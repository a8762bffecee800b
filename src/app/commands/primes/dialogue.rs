//! Gets a valid range from the arguments, or else by asking.

use anyhow::Result;
use dashu_int::UBig;

use super::range::{self, Mistake, Place, Range, RangeEntry};
use crate::app::session::{Caller, Session};
use crate::console::{Prompt, Subject};
use crate::text::BadArguments;

const ASK: &str = "Type a range, as in 1 100: both numbers on a line, or one after the other.";
const HELP: &str = "\
Type where the range starts and ends, on one line or two. Both ends are included.
Numbers start at 1, may have 2,000 digits, and may be written 1,000,000 or 1e6 or 10^6 or 10!+1.
Type quit to go back.";

/// The range in `typed`, or else one from the prompt, or `None` if the user quits. Advice
/// repeats the `options` that came with it.
pub(super) fn get_range(
    session: &mut Session,
    typed: &str,
    options: &str,
) -> Result<Option<Range>> {
    let (console, caller, stray) =
        (&mut session.console, session.caller, session.hooks.stray_command);
    let mut draft = Draft::Empty;
    match range::whole(typed) {
        Ok(range) => return Ok(Some(range)),
        Err(_) if typed.is_empty() => console.say(ASK)?,
        Err(mistake) if caller == Caller::CommandLine => {
            return Err(BadArguments(mistake.explain(Place::CommandLine(options))).into());
        }
        Err(mistake) => match range::entry(typed, None) {
            Ok(RangeEntry::Start(a)) => {
                let advice = Place::Prompt.advice_on(&a);
                console.refuse(format!(
                    "Too few numbers. From {a} up to what? Or type both ends, as in 1 100. {advice}"
                ))?;
                draft = Draft::Started(a);
            }
            _ => console.refuse(mistake.explain(Place::Prompt))?,
        },
    }

    let prompt = Prompt::new("primes", Subject::Move, HELP);
    loop {
        let parse = |line: &str| {
            // People often type the whole command again.
            let line = line.strip_prefix("primes ").unwrap_or(line);
            draft.take(line).map_err(|mistake| match (stray(line), &draft) {
                (Some(advice), _) => advice,
                (None, Draft::Empty) => mistake.explain(Place::Prompt),
                (None, Draft::Started(a) | Draft::Doubted(a)) => {
                    format!(
                        "{} The start is still {a}. Type the end, or a new range.",
                        mistake.explain(Place::Prompt)
                    )
                }
            })
        };
        match console.ask(&prompt, parse)? {
            None => return Ok(None),
            Some(RangeEntry::Range(range)) => return Ok(Some(range)),
            Some(RangeEntry::Start(a)) => console.say(format!("From {a} up to what?"))?,
        }
    }
}

/// What is known of the range from the lines so far.
enum Draft {
    Empty,
    Started(UBig),
    /// An end for this start was refused, so the user may be starting over.
    Doubted(UBig),
}

impl Draft {
    /// Reads one more line. A try at both ends replaces the start, even if it is refused.
    fn take(&mut self, line: &str) -> Result<RangeEntry, Mistake> {
        let start = match &*self {
            Self::Empty => None,
            Self::Started(a) | Self::Doubted(a) => Some(a),
        };
        let entry = match (range::entry(line, start), &*self) {
            // A number that cannot be the end is a new start.
            (Err(Mistake::Backward(..) | Mistake::Equal(_)), Self::Doubted(_)) => {
                range::entry(line, None)
            }
            (entry, _) => entry,
        };
        *self = match (&entry, start) {
            (Ok(RangeEntry::Start(a)), _) => Self::Started(a.clone()),
            (Err(_), Some(a)) if !range::has_both_ends(line) => Self::Doubted(a.clone()),
            _ => Self::Empty,
        };
        entry
    }
}
