//! `play`: a game in the terminal, here or on a server.

use std::path::PathBuf;

use anyhow::Result;
use engine::ai::Roster;

use super::Program;
use super::args::{MoveTimeout, ScreenFlags, bot, seed};
use super::exit::usage;
use super::rule_flags::RuleFlags;
use crate::players::{MAX_NAME_CHARS, clean_name, level};
use crate::terminal::online::{self, Address, Visit};
use crate::terminal::{self, Plan};

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// Play against a bot: easy, medium (if bare), hard, or any bot that `sim` takes
    #[arg(long, value_name = "BOT", num_args = 0..=1, default_missing_value = "medium")]
    vs_bot: Option<String>,
    /// The players' names
    #[arg(long, visible_alias = "name", value_name = "NAME", num_args = 1..=2, value_parser = name, action = clap::ArgAction::Set)]
    names: Vec<String>,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    flags: G::PlayFlags,
    /// The seed that reproduces the deals and the bot [default: a fresh one, printed after the game]
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    /// Go on with a saved game: this file, or the latest unfinished one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["names", "rules", "play", "seed"])]
    resume: Option<Option<PathBuf>>,
    /// Play on a server: its address, or an invite link
    #[arg(long, value_name = "URL", conflicts_with_all = ["seed", "resume"])]
    online: Option<String>,
    #[command(flatten)]
    _move_timeout: MoveTimeout,
    #[command(flatten)]
    screen: ScreenFlags,
}

fn name(text: &str) -> Result<String, String> {
    clean_name(text).ok_or_else(|| format!("a name is 1 to {MAX_NAME_CHARS} printable characters"))
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        if let Some(url) = &self.online {
            return online::play::<G>(self.visit(url)?, || self.screen.open());
        }
        let bot = self.vs_bot.map(|spec| bot(roster, &spec)).transpose()?;
        match self.resume {
            Some(Some(path)) if path.as_os_str() == "-" => Err(usage("--resume needs a file that it can save to")),
            Some(path) => terminal::resume(path, bot, roster, || self.screen.open()),
            None => {
                let rules = self.rules.0;
                let rules_open = G::leaves_open(&self.flags, &rules);
                let practice = G::is_practice(&self.flags);
                let plan = Plan { rules, rules_open, names: self.names, bot, practice, seed: self.seed };
                terminal::play(plan, self.screen.open()?)
            }
        }
    }

    fn visit(&self, url: &str) -> Result<Visit<G>> {
        if self.names.len() > 1 {
            return Err(usage("--online takes one name"));
        }
        if G::is_practice(&self.flags) {
            return Err(usage("--practice is not available with --online"));
        }
        let known = |bot| level(bot).ok_or_else(|| usage("with --online, --vs-bot is easy, medium or hard"));
        let rules = self.rules.0;
        Ok(Visit {
            address: Address::parse(url).map_err(usage)?,
            name: self.names.first().cloned(),
            bot: self.vs_bot.as_deref().map(known).transpose()?,
            rules_open: G::leaves_open(&self.flags, &rules),
            rules,
            lang: self.screen.lang(),
        })
    }
}
