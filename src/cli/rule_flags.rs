//! A flag for each rule that a game declares.

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command};
use engine::game::{Game, Numbers, Rule};
use serde_json::{Value, json};

/// Their group is named `rules`.
pub(super) struct RuleFlags<G: Game>(pub G::Rules);

impl<G: Game> clap::Args for RuleFlags<G> {
    fn augment_args(command: Command) -> Command {
        let group = ArgGroup::new("rules").multiple(true).args(G::RULES.iter().map(|rule| rule.name));
        command.args(G::RULES.iter().map(flag)).group(group)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<G: Game> clap::FromArgMatches for RuleFlags<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |rule: &Rule| match rule.numbers {
            Some(_) => json!(matches.get_one::<u16>(rule.name)),
            None => json!(matches.get_flag(rule.name)),
        };
        let rules: Value = G::RULES.iter().map(|rule| (rule.name, value(rule))).collect();
        Ok(RuleFlags(serde_json::from_value(rules).expect("each flag takes only what its rule allows")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(&Rule { name, about, ref numbers }: &'static Rule) -> Arg {
    let flag = Arg::new(name).long(name.replace('_', "-"));
    let Some(Numbers { range, usual }) = numbers else { return flag.help(about).action(ArgAction::SetTrue) };
    let parse = move |text: &str| {
        let number = text.trim().parse::<u16>().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("a {name} is a whole number from {} to {}", range.start(), range.end()))
    };
    let flag = flag.help(format!("{about} ({usual} if bare)")).value_name("N").value_parser(parse);
    flag.num_args(0..=1).default_missing_value(usual.to_string())
}
