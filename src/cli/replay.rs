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
use super::recall::Write;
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
    #[arg(required_unless_present_any = ["seed", "written"], conflicts_with_all = ["seed", "bots", "rules", "written"])]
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
    /// Add the chance of winning, each mistake, and a verdict on the game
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
    #[arg(long, value_name = "N", value_parser = seed, requires = "index", conflicts_with = "written", help_heading = "Without a file")]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = "Without a file")]
    bots: TwoBots,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    _move_timeout: MoveTimeout,
    #[command(flatten, next_help_heading = "A real game, as you wrote it down")]
    written: G::Written,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let console = &mut self.step.then(|| self.screen.open()).transpose()?;
        let outputs = [(Content::Report, self.plot.as_deref())];
        if let Some(record) = self.written.record(self.screen.lang()).map_err(usage)? {
            return self.show(&record, console, &files::check([], outputs)?);
        }
        let Some(path) = &self.file else {
            let index = self.index.unwrap_or_default();
            let bots = self.bots.resolve(roster, self.rules.0)?;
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
        let is_open = self.reveal || record.outcome().is_some() || !record.is_whole();
        let sight = if is_open { Sight::all_known(record) } else { Sight::Public };
        match console {
            _ if self.analyze => self.analyze(record, is_open, reserved),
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

    fn analyze(&self, record: &Record<G>, is_open: bool, reserved: &Reserved) -> Result<()> {
        if !is_open && !self.json {
            return Err(usage("the analysis of an unfinished game gives hidden cards away; add --reveal"));
        }
        let person = lone_person(record).or(Sight::all_known(record).seat());
        let side = self.side(record)?.or(person).unwrap_or(Seat::Zero);
        let analysis = analyse(record)?;
        let lang = self.screen.lang();
        let text = if self.json {
            let mut record = record.clone();
            record.extra.set("analysis", &analysis);
            printable_json(serde_json::to_string(&record)?)
        } else {
            analysis_in_words(record, &analysis, side, person.filter(|&it| it == side), lang).join("\n") + "\n"
        };
        let plot = write_if_named(self.plot.as_deref(), || analysis_plot(&analysis, side, &names(record)[side], lang));
        all_written([show_text(&text, reserved), plot])
    }

    fn side(&self, record: &Record<G>) -> Result<Option<Seat>> {
        let Some(player) = &self.player else { return Ok(None) };
        let seat = Seat::ALL.into_iter().find(|&seat| record.players[seat] == *player);
        seat.map(Some).ok_or_else(|| usage(unknown("player", player, record.players.0.iter().map(String::as_str))))
    }
}
