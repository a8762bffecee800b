//! What `--analyze` prints: a strategy's games summed up, as a tree, or one by one.

use std::io::{self, Write};

use anyhow::Result;

use super::coach::explain;
use super::settings::{MastermindSettings, Setup};
use super::solver::{Options, Plan, StrategyNode, StrategyTree};
use crate::monitor::Monitor;
use crate::text::{BadArguments, counted, grouped, layout};

/// A strategy, played against every code of a board.
pub(crate) struct StrategyReport {
    setup: Setup,
    tree: StrategyTree,
}

impl StrategyReport {
    /// Plays every game, opening with `first` if that is given.
    pub(crate) fn new(
        settings: &MastermindSettings,
        first: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let setup = Setup::of(settings)?;
        let Setup { rules, strategy, tries, .. } = setup;
        let opening = first.map(|text| setup.style.read(rules, text)).transpose();
        let opening = opening
            .map_err(|flaw| BadArguments(format!("that first guess will not do. {flaw}")))?;
        let plan = Plan { rules, strategy, tries, opening };
        let tree = plan.tree(&Options::default().monitor(monitor));
        Ok(Self { tree: tree.map_err(explain)?, setup })
    }

    /// Whether the tries are limited, so that a game can be lost.
    pub(crate) fn is_limited(&self) -> bool {
        self.setup.tries.is_some()
    }

    /// The totals and a chart, for people.
    pub(crate) fn summary(&self) -> String {
        let analysis = self.tree.analysis();
        let histogram: Vec<_> = (1..).zip(analysis.histogram().iter().copied()).collect();
        let ending = self.setup.tries.map(|tries| match (analysis.lost(), counted(tries.get(), "try")) {
            (0, tries) => format!("\nEvery code is broken within {tries}."),
            (lost, tries) => format!(
                "\nWithin {tries}, it wins {} and loses {}. The total counts the lost games' guesses too.",
                counted(analysis.codes() - lost, "game"),
                grouped(lost),
            ),
        });
        format!(
            "total {}, average {:.3}, worst {}\n{}\nGuesses taken over all {}, opening with {}.{}",
            analysis.total(),
            analysis.average(),
            analysis.worst(),
            layout::bars(&histogram),
            counted(analysis.codes(), "code"),
            self.setup.style.show(analysis.opening()),
            ending.unwrap_or_default(),
        )
    }

    /// Every code, lowest first, with the guesses made against it.
    pub(crate) fn games(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.setup.rules.codes().map(|code| {
            let guesses = self.tree.game(code).into_iter();
            (
                self.setup.style.show(code),
                guesses.map(|guess| self.setup.style.show(guess)).collect(),
            )
        })
    }

    /// The totals and the tree, a node to a line. Nothing in them needs escaping.
    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let analysis = self.tree.analysis();
        writeln!(out, "{{\n  \"total\": {},", analysis.total())?;
        writeln!(out, "  \"average\": {:.3},", analysis.average())?;
        writeln!(out, "  \"worst\": {},", analysis.worst())?;
        if self.is_limited() {
            writeln!(out, "  \"lost\": {},", analysis.lost())?;
        }
        write!(out, "  \"histogram\": {:?},\n  \"tree\": ", analysis.histogram())?;
        self.write_node(self.tree.root(), 4, out)?;
        writeln!(out, "\n}}")
    }

    fn write_node(&self, node: StrategyNode, indent: usize, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"guess": "{}", "replies": {{"#, self.setup.style.show(node.guess()))?;
        let mut comma = "";
        for (reply, next) in node.replies() {
            write!(out, "{comma}\n{:indent$}\"{} {}\": ", "", reply.exact, reply.misplaced)?;
            self.write_node(next, indent + 2, out)?;
            comma = ",";
        }
        write!(out, "}}}}")
    }
}
