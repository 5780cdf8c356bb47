//! `coach`: finding the tips that lift a bot, and pricing sayings.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use engine::ai::{Entrant, Roster};
use engine::coach::{Aim, Coach, Progress};
use engine::files::{self, Content, all_written};
use engine::sim::rules_in_words;
use engine::support::text::{grouped, printable_json, warn};
use engine::support::threads::STOP;
use serde_json::json;

use super::Program;
use super::args::{LangFlag, MAX_OPPONENTS, RunFlags, bot_for, count};
use super::bot_file::BotFile;
use super::exit::{catch_ctrl_c, show_text, usage};
use super::rule_flags::RuleFlags;
use crate::bar::Bar;
use crate::lab::lesson_in_words;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// The bot to put tips on top of [default: none, so that the tips are the whole strategy]
    bot: Option<String>,
    /// The opponent, or a pool of them that count equally
    #[arg(long, value_name = "BOT", num_args = 1..=MAX_OPPONENTS, default_value = "heuristic")]
    against: Vec<String>,
    /// The most tips to find; 0 prices those that the bot has
    #[arg(long, value_name = "N", default_value_t = 7, conflicts_with = "sayings")]
    tips: u8,
    /// Price these tips on top of the bot, each in quotes, and find none. The command `tips` lists their words
    #[arg(long = "try", value_name = "TIP", num_args = 1..)]
    sayings: Vec<String>,
    /// Games behind each figure; the search grows with it [default: by how quick the bots are]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// The chance that the tips, and `novice` or `heuristic` beneath them, still remember a card a turn later
    #[arg(long, value_name = "X", hide = G::MEMORY.is_none())]
    memory: Option<f64>,
    /// The bot file to write [default: coached.toml or a free name like it, if tips were found]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    lang: LangFlag,
    /// Print the lesson as JSON
    #[arg(long)]
    json: bool,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let pupil =
            self.bot.as_ref().map_or_else(|| Ok(Entrant::plain()), |spec| bot_for(self.rules.0, roster, spec))?;
        let lang = self.lang.get();
        let coach = Coach {
            bot: self.memory.into_iter().try_fold(pupil, Entrant::with_memory).map_err(usage)?,
            opponents: self.against.iter().map(|spec| bot_for(self.rules.0, roster, spec)).collect::<Result<_>>()?,
            rules: self.rules.0,
            games: self.games,
            seed: self.run.seed_or_fresh(),
            lang: lang as usize,
        };
        let is_bot_last = self.bot.is_none() && self.sayings.last().is_some_and(|last| roster.resolve(last).is_ok());
        let aim = if self.sayings.is_empty() { Aim::Find(self.tips.into()) } else { Aim::Try(self.sayings) };
        let warnings = coach.warnings(&aim).map_err(|why| match &aim {
            Aim::Try(_) if is_bot_last => usage("name the bot before --try, since all that follows it is read as tips"),
            Aim::Try(words) if words.len() > 1 && !words.iter().any(|word| word.contains(' ')) => {
                usage(format!("{why}. A tip of several words needs quotes around it"))
            }
            Aim::Try(_) => usage(format!("{why}. `{} tips` lists the words of tips, with an example", G::NAME)),
            Aim::Find(_) => usage(why),
        })?;
        warnings.iter().for_each(warn);
        let is_search = matches!(aim, Aim::Find(1..));
        let out = BotFile::or_free(self.out.as_deref(), "coached.toml")?;
        let is_written = self.out.is_some() || is_search;
        let read = coach.opponents.iter().chain([&coach.bot]).flat_map(Entrant::files);
        let reserved = files::check(read, [(Content::BotFile, self.out.as_deref())])?;

        catch_ctrl_c()?;
        let bar = if is_search { Bar::new(u64::from(self.tips), "tips") } else { Bar::new(None, "games") };
        let games = AtomicU64::new(0);
        let played = &|more| {
            let games = games.fetch_add(more, Relaxed) + more;
            if !is_search {
                bar.inc(more)
            } else if !bar.is_hidden() {
                bar.set_message(format!("{} games", grouped(games)))
            }
        };
        let proved = &|tips| bar.set_position(tips as u64);
        let (lesson, taught) =
            coach.teach(&aim, Progress { pool: Some(&self.run.pool()?), stop: &STOP, played, proved })?;
        drop(bar);

        let text =
            if self.json { printable_json(serde_json::to_string(&lesson)?) } else { lesson_in_words(&lesson, lang) };
        let shown = show_text(&text, &reserved);
        let about = format!(
            "Tips over {}, coached against {}{}",
            lesson.bot,
            lesson.against.join(", "),
            rules_in_words(&json!(lesson.rules))
        );
        all_written([shown, if is_written && !lesson.tips.is_empty() { out.write(&taught, &about) } else { Ok(()) }])
    }
}
