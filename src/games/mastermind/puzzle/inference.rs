//! The kinds of reasoning that a hint may use. A player can check each of them by counting.
//!
//! A row makes two [`Count`]s. `RGGB`, scoring 1 exact and 1 misplaced, says that just two of "red,
//! green, a second green, blue" are in the code, and that just one of its four pegs is in place.
//! A [`Reason`] holds a count against what is known, and a [`Clash`] is a count that cannot be met.

use super::facts::{Claim, Claims, Facts, every_claim};
use crate::games::mastermind::code::{Clue, Color, Rules};

/// A row of the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Row {
    /// Its place on the board, from 0.
    pub(super) index: usize,
    pub(super) clue: Clue,
}

impl Row {
    /// How many of its colors are in the code, in place or not.
    pub(super) fn right_colors(self) -> usize {
        usize::from(self.clue.feedback.exact + self.clue.feedback.misplaced)
    }

    fn colors(self) -> Claims {
        Claims::colors_of(self.clue.guess)
    }

    fn pegs(self) -> Claims {
        Claims::pegs_of(self.clue.guess)
    }
}

/// Some claims, of which just `total` are true.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Count {
    pub(super) subject: Subject,
    pub(super) claims: Claims,
    pub(super) total: usize,
}

/// What a [`Count`] counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// The colors of a row that are in the code.
    RightColors(Row),
    /// The pegs of a row that are in place.
    Exact(Row),
    /// The one color of a peg.
    Peg(usize),
    /// The colors of the code, one for each peg.
    Code,
    /// The colors of the code from outside a row.
    Outside(Row),
    /// The colors of the code from outside two rows that share none.
    OutsideBoth(Row, Row),
}

impl Subject {
    pub(super) fn rows(self) -> Vec<Row> {
        match self {
            Self::Peg(_) | Self::Code => Vec::new(),
            Self::RightColors(row) | Self::Exact(row) | Self::Outside(row) => vec![row],
            Self::OutsideBoth(first, second) => vec![first, second],
        }
    }
}

impl Count {
    /// Every count that `rows` and the board make, plainest first.
    pub(super) fn all(rules: Rules, rows: &[Row]) -> Vec<Self> {
        let pegs = usize::from(rules.pegs());
        let board = every_claim() - Facts::of_board(rules).no;
        let colors = board.about_colors();
        let mut counts = Vec::new();
        let mut add = |subject, claims, total| counts.push(Self { subject, claims, total });
        for peg in 0..pegs {
            add(Subject::Peg(peg), board & Claims::choices(peg), 1);
        }
        for &row in rows {
            add(Subject::RightColors(row), row.colors(), row.right_colors());
        }
        add(Subject::Code, colors, pegs);
        for &row in rows {
            add(Subject::Exact(row), row.pegs(), row.clue.feedback.exact.into());
        }
        for &row in rows {
            add(Subject::Outside(row), colors - row.colors(), pegs - row.right_colors());
        }
        for (place, &first) in rows.iter().enumerate() {
            for &second in &rows[place + 1..] {
                if (first.colors() & second.colors()).is_empty() {
                    let outside = colors - first.colors() - second.colors();
                    let total = pegs - first.right_colors() - second.right_colors();
                    add(Subject::OutsideBoth(first, second), outside, total);
                }
            }
        }
        counts
    }

    /// Whether the two count the same thing in two rows that have some of it in common.
    fn overlaps(&self, other: &Self) -> bool {
        let is_same_kind = matches!(
            (self.subject, other.subject),
            (Subject::RightColors(_), Subject::RightColors(_))
                | (Subject::Exact(_), Subject::Exact(_))
        );
        is_same_kind && self.claims != other.claims && (self.claims & other.claims).len() > 1
    }
}

/// Two rows that have something in common. One needs some of that to be right, and the other
/// limits how much of it can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Overlap {
    pub(super) needing: Count,
    pub(super) limiting: Count,
}

impl Overlap {
    pub(super) fn shared(&self) -> Claims {
        self.needing.claims & self.limiting.claims
    }

