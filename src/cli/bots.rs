//! `bots`: the list of bots, and what one of them is.

use anyhow::Result;
use engine::ai::{Entrant, HasBots, Param, Roster};
use engine::support::text::printable;
use serde_json::{Value, json};

use super::args::{LangFlag, bot};
use super::exit::{print, print_json};
use super::{Program, check};
use crate::lab::aligned;
use crate::lang::{Lang, tr};

const FORMAT: u8 = 1;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args<G: Program> {
    #[command(subcommand)]
    command: Option<Command<G>>,
    /// Show only this bot or bot file, with all its tips and parameters
    bot: Option<String>,
    #[command(flatten)]
    lang: LangFlag,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command<G: Program> {
    /// Try a bot out: whether it starts, answers legally and in time, and can be reproduced
    Check(check::Args<G>),
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        if let Some(Command::Check(check)) = self.command {
            return check.run(roster);
        }
        let specs: Vec<&str> = self.bot.as_deref().map_or_else(|| roster.names().collect(), |spec| vec![spec]);
        let bots = specs.iter().map(|spec| bot(roster, spec)).collect::<Result<Vec<_>>>()?;
        let lang = self.lang.get();
        if self.json {
            let bots: Vec<Value> = bots.iter().map(|bot| to_json(bot, lang)).collect();
            return print_json(&json!({"format": FORMAT, "game": G::NAME, "bots": bots}));
        }
        // In the whole list a parameter is explained once, under the bot that declares it.
        let describe = |bot| match base(bot) {
            _ if self.bot.is_none() && !Entrant::tips(bot).is_empty() => heading(bot),
            Some(base) if self.bot.is_none() => format!("{}\n  {}", heading(bot), as_changes_to(base, bot)),
            _ => heading(bot) + &tip_list(bot, lang) + &parameter_table(bot),
        };
        print(bots.iter().map(describe).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The kind of bot that this one configures, unless it is that kind itself.
fn base<G: HasBots>(bot: &Entrant<G>) -> Option<&str> {
    Some(bot.kind().name()).filter(|&kind| kind != bot.name() && bot.has_base())
}

fn heading<G: HasBots>(bot: &Entrant<G>) -> String {
    printable(&format!("{}: {}", bot.name(), bot.about()))
}

fn as_changes_to<G: HasBots>(base: &str, bot: &Entrant<G>) -> String {
    let changed = bot.params().iter().filter(|(param, value)| *value != param.default);
    let settings: Vec<String> = changed.map(|(param, value)| format!("{}={value}", param.name)).collect();
    printable(format!("= {base}:{}", settings.join(",")).trim_end_matches(':'))
}

/// A line a tip, each after a line break, and then what the bot does otherwise.
fn tip_list<G: HasBots>(bot: &Entrant<G>, lang: Lang) -> String {
    if bot.tips().is_empty() && bot.has_base() {
        return String::new();
    }
    let width = bot.tips().len().to_string().len();
    let line = |(number, tip)| format!("\n  {number:width$}. {}", bot.says(tip)[lang as usize]);
    let base = printable(bot.kind().name());
    let otherwise = match bot.has_base() {
        true if bot.is_external() => tr!(lang, "Otherwise: ask the program.", "Altrimenti: chiedi al programma."),
        true => tr!(lang, "Otherwise: play as {base} does.", "Altrimenti: gioca come {base}."),
        false => tr!(lang, "Otherwise: {}", "Altrimenti: {}", G::PLAIN[lang as usize]),
    };
    (1..).zip(bot.tips()).map(line).collect::<String>() + "\n  " + &otherwise
}

/// A line a parameter, each after a line break.
fn parameter_table<G: HasBots>(bot: &Entrant<G>) -> String {
    let cells = |(param, value): (&Param, f64)| {
        let whole = if param.integer { ", whole" } else { "" };
        let range = format!("{} to {}{whole}", param.range.start(), param.range.end());
        vec![param.name.to_string(), value.to_string(), range, param.about.to_string()]
    };
    let mut rows: Vec<Vec<String>> = bot.params().iter().map(cells).collect();
    if !rows.is_empty() {
        rows.insert(0, ["parameter", "value", "range", "meaning"].map(String::from).into());
    }
    aligned(&rows, &[0, 2, 3]).lines().map(|line| format!("\n  {line}")).collect()
}

fn to_json<G: HasBots>(bot: &Entrant<G>, lang: Lang) -> Value {
    let param = |(param, value): (&Param, f64)| {
        let [value, min, max] = [value, *param.range.start(), *param.range.end()].map(|number| param.json(number));
        json!({"name": param.name, "value": value, "min": min, "max": max, "integer": param.integer, "about": param.about})
    };
    let params: Vec<Value> = bot.params().iter().map(param).collect();
    let tip = |tip| json!({"tip": ToString::to_string(tip), "says": bot.says(tip)[lang as usize]});
    let tips: Vec<Value> = bot.tips().iter().map(tip).collect();
    json!({"name": bot.name(), "about": bot.about(), "base": base(bot), "tips": tips, "params": params})
}
