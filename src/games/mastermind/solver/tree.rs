//! A strategy as data: the guess to make after every sequence of replies, and how its games go.

use crate::games::mastermind::code::{Code, Feedback};

/// Every guess that a strategy makes on one board.
///
/// ```
/// use parlor::games::mastermind::solver::{self, Options, Strategy};
/// use parlor::games::mastermind::{Feedback, Rules};
///
/// let tree = solver::strategy_tree(Rules::STANDARD, Strategy::Knuth, &Options::default())?;
/// assert_eq!(tree.root().guess().to_string(), "RRGG");
///
/// let second = tree.root().after(Feedback { exact: 0, misplaced: 0 }).unwrap();
/// assert_eq!(second.guess().to_string(), "BBYO");
///
/// assert_eq!(tree.analysis().total(), 5801);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StrategyTree {
    nodes: Vec<StoredNode>,
    /// How many codes the board has.
    codes: u32,
}

/// A node in a flat list, where all that comes after it in the game follows it directly. That
/// keeps the tree of a million codes under 20 MB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct StoredNode {
    /// The reply that leads here. The root's means nothing.
    pub(super) reply: Feedback,
    pub(super) guess: Code,
    pub(super) can_win: bool,
    /// How many of the nodes that follow are below this one.
    pub(super) descendants: u32,
}

impl StrategyTree {
    /// Takes the root and all its descendants.
    pub(super) fn new(nodes: Vec<StoredNode>, codes: u32) -> Self {
        Self { nodes, codes }
    }

    /// The start of every game.
    pub fn root(&self) -> StrategyNode<'_> {
        StrategyNode(&self.nodes)
    }

    /// The guesses made against `secret`, until it is broken or the tries run out.
    pub(crate) fn game<'a>(&'a self, secret: Code) -> Vec<Code> {
        let next = |node: &StrategyNode<'a>| node.after(secret.score(&node.guess()));
        std::iter::successors(Some(self.root()), next).map(StrategyNode::guess).collect()
    }

    /// How many guesses its games take.
    pub fn analysis(&self) -> Analysis {
        let mut histogram = Vec::new();
        self.root().count_wins(0, &mut histogram);
        let lost = u64::from(self.codes) - histogram.iter().sum::<u64>();
        Analysis { opening: self.root().guess(), histogram, lost }
    }
}

/// One point of a game in a [`StrategyTree`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StrategyNode<'a>(&'a [StoredNode]);

impl StrategyNode<'_> {
    /// The code to play here.
    pub fn guess(self) -> Code {
        self.0[0].guess
    }

    /// Whether the guess fits every reply so far.
    pub fn can_win(self) -> bool {
        self.0[0].can_win
    }

    /// Each reply that the guess can get besides a win, lowest first, and where it leads. The
    /// last try has none.
    pub fn replies(self) -> impl Iterator<Item = (Feedback, Self)> {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || {
            let next = rest.first()?;
            let branch = rest.split_off(..=next.descendants as usize)?;
            Some((next.reply, Self(branch)))
        })
    }

    /// Where `reply` leads, unless it is a win or no code gives it.
    pub fn after(self, reply: Feedback) -> Option<Self> {
        self.replies().find(|&(listed, _)| listed == reply).map(|(_, node)| node)
    }

    fn count_wins(self, turn: usize, histogram: &mut Vec<u64>) {
        if histogram.len() == turn {
            histogram.push(0);
        }
        histogram[turn] += u64::from(self.can_win());
        self.replies().for_each(|(_, next)| next.count_wins(turn + 1, histogram));
    }
}

/// How a strategy fares against every code of a board.
///
/// ```
/// use parlor::games::mastermind::solver::{self, Options, Strategy};
/// use parlor::games::mastermind::{Repeats, Rules};
///
/// let rules = Rules::new(2, 2, Repeats::Allowed)?;
/// let analysis = solver::strategy_tree(rules, Strategy::Optimal, &Options::default())?.analysis();
/// assert_eq!(analysis.opening().to_string(), "RR");
/// assert_eq!(analysis.histogram(), [1, 2, 1]);
/// assert_eq!((analysis.codes(), analysis.total()), (4, 8));
/// assert_eq!((analysis.average(), analysis.worst()), (2.0, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Analysis {
    opening: Code,
    histogram: Vec<u64>,
    lost: u64,
}

impl Analysis {
    /// The first guess.
    pub fn opening(&self) -> Code {
        self.opening
    }

    /// How many codes are broken in one guess, in two, and so on up to the worst game.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// How many codes were played.
    pub fn codes(&self) -> u64 {
        self.histogram.iter().sum::<u64>() + self.lost
    }

    /// How many of them were not broken before the tries ran out.
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// The guesses of all games added up, lost ones included.
    pub fn total(&self) -> u64 {
        let won: u64 = (1..).zip(&self.histogram).map(|(guesses, games)| guesses * games).sum();
        won + self.lost * u64::from(self.worst())
    }

    /// The mean number of guesses in a game.
    pub fn average(&self) -> f64 {
        self.total() as f64 / self.codes() as f64
    }

    /// The number of guesses in the longest game.
    pub fn worst(&self) -> u32 {
        self.histogram.len() as u32
    }
}