    /// If the one row needs all that the other allows, the known facts that make it so.
    fn tightness(&self, known: Facts) -> Option<Facts> {
        let (needing, limiting) = (self.needing, self.limiting);
        let given = Facts {
            yes: (limiting.claims - self.shared()) & known.yes,
            no: (needing.claims - self.shared()) & known.no,
        };
        let elsewhere = (needing.claims - self.shared() - given.no).len();
        let needed = needing.total.saturating_sub(elsewhere);
        // With nothing open about what they share, each row can be read by itself.
        let is_open =
            (self.shared() & known.yes).len() < needed && needed < (self.shared() - known.no).len();
        (is_open && needed + given.yes.len() == limiting.total).then_some(given)
    }
}

/// A way to learn something from the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// What is known already makes up the count, so nothing else in it is true.
    AllFound(Count),
    /// Only just enough is left to make up the count, so all of that is true.
    AllNeeded(Count),
    /// The other colors cannot make up the count, so this one does the rest.
    Shortfall(Count, Color),
    /// A color has no more pegs left to it than it needs.
    LastPlaces(Color),
    /// A row has nothing misplaced, so a color of it that is in the code is in place.
    InPlace(Row, Color),
    /// A row has nothing misplaced, so a color of it that is out of place is not in the code.
    OutOfPlace(Row, Color),
    /// A row has nothing misplaced, and has a color at least as often as the code does, so that
    /// color is nowhere else.
    NowhereElse(Row, Color),
    /// What two rows share makes up the count of the limiting one, so the rest of it is false.
    SharedFills(Overlap),
    /// What two rows share falls short for the needing one, so the rest of it is true.
    SharedFallsShort(Overlap),
}

/// A reason at work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Inference {
    pub(super) reason: Reason,
    /// The earlier facts that it rests on.
    pub(super) given: Facts,
    /// The new facts that it shows.
    pub(super) found: Facts,
}

impl Reason {
    /// Every reason that `counts` offer, simplest first.
    pub(super) fn all(rules: Rules, counts: &[Count]) -> Vec<Self> {
        let (direct, roundabout): (Vec<Count>, _) = counts.iter().partition(|count| {
            !matches!(count.subject, Subject::Outside(_) | Subject::OutsideBoth(..))
        });
        let plain = |&count: &Count| [Self::AllFound(count), Self::AllNeeded(count)];
        let shortfalls = |&count: &Count| {
            let is_repeated =
                move |&color: &Color| (count.claims & Claims::copies(color)).len() > 1;
            rules.palette().filter(is_repeated).map(move |color| Self::Shortfall(count, color))
        };

        let mut reasons: Vec<_> = direct.iter().flat_map(plain).collect();
        reasons.extend(rules.palette().map(Self::LastPlaces));
        for count in counts {
            if let Subject::Exact(row) = count.subject
                && row.clue.feedback.misplaced == 0
            {
                for color in row.colors().without_later_copies().iter().map(Claim::color) {
                    let kinds = [Self::InPlace, Self::OutOfPlace, Self::NowhereElse];
                    reasons.extend(kinds.map(|kind| kind(row, color)));
                }
            }
        }
        reasons.extend(direct.iter().flat_map(shortfalls));
        reasons.extend(roundabout.iter().flat_map(plain));
        reasons.extend(roundabout.iter().flat_map(shortfalls));
        for &needing in counts {
            for &limiting in counts.iter().filter(|other| needing.overlaps(other)) {
                let overlap = Overlap { needing, limiting };
                reasons.extend([Self::SharedFills(overlap), Self::SharedFallsShort(overlap)]);
            }
        }
        reasons
    }

    /// What this reason adds to the `known` facts, if anything.
    pub(super) fn apply(&self, known: Facts) -> Option<Inference> {
        let (given, shown) = self.argue(known)?;
        let found = shown.without(known.settled());
        (!found.settled().is_empty()).then_some(Inference { reason: *self, given, found })
    }

