use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine::ai::{Entrant, Roster};
use engine::files::{self, Content, Reserved, all_written};
use engine::game::{Record, Seat};
use engine::sim::{MAX_GAMES, Sim};
use engine::support::text::{printable_json, unknown};

use super::Program;
use super::args::{MoveTimeout, ScreenFlags, TwoBots, seed, svg_path};
use super::exit::{print, show_text, usage};
use super::outputs::write_if_named;
use super::rule_flags::RuleFlags;
use crate::bar::analyse;
use crate::lab::{analysis_in_words, analysis_plot};
use crate::players::names;
use crate::scene::{Sight, transcript};
use crate::terminal::saves::lone_person;
use crate::terminal::{Console, step_through};

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// A file of records, or - for standard input
    #[arg(required_unless_present = "seed", conflicts_with_all = ["seed", "bots", "rules"])]
    file: Option<PathBuf>,
    /// Only the game with this index, as in its run's CSV, or else at this place, counted from 0
    #[arg(long, value_name = "I", value_parser = clap::value_parser!(u64).range(..MAX_GAMES))]
    index: Option<u64>,
    /// Print each record complete, as a line of JSON
    #[arg(long)]
    json: bool,
    /// Step through each game on the drawn table
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// Add the win chance after each move, the costliest moves, and the game's luck and cost
    #[arg(long, conflicts_with = "step")]
    analyze: bool,
    /// Show the chance from this player's side [default: the person against a bot, or else the first player]
    #[arg(long, value_name = "NAME", requires = "analyze")]
    player: Option<String>,
    /// Draw the win chances of one game in this SVG file
    #[arg(long, value_name = "FILE", requires = "analyze", value_parser = svg_path())]
    plot: Option<PathBuf>,
    /// Show the hidden cards of unfinished games too
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    screen: ScreenFlags,
    /// Play game --index of the `sim` run with this seed, bots and rules
    #[arg(long, value_name = "N", value_parser = seed, requires = "index", help_heading = "Without a file")]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = "Without a file")]
    bots: TwoBots,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    _move_timeout: MoveTimeout,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let console = &mut self.step.then(|| self.screen.open()).transpose()?;
        let outputs = [(Content::Report, self.plot.as_deref())];
        let Some(path) = &self.file else {
            let index = self.index.unwrap_or_default();
            let bots = self.bots.resolve(roster)?;
            let reserved = &files::check(bots.iter().flat_map(Entrant::files), outputs)?;
            let sim = Sim::new(bots, index + 1, self.seed.unwrap_or_default());
            return self.show(&sim.rules(self.rules.0).game(index)?, console, reserved);
        };
        let reserved = &files::check([path.as_path()], outputs)?;
        if self.index.is_some() {
            return self.show(&files::record(path, self.index)?, console, reserved);
        }
        if self.plot.is_some() {
            let two: Vec<_> = files::records::<G>(path)?.take(2).collect::<Result<_>>()?;
            return match &two[..] {
                [record] => self.show(record, console, reserved),
                _ => Err(usage(format_args!("--plot draws one game: choose one of {} with --index", path.display()))),
            };
        }
        let mut games = 0;
        for record in files::records::<G>(path)? {
            self.show(&record?, console, reserved)?;
            games += 1;
        }
        ensure!(games > 0, "{} holds no record", path.display());
        Ok(())
    }

    fn show(&self, record: &Record<G>, console: &mut Option<Console>, reserved: &Reserved) -> Result<()> {
        // An unfinished game may yet be resumed.
        let sight = if self.reveal || record.outcome().is_some() { Sight::All } else { Sight::Public };
        match console {
            _ if self.analyze => self.analyze(record, sight, reserved),
            Some(console) => step_through(record, sight, console),
            None if self.json => {
                let mut line = Vec::new();
                record.write_line(&mut line);
                line.pop();
                print(printable_json(String::from_utf8(line)?))
            }
            None => print(transcript(record, sight, Vec::new(), self.screen.lang()).join("\n") + "\n"),
        }
    }

    fn analyze(&self, record: &Record<G>, sight: Sight, reserved: &Reserved) -> Result<()> {
        if sight != Sight::All && !self.json {
            return Err(usage("the analysis of an unfinished game gives hidden cards away; add --reveal"));
        }
        let side = self.side(record)?;
        let analysis = analyse(record)?;
        let lang = self.screen.lang();
        let text = if self.json {
            let mut record = record.clone();
            record.extra.set("analysis", &analysis);
            printable_json(serde_json::to_string(&record)?)
        } else {
            analysis_in_words(record, &analysis, side, lang).join("\n") + "\n"
        };
        let plot = write_if_named(self.plot.as_deref(), || analysis_plot(&analysis, &names(record), lang));
        all_written([show_text(&text, reserved), plot])
    }

    fn side(&self, record: &Record<G>) -> Result<Seat> {
        let Some(player) = &self.player else { return Ok(lone_person(record).unwrap_or(Seat::Zero)) };
        let seat = Seat::ALL.into_iter().find(|&seat| record.players[seat] == *player);
        seat.ok_or_else(|| usage(unknown("player", player, record.players.0.iter().map(String::as_str))))
    }
}
