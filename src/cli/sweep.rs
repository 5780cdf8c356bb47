//! `sweep`: a bot's score over the values of its parameters.

use std::path::PathBuf;

use anyhow::Result;
use engine::ai::{Entrant, Roster};
use engine::files::{self, Content, all_written};

use super::args::{RunFlags, TwoBots, count};
use super::exit::{catch_ctrl_c, farewell, note, note_any, usage};
use super::outputs::Outputs;
use super::rule_flags::RuleFlags;
use super::{Program, progress};
use crate::lab::sweep::{Axis, Span, Sweep};

/// A grid of 101 by 101.
const MAX_POINTS: usize = 10_201;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// A parameter of the first bot, with NAME=LOW..HIGH[:STEPS] or a list, NAME=7,9,12; give a second for a heat map
    /// [default: its whole range, in 11 values]
    #[arg(long = "param", value_name = "NAME[=VALUES]", required = true, num_args = 1..)]
    params: Vec<Span>,
    /// Games to play at each point
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k")]
    games: u64,
    /// Save progress in this file, and go on from it if it exists, even with other values
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    bots: TwoBots,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let bots = self.bots.resolve(roster, self.rules.0)?;
        let axes = axes(&self.params, &bots[0])?;
        let sweep = Sweep { bots, axes, rules: self.rules.0, games: self.games };
        let path = self.checkpoint.as_deref();
        let outputs = self.outputs.files().into_iter().chain([(Content::Checkpoint, path)]);
        let reserved = files::check(sweep.bots.iter().flat_map(Entrant::files), outputs)?;
        catch_ctrl_c()?;
        let (mut checkpoint, saved) = sweep.open(path, self.run.seed)?;
        let reused = sweep.games_in(&saved);
        note_any(checkpoint.welcome(reused));

        let games = self.games * sweep.points().len() as u64 - reused;
        let delivered = match progress::play(&self.run, games, |monitor| sweep.run(&mut checkpoint, saved, monitor))? {
            Some(scores) if !scores.interrupted => self.outputs.deliver(&scores, &reserved),
            some_points => {
                note(farewell(&checkpoint));
                some_points.map_or(Ok(()), |scores| self.outputs.show(&scores, &reserved))
            }
        };
        all_written([delivered, checkpoint.failure()])
    }
}

fn axes<G: Program>(spans: &[Span], bot: &Entrant<G>) -> Result<Vec<Axis>> {
    let axis = |span: &Span| span.axis(bot).map_err(|cause| usage(format_args!("bot {}: {cause}", bot.name())));
    let axes = spans.iter().map(axis).collect::<Result<Vec<_>>>()?;
    match &axes[..] {
        [_, _, _, ..] => Err(usage("a sweep takes one or two parameters")),
        [x, y] if x.name == y.name => Err(usage(format_args!("--param names {} twice", x.name))),
        [x, y] if x.values.len() * y.values.len() > MAX_POINTS => Err(usage(format_args!(
            "a sweep has at most {MAX_POINTS} points, not {} by {}",
            x.values.len(),
            y.values.len()
        ))),
        _ => Ok(axes),
    }
}
