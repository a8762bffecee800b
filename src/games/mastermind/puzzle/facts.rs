//! What a player can know about a code: which colors it has, how often, and at which pegs.

use std::ops::{BitAnd, BitOr, Sub};

use crate::games::mastermind::code::{Code, Color, MAX_COLORS, MAX_PEGS, Repeats, Rules};
use crate::parallel::bits::set_bits;

/// A statement that is true or false of a code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// The code has this color at least this many times.
    Has(Color, usize),
    /// This peg, counted from 0, has this color.
    At(usize, Color),
}

impl Claim {
    pub(super) fn color(self) -> Color {
        let (Self::Has(color, _) | Self::At(_, color)) = self;
        color
    }
}

/// A set of claims, as a bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Claims {
    has: u64,
    at: u64,
}

impl Claims {
    pub(super) const NONE: Self = Self { has: 0, at: 0 };

    /// The claims that `code` has each of its colors: red, a second red, and so on.
    pub(super) fn colors_of(code: Code) -> Self {
        let pegs = code.pegs();
        let times = |peg: usize| pegs[..=peg].iter().filter(|&&color| color == pegs[peg]).count();
        (0..pegs.len()).map(|peg| Claim::Has(pegs[peg], times(peg))).collect()
    }

    /// The claims that each peg is as in `code`.
    pub(super) fn pegs_of(code: Code) -> Self {
        code.pegs().iter().enumerate().map(|(peg, &color)| Claim::At(peg, color)).collect()
    }

    /// The claims that the code has `color` once, twice, and so on up to `times`.
    pub(super) fn copies_up_to(color: Color, times: usize) -> Self {
        (1..=times).map(|copy| Claim::Has(color, copy)).collect()
    }

    /// Every claim about how often the code has `color`.
    pub(super) fn copies(color: Color) -> Self {
        Self::copies_up_to(color, MAX_PEGS)
    }

    /// Every claim about where `color` is.
    pub(super) fn places(color: Color) -> Self {
        (0..MAX_PEGS).map(|peg| Claim::At(peg, color)).collect()
    }

    /// Every claim about the color of `peg`.
    pub(super) fn choices(peg: usize) -> Self {
        Color::all().map(|color| Claim::At(peg, color)).collect()
    }

    /// Those of these claims that are about colors, wherever they are.
    pub(super) fn about_colors(self) -> Self {
        Self { at: 0, ..self }
    }

    /// These claims, less those about later copies: "red" stands for "a second red" too.
    pub(super) fn without_later_copies(self) -> Self {
        let is_first = |claim: &Claim| match *claim {
            Claim::Has(color, copy) => (self & Self::copies_up_to(color, copy - 1)).is_empty(),
            Claim::At(..) => true,
        };
        self.iter().filter(is_first).collect()
    }

    pub(super) fn len(self) -> usize {
        (self.has.count_ones() + self.at.count_ones()) as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(super) fn includes(self, others: impl Into<Self>) -> bool {
        (others.into() - self).is_empty()
    }

    /// The claims about colors, color by color, and then those about pegs, from left to right.
    pub(super) fn iter(self) -> impl Iterator<Item = Claim> {
        let color = |index: usize| Color::new(index as u8);
        let has = move |bit| Some(Claim::Has(color(bit / MAX_PEGS)?, bit % MAX_PEGS + 1));
        let at = move |bit| Some(Claim::At(bit / MAX_COLORS, color(bit % MAX_COLORS)?));
        set_bits(self.has).filter_map(has).chain(set_bits(self.at).filter_map(at))
    }
}

impl From<Claim> for Claims {
    fn from(claim: Claim) -> Self {
        let color = usize::from(claim.color().index());
        match claim {
            Claim::Has(_, copy) => Self { has: 1 << (color * MAX_PEGS + copy - 1), at: 0 },
            Claim::At(peg, _) => Self { has: 0, at: 1 << (peg * MAX_COLORS + color) },
        }
    }
}

impl FromIterator<Claim> for Claims {
    fn from_iter<I: IntoIterator<Item = Claim>>(claims: I) -> Self {
        claims.into_iter().fold(Self::NONE, |all, claim| all | claim.into())
    }
}

impl BitOr for Claims {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { has: self.has | other.has, at: self.at | other.at }
    }
}

impl BitAnd for Claims {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { has: self.has & other.has, at: self.at & other.at }
    }
}

impl Sub for Claims {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { has: self.has & !other.has, at: self.at & !other.at }
    }
}

/// Claims that are known to be true, and claims that are known to be false.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Facts {
    pub(super) yes: Claims,
    pub(super) no: Claims,
}

impl Facts {
    pub(super) fn yes(claims: impl Into<Claims>) -> Self {
        Self { yes: claims.into(), no: Claims::NONE }
    }

