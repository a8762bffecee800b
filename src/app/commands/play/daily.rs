//! `daily GAME`: plays the standard game of today or of an earlier day.

use std::str::FromStr;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};

use super::alone;
use super::choices::{self, Choice};
use super::hosts::Hosted;
use crate::app::session::Session;
use crate::games::Day;
use crate::text::BadArguments;

const DAY: &str = "day";

#[derive(Debug, Clone, Copy)]
enum NamedDay {
    Today,
    Yesterday,
    Tomorrow,
    Date(Day),
}

impl FromStr for NamedDay {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.to_lowercase().as_str() {
            "today" => Self::Today,
            "yesterday" => Self::Yesterday,
            "tomorrow" => Self::Tomorrow,
            date => Self::Date(Day::of(
                date.parse().map_err(|_| "type yesterday, or a date such as 2026-03-05")?,
            )),
        })
    }
}

/// The options that would change the secret are known but hidden, so that they get a clear refusal.
pub(super) fn command<G: Hosted>() -> Command {
    Command::new(G::NAME).about(G::ABOUT).defer(|command| {
        let own = choices::grammar::<G>();
        let options = own.get_arguments().filter(|arg| !arg.is_positional());
        let options =
            options.map(|arg| arg.clone().hide(!G::leaves_secret_alone(&Choice::of(arg))));
        let day = Arg::new(DAY)
            .value_name("DAY")
            .value_parser(value_parser!(NamedDay))
            .help("An earlier day, which is not ranked: yesterday, or a date such as 2026-03-05");
        command.arg(day).args(options)
    })
}

pub(super) fn run<G: Hosted>(session: &mut Session, matches: &ArgMatches) -> Result<()> {
    let today = session.clock.today();
    let day = match matches.get_one(DAY).unwrap_or(&NamedDay::Today) {
        NamedDay::Today => today,
        NamedDay::Yesterday => today.previous(),
        NamedDay::Tomorrow => today.next(),
        NamedDay::Date(day) => *day,
    };
    if day > today {
        return Err(BadArguments(format!("{day} is still to come; today is {today}")).into());
    }
    let typed = choices::typed::<G>(matches);
    if let Some(option) = typed.iter().find(|choice| !G::leaves_secret_alone(choice)) {
        let why = format!("the daily {} is the same for everyone", G::SECRET);
        return Err(BadArguments(format!("{why}, so leave out {option}")).into());
    }
    alone::play_daily::<G>(session, &typed, day)
}
