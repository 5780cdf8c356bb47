//! `bots check`: a few games that show whether a bot keeps to the protocol.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use engine::ai::{Entrant, Random, Roster};
use engine::files::HIDDEN_PREFIX;
use engine::game::{Bot, BySeat, Clock, Forfeit, LiveGame, Next, Seat, View};
use engine::support::text::{grouped, printable};
use engine::support::threads::stop_requested;

use super::Program;
use super::args::{MoveTimeout, bot, bot_for, count, seed};
use super::exit::{catch_ctrl_c, note, print};
use super::rule_flags::RuleFlags;
use crate::lab::tournament::Field;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// The bot: exec:COMMAND, a bot file, or a name
    bot: String,
    /// Games to play, against `random` and `novice` in turn
    #[arg(long, value_name = "N", value_parser = count, default_value = "20")]
    games: u64,
    #[command(flatten)]
    rules: RuleFlags<G>,
    /// The seed of the first game
    #[arg(long, value_name = "N", value_parser = seed, default_value = "1")]
    seed: u64,
    /// Do not confine an external bot as a tournament would
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    _move_timeout: MoveTimeout,
}

/// What a bot did when it had a choice.
#[derive(Default)]
struct Answers {
    count: u64,
    time: Duration,
    slowest: Duration,
    /// How many came out otherwise when the question was repeated.
    fickle: u64,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let mut field = Field::new(vec![bot_for(self.rules.0, roster, &self.bot)?], Vec::new(), false);
        // A tournament hides its files in the working folder, which changes how the others there are granted.
        if !self.trust
            && let Some(warning) = field.confine(&[HIDDEN_PREFIX.into()])?
        {
            note(warning);
        }
        catch_ctrl_c()?;
        // Ctrl-C cuts a program off, which is no fault of its own.
        self.check(&field.bots[0], &bot(roster, "novice")?)
            .or_else(|error| if stop_requested() { Ok(()) } else { Err(error) })
    }

    fn check(&self, entrant: &Entrant<G>, novice: &Entrant<G>) -> Result<()> {
        let name = printable(entrant.name());
        let rules = self.rules.0;
        let clock = Clock::start();
        let started = Instant::now();
        let first = entrant.seated(rules, Seat::Zero)?;
        print(format_args!("Start-up     {:.1?}", clock.since(started)))?;
        let mut bots = BySeat([first, entrant.seated(rules, Seat::One)?]);

        let mut novice = novice.bot()?;
        let mut answers = Answers::default();
        for game in 0..self.games {
            if stop_requested() {
                return Ok(());
            }
            let seat = Seat::Zero.other_if(game % 2 == 1);
            let mut live = LiveGame::new(&rules, BySeat::default(), Some(self.seed.wrapping_add(game)));
            // `random` reaches odd positions, but calls Cactus too soon for a round to get far.
            let opponent: &mut dyn Bot<G> = if game % 4 < 2 { &mut Random } else { &mut novice };
            if let Err(why) = play(&mut live, seat, &mut bots[seat], opponent, &mut answers) {
                let number = game + 1;
                let view = serde_json::json!(live.record.describe(seat));
                return Err(anyhow!("{name} forfeits game {number} ({why}) on the view {view}"));
            }
        }

        let count = grouped(answers.count);
        let mean = answers.time.div_f64(answers.count.max(1) as f64);
        print(format_args!("Answers      {count} in {} games, all legal", grouped(self.games)))?;
        print(format_args!("Answer time  {mean:.1?} on average, {:.1?} at most", answers.slowest))?;
        print(format_args!("Asked again  {} answers changed", grouped(answers.fickle)))?;
        if answers.fickle > 0 {
            note("warning: no seed will reproduce this bot's games; draw its random numbers from each message's seed");
        }
        print(format_args!("{name} can play {}", G::NAME))
    }
}

/// Plays a game between the bot in `seat` and an opponent, up to the first forfeit.
fn play<G: Program>(
    live: &mut LiveGame<G>,
    seat: Seat,
    bot: &mut dyn Bot<G>,
    opponent: &mut dyn Bot<G>,
    answers: &mut Answers,
) -> Result<(), Forfeit> {
    loop {
        let mv = match live.record.next() {
            Next::Over(_) => return Ok(()),
            Next::Deal => {
                live.deal();
                continue;
            }
            Next::Move(mover) if mover == seat && live.record.game().view(seat).legal().as_ref().len() > 1 => {
                answers.ask(live, bot)?
            }
            Next::Move(_) => live.consult(opponent)?,
        };
        live.play(mv).map_err(|_| Forfeit::illegal_move())?;
    }
}

impl Answers {
    fn ask<G: Program>(&mut self, live: &LiveGame<G>, bot: &mut dyn Bot<G>) -> Result<G::Move, Forfeit> {
        let clock = Clock::start();
        let started = Instant::now();
        let mv = live.consult(bot)?;
        let time = clock.since(started);
        self.count += 1;
        self.time += time;
        self.slowest = self.slowest.max(time);
        self.fickle += u64::from(live.consult(bot)? != mv);
        Ok(mv)
    }
}