    pub(super) fn no(claims: impl Into<Claims>) -> Self {
        Self { yes: Claims::NONE, no: claims.into() }
    }

    /// What is known before any row: nothing that the board forbids is true.
    pub(super) fn of_board(rules: Rules) -> Self {
        let pegs = usize::from(rules.pegs());
        let most_copies = if rules.repeats() == Repeats::Allowed { pegs } else { 1 };
        let mut allowed = Claims::NONE;
        for color in rules.palette() {
            allowed = allowed | Claims::copies_up_to(color, most_copies);
            allowed = allowed | (0..pegs).map(|peg| Claim::At(peg, color)).collect();
        }
        Self::no(every_claim() - allowed)
    }

    /// What is so for every one of `codes`.
    pub(super) fn common_to(codes: impl Iterator<Item = Code>) -> Self {
        let mut common = Self { yes: every_claim(), no: every_claim() };
        for code in codes {
            let holding = Claims::colors_of(code) | Claims::pegs_of(code);
            common = Self { yes: common.yes & holding, no: common.no - holding };
        }
        common
    }

    /// These facts and `more`, with what then goes without saying: a peg has only one color, a
    /// color at a peg is in the code, and a color that is used up is at no other peg.
    pub(super) fn learning(self, more: Self) -> Self {
        let Self { mut yes, mut no } = self | more;
        for choices in (0..MAX_PEGS).map(Claims::choices) {
            if !(yes & choices).is_empty() {
                no = no | (choices - yes);
            }
        }
        for color in Color::all() {
            let (copies, places) = (Claims::copies(color), Claims::places(color));
            let placed = (yes & places).len();
            let fewest = Self { yes, no }.fewest(color).max(placed);
            let most = Self { yes, no }.most(color);
            yes = yes | (Claims::copies_up_to(color, fewest) - no);
            no = no | (copies - Claims::copies_up_to(color, most) - yes);
            if placed >= most {
                no = no | (places - yes);
            }
        }
        Self { yes, no }
    }

    /// The fewest times that the code can have `color`.
    pub(super) fn fewest(self, color: Color) -> usize {
        (1..=MAX_PEGS).rfind(|&copy| self.yes.includes(Claim::Has(color, copy))).unwrap_or(0)
    }

    /// The most times that the code can have `color`.
    pub(super) fn most(self, color: Color) -> usize {
        (1..=MAX_PEGS).take_while(|&copy| !self.no.includes(Claim::Has(color, copy))).count()
    }

    /// The claims that these facts settle, either way.
    pub(super) fn settled(self) -> Claims {
        self.yes | self.no
    }

    pub(super) fn includes(self, others: Self) -> bool {
        self.yes.includes(others.yes) && self.no.includes(others.no)
    }

    /// These facts, less any about `claims`.
    pub(super) fn without(self, claims: Claims) -> Self {
        Self { yes: self.yes - claims, no: self.no - claims }
    }

    pub(super) fn opposite(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    /// The plainest reason why `claim`, which is known to be false, is so.
    pub(super) fn cause(self, claim: Claim) -> Cause {
        let (color, most) = (claim.color(), self.most(claim.color()));
        let Claim::At(peg, _) = claim else { return Cause::NoMore(most) };
        let (other, placed) = (self.yes & Claims::choices(peg), self.yes & Claims::places(color));
        if most == 0 {
            Cause::NoMore(0)
        } else if !other.is_empty() {
            Cause::OtherColor(other)
        } else if placed.len() >= most {
            Cause::UsedUp(placed)
        } else {
            Cause::Learned
        }
    }

    /// `some` of these facts, with each false claim replaced by its cause. For instance, "peg 2 is
    /// not blue" may become "there is no blue".
    pub(super) fn causes(self, some: Self) -> Self {
        let facts = |claim: Claim| {
            let no_more_than = |most: usize| Self::no(Claim::Has(claim.color(), most + 1));
            match self.cause(claim) {
                Cause::NoMore(most) => no_more_than(most),
                Cause::OtherColor(other) => Self::yes(other),
                Cause::UsedUp(placed) => Self::yes(placed) | no_more_than(placed.len()),
                Cause::Learned => Self::no(claim),
            }
        };
        some.no.iter().map(facts).fold(Self::yes(some.yes), Self::bitor)
    }
}

/// Why a claim about a color is false.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// The code has the color only this many times.
    NoMore(usize),
    /// The peg has this other color.
    OtherColor(Claims),
    /// The code has the color only at these other pegs.
    UsedUp(Claims),
    /// An earlier step showed just that.
    Learned,
}

impl BitOr for Facts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { yes: self.yes | other.yes, no: self.no | other.no }
    }
}

/// Every claim of the largest board.
pub(super) fn every_claim() -> Claims {
    Color::all()
        .fold(Claims::NONE, |all, color| all | Claims::copies(color) | Claims::places(color))
}
