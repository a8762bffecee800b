//! Help that fits one screen, drawn from the grammar: the menus of commands, and a game's options.

use clap::{Arg, Command};

use crate::app::commands::play::{GameKind, game_names, plain_words};
use crate::text::{joined, layout, listed, style};

/// With the games, these are the commands that Parlor is for.
const TOOLS: [&str; 3] = ["pirate", "primes", "register"];
/// What brings players back.
const TOGETHER: [&str; 4] = ["join", "daily", "match", "scores"];
const EVERYDAY: [&str; 5] = ["resume", "review", "factor", "login", "quit"];
/// Options that few players need, which a game's help lists last.
const RARE_OPTIONS: &[&str] = &[
    "language",
    "strategy",
    "analyze",
    "format",
    "threads",
    "encoding",
    "separator",
    "columns",
    "header",
    "no-header",
];
/// An option's values are spelled out if they are no more than this.
const FEW_VALUES: usize = 4;

fn featured() -> [Vec<&'static str>; 2] {
    [game_names().chain(TOOLS).collect(), TOGETHER.into()]
}

/// The commands that the banner leads with.
pub(crate) fn featured_commands(grammar: &Command) -> String {
    menu(grammar, &featured())
}

/// What `help` says at the prompt.
pub(crate) fn main_commands(grammar: &Command) -> String {
    let [main, together] = featured();
    format!(
        "{}\nFor options, type help and a command.\nFor more commands, type {}.",
        menu(grammar, &[main, together, EVERYDAY.into()]),
        style::accent("help all")
    )
}

/// What `help all` says.
pub(super) fn all_commands(grammar: &Command) -> String {
    let [main, together] = featured();
    let is_other =
        |name: &&str| *name != "help" && !main.contains(name) && !together.contains(name);
    let others = grammar.get_subcommands().map(Command::get_name).filter(is_other).collect();
    format!("{}\nFor options, type help and a command.\n", menu(grammar, &[main, together, others]))
}

/// Each command with its purpose, and a blank line between groups.
fn menu(grammar: &Command, groups: &[Vec<&str>]) -> String {
    let entry = |name: &&str| {
        let about = grammar.find_subcommand(name).and_then(Command::get_about);
        (style::accent(name).to_string(), about.map(ToString::to_string).unwrap_or_default())
    };
    let glossary = layout::glossary(&groups.iter().flatten().map(entry).collect::<Vec<_>>());
    let mut lines = glossary.lines();
    joined(groups.iter().map(|group| joined(lines.by_ref().take(group.len()), "\n")), "\n\n")
}

/// A game's options, one to a line and the common ones first. `None` if `command` is no game.
pub(super) fn of_game(command: &Command) -> Option<String> {
    let &GameKind { name, drawing_options, .. } = GameKind::named(command.get_name()).ok()?;
    let is_own = |arg: &&Arg| !arg.is_global_set() && !arg.is_hide_set() && arg.get_id() != "help";
    let mut options: Vec<_> = command.get_arguments().filter(is_own).collect();
    options.sort_by_key(|arg| arg.get_long().is_some_and(|long| RARE_OPTIONS.contains(&long)));

    let terms: Vec<_> = options.iter().map(|arg| arg.to_string().replace(['<', '>'], "")).collect();
    let room = layout::USUAL_SCREEN - 4 - terms.iter().map(String::len).max().unwrap_or(0);
    let entry =
        |(term, arg): (&String, &&Arg)| (style::accent(term).to_string(), meaning(arg, room));
    let entries: Vec<_> = terms.iter().zip(&options).map(entry).collect();
    let operands: String = command.get_positionals().map(|arg| format!(" {arg}")).collect();
    let values = plain_words::values_of(command, drawing_options);
    let words = joined(values.iter().filter_map(|values| values.first()), " ");
    let example = (!words.is_empty()).then(|| format!(" Plain words work too: {name} {words}."));
    Some(format!(
        "{}.{}\nUsage: {name} [OPTIONS]{operands}\n{}\nFor every detail, run parlor {name} --help.\n",
        command.get_about()?,
        example.unwrap_or_default(),
        layout::glossary(&entries)
    ))
}

/// As much as fits in `room` of an option's help, its values and its default, in whole clauses.
fn meaning(arg: &Arg, room: usize) -> String {
    let mut text = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let values = arg.get_possible_values();
    if arg.get_action().takes_values() {
        if (1..=FEW_VALUES).contains(&values.len()) {
            text += &format!(": {}", listed(values.iter().map(|value| value.get_name()), "or"));
        } else if let Some(default) = arg.get_default_values().first() {
            text += &format!(" [default: {}]", default.display());
        }
    }
    while text.len() > room
        && let Some(cut) = text.find(" [").or_else(|| text.rfind([';', ':']))
    {
        text.truncate(cut);
    }
    text
}
