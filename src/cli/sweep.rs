//! `sweep`: a bot's score over the values of its parameters.

use anyhow::Result;
use engine::ai::{Entrant, Roster};
use engine::files;

use super::args::{RunFlags, TwoBots, count};
use super::exit::{note, usage};
use super::outputs::Outputs;
use super::{Program, progress};
use crate::lab::sweep::{Axis, Span, Sweep};

/// A grid of 101 by 101.
const MAX_POINTS: usize = 10_201;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// A parameter of the first bot; give a second for a heat map [default: its whole range, in 11 values]
    #[arg(long = "param", value_name = "NAME[=LOW..HIGH][:STEPS]", required = true, num_args = 1..)]
    params: Vec<Span>,
    /// Games to play at each point
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k", allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    bots: TwoBots,
    #[command(flatten)]
    rules: G::RuleFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let bots = self.bots.resolve(roster)?;
        let axes = axes(&self.params, &bots[0])?;
        let sweep = Sweep { bots, axes, rules: self.rules.into(), games: self.games, seed: self.run.seed_or_fresh() };
        let _reserved = files::check(sweep.bots.iter().flat_map(Entrant::files), &[&self.outputs.paths()])?;
        match progress::play(&self.run, self.games * sweep.points().len() as u64, |monitor| sweep.run(monitor))? {
            Some(scores) => self.outputs.deliver(&scores)?,
            None => note("Interrupted; nothing was written."),
        }
        Ok(())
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
