//! Flags and values that several commands share.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use engine::ai::{Entrant, HasBots, Roster};
use engine::cards::fresh_seed;
use engine::sim::{MAX_GAMES, MAX_THREADS};
use engine::support::text::{grouped, warn};
use engine::support::threads;

use super::exit::usage;
use crate::lang::Lang;
use crate::terminal::Console;

#[derive(clap::Args)]
pub(super) struct TwoBots {
    /// The two bots: NAME or FILE.toml, with any :key=value,key=value, or exec:COMMAND. Scores are the first one's
    #[arg(long, num_args = 2, value_names = ["A", "B"], default_values = ["heuristic", "novice"], action = clap::ArgAction::Set)]
    bots: Vec<String>,
}

impl TwoBots {
    pub fn resolve<G: HasBots>(&self, roster: &Roster<G>, rules: G::Rules) -> Result<[Entrant<G>; 2]> {
        Ok([bot_for(rules, roster, &self.bots[0])?, bot_for(rules, roster, &self.bots[1])?])
    }
}

/// A bot that is to be measured under these rules.
pub(super) fn bot_for<G: HasBots>(rules: G::Rules, roster: &Roster<G>, spec: &str) -> Result<Entrant<G>> {
    let bot = roster.resolve(spec).map_err(usage)?;
    warn_once(bot.warnings_under(rules));
    Ok(bot)
}

pub(super) fn bot<G: HasBots>(roster: &Roster<G>, spec: &str) -> Result<Entrant<G>> {
    let bot = roster.resolve(spec).map_err(usage)?;
    warn_once(bot.warnings.clone());
    Ok(bot)
}

/// Several bots of a command may come from one file.
fn warn_once(warnings: Vec<String>) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    warnings.into_iter().filter(|warning| threads::lock(&TOLD).insert(warning.clone())).for_each(warn);
}

pub(super) const MAX_OPPONENTS: usize = 64;

/// The flags of every command that simulates.
#[derive(clap::Args)]
pub(super) struct RunFlags {
    /// The seed that reproduces the run [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Threads to play on [default: one a core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
    #[command(flatten)]
    _move_timeout: MoveTimeout,
}

impl RunFlags {
    pub fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        // Each thread may hold pipes to four external bots.
        let _ = rlimit::increase_nofile_limit(16 * MAX_THREADS as u64);
        threads::pool(self.threads.unwrap_or_else(threads::cores)).context("cannot start the threads")
    }
}

/// The flag of every command that may run an external bot. It reaches the bots through the roster.
#[derive(clap::Args)]
pub(super) struct MoveTimeout {
    /// The time that an external bot has for a move: 2.5, 500ms or 1m [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = move_timeout)]
    move_timeout: Option<Duration>,
}

impl MoveTimeout {
    /// The time given to whichever subcommand was chosen.
    pub fn given(matches: &clap::ArgMatches) -> Option<Duration> {
        match matches.subcommand() {
            Some((_, inner)) => MoveTimeout::given(inner),
            None => matches.try_get_one("move_timeout").ok().flatten().copied(),
        }
    }
}

fn move_timeout(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    let allowed = Duration::from_millis(1)..=Duration::from_hours(24);
    time.filter(|time| allowed.contains(time))
        .ok_or_else(|| "expected 0.001 to 86400 seconds, such as 2.5 or 500ms".into())
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct LangFlag {
    /// The language [default: that of the locale]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
}

impl LangFlag {
    pub fn get(self) -> Lang {
        self.lang.unwrap_or_else(Lang::from_locale)
    }
}

/// The flags of every command that shows a game to a person.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct ScreenFlags {
    #[command(flatten)]
    lang: LangFlag,
    /// Sentences in place of drawn cards, for screen readers
    #[arg(long)]
    plain: bool,
}

impl ScreenFlags {
    pub fn lang(self) -> Lang {
        self.lang.get()
    }

    pub fn open(self) -> Result<Console> {
        Console::open(self.lang(), self.plain)
    }
}

/// Reads the name of a plot, which must not promise another format.
pub(super) fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => Err("plots are drawn as SVG, so name a .svg file"),
        _ => Ok(path),
    })
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    text.trim().replace('_', "").parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

fn threads(text: &str) -> Result<usize, String> {
    let threads = text.trim().parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MAX_THREADS}"))
}

/// A count as people write it: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M`, `2.5k`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let count = parse_count(&text.trim().to_ascii_lowercase()).filter(|count| (1..=MAX_GAMES).contains(count));
    count.ok_or_else(|| {
        format!("expected a whole number from 1 to {}, such as 1_000_000, 1e6 or 1M", grouped(MAX_GAMES))
    })
}

fn parse_count(text: &str) -> Option<u64> {
    // A comma must be a thousands separator: "1,5k" is refused, not read as 15k.
    if text.split(',').skip(1).any(|group| group.len() != 3 || !group.bytes().all(|byte| byte.is_ascii_digit())) {
        return None;
    }
    let text = text.replace(['_', ','], "");
    let suffixed = [('k', 3), ('m', 6), ('g', 9)]
        .into_iter()
        .find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?, power)));
    let (mantissa, power): (&str, u32) = match (suffixed, text.split_once('e')) {
        (Some(scaled), _) => scaled,
        (None, Some((mantissa, power))) => (mantissa, power.parse().ok()?),
        (None, None) => (&text, 0),
    };
    // "1.000" has more decimals than its power, so it is refused too: it is a thousand in Italy.
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let scale = 10u64.checked_pow(power.checked_sub(decimals.len().try_into().ok()?)?)?;
    format!("{whole}{decimals}").parse::<u64>().ok()?.checked_mul(scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_people_write_them() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "1M", "1m", "1000k", "0.001G", " 1.0e6 "] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("2.5k"), Ok(2500));
    }

    #[test]
    fn doubtful_counts_are_refused() {
        for text in
            ["", "0", "-5", "1.5", "1.000", "1,5k", "1,50k", "1e-1", "1e13", "1e99", "k", "nan", "1.2345k", "ten"]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