    /// If the reason holds, the known facts that it takes and all that it shows.
    fn argue(&self, known: Facts) -> Option<(Facts, Facts)> {
        let Facts { yes, no } = known;
        match *self {
            Self::AllFound(Count { claims, total, .. }) => ((claims & yes).len() == total)
                .then(|| (Facts::yes(claims & yes), Facts::no(claims - yes))),
            Self::AllNeeded(Count { claims, total, .. }) => ((claims - no).len() == total)
                .then(|| (Facts::no(claims & no), Facts::yes(claims - no))),
            Self::Shortfall(Count { claims, total, .. }, color) => {
                let others = claims - Claims::copies(color);
                let shortfall = total.checked_sub((others - no).len())?;
                let needed: Claims = (claims - others).iter().take(shortfall).collect();
                Some((Facts::no(others & no), Facts::yes(needed)))
            }
            Self::LastPlaces(color) => {
                let (places, fewest) = (Claims::places(color), known.fewest(color));
                let needed = Claims::copies_up_to(color, fewest);
                let given = Facts { yes: needed, no: places & no };
                let shown = match fewest {
                    0 => Facts::no(Claim::Has(color, 1)),
                    _ => Facts::yes(places - no),
                };
                ((places - no).len() == fewest).then_some((given, shown))
            }
            Self::InPlace(row, color) => {
                let places = row.pegs() & Claims::places(color);
                let scoring = row.colors() & Claims::copies(color) & yes;
                ((places - no).len() == scoring.len())
                    .then(|| (Facts { yes: scoring, no: places & no }, Facts::yes(places - no)))
            }
            Self::OutOfPlace(row, color) => {
                let places = row.pegs() & Claims::places(color);
                let one_too_many = || Claim::Has(color, (places - no).len() + 1);
                (!(places & no).is_empty())
                    .then(|| (Facts::no(places & no), Facts::no(one_too_many())))
            }
            Self::NowhereElse(row, color) => {
                let times = (row.pegs() & Claims::places(color)).len();
                let shown = Facts::no(Claims::places(color) - row.pegs());
                let more = Claims::copies(color) - row.colors();
                if row.right_colors() < times {
                    Some((Facts::default(), shown))
                } else {
                    no.includes(more).then_some((Facts::no(more), shown))
                }
            }
            Self::SharedFills(overlap) => {
                let rest = overlap.limiting.claims - overlap.shared() - yes;
                Some((overlap.tightness(known)?, Facts::no(rest)))
            }
            Self::SharedFallsShort(overlap) => {
                let rest = overlap.needing.claims - overlap.shared() - no;
                Some((overlap.tightness(known)?, Facts::yes(rest)))
            }
        }
    }

    /// The rows that it looks at.
    pub(super) fn rows(&self) -> Vec<Row> {
        match *self {
            Self::AllFound(count) | Self::AllNeeded(count) | Self::Shortfall(count, _) => {
                count.subject.rows()
            }
            Self::LastPlaces(_) => Vec::new(),
            Self::InPlace(row, _) | Self::OutOfPlace(row, _) | Self::NowhereElse(row, _) => {
                vec![row]
            }
            Self::SharedFills(overlap) | Self::SharedFallsShort(overlap) => {
                [overlap.needing.subject.rows(), overlap.limiting.subject.rows()].concat()
            }
        }
    }
}

/// Facts that no code can agree with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Clash {
    pub(super) kind: ClashKind,
    pub(super) given: Facts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ClashKind {
    /// More of a count is true than its total.
    TooMany(Count),
    /// Too little of a count is left for its total.
    TooFew(Count),
    /// A color is at more pegs than the code has it.
    Overused(Color),
    /// The code has a color more often than there are pegs left to it.
    NoRoom(Color),
}

impl Clash {
    /// The plainest thing that is wrong with the `known` facts.
    pub(super) fn find(rules: Rules, counts: &[Count], known: Facts) -> Option<Self> {
        let Facts { yes, no } = known;
        let clash = |kind, given| Some(Self { kind, given });
        for &count in counts {
            if (count.claims & yes).len() > count.total {
                return clash(ClashKind::TooMany(count), Facts::yes(count.claims & yes));
            } else if (count.claims - no).len() < count.total {
                return clash(ClashKind::TooFew(count), Facts::no(count.claims & no));
            }
        }
        for color in rules.palette() {
            let (copies, places) = (Claims::copies(color), Claims::places(color));
            if (places & yes).len() > known.most(color) {
                let given = Facts { yes: places & yes, no: copies & no };
                return clash(ClashKind::Overused(color), given);
            } else if (places - no).len() < known.fewest(color) {
                let given = Facts { yes: copies & yes, no: places & no };
                return clash(ClashKind::NoRoom(color), given);
            }
        }
        None
    }

    /// The rows that it breaks.
    pub(super) fn rows(&self) -> Vec<Row> {
        match self.kind {
            ClashKind::TooMany(count) | ClashKind::TooFew(count) => count.subject.rows(),
            ClashKind::Overused(_) | ClashKind::NoRoom(_) => Vec::new(),
        }
    }
}
