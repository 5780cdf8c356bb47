//! `advise`: the best moves in a position.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use engine::ai::Worlds;
use engine::files;
use engine::game::{Next, Record, Seat, View};
use engine::judge::{Decision, MAX_SAMPLES};
use engine::support::text::{counted, grouped, printable};

use super::Program;
use super::args::{count, seed};
use super::exit::{print, print_json, usage};
use super::recall::Recall;
use super::rule_flags::RuleFlags;
use crate::lab::advice_in_words;
use crate::lang::{Lang, tr};
use crate::players::names;
use crate::terminal::saves::lone_person;

#[derive(clap::Args)]
#[command(arg_required_else_help = true, after_help = G::Recall::EXAMPLES)]
pub(super) struct Args<G: Program> {
    /// A file of records, or - for standard input
    #[arg(conflicts_with_all = ["view", "rules", "recall"])]
    record: Option<PathBuf>,
    /// The record's move, counted from 1, or ROUND.MOVE as in `replay --analyze` [default: the next move]
    #[arg(long = "move", value_name = "N", requires = "record", conflicts_with_all = ["view", "recall"])]
    #[arg(value_parser = move_number)]
    mv: Option<MoveNumber>,
    /// The game of the file, as in `replay` [default: the first]
    #[arg(long, value_name = "I", requires = "record", conflicts_with_all = ["view", "recall"])]
    index: Option<u64>,
    /// In an unfinished game, advise on the other player's moves too, which shows their cards
    #[arg(long, requires = "record", conflicts_with_all = ["view", "recall"])]
    reveal: bool,
    /// A view in the bot protocol's JSON, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "recall")]
    view: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags<G>,
    /// The worlds in which each move is tried [default: as many as take well under a second]
    #[arg(long, value_name = "N", value_parser = samples)]
    samples: Option<usize>,
    /// The seed of the worlds
    #[arg(long, value_name = "N", value_parser = seed, default_value_t = 1)]
    seed: u64,
    /// Print the advice as JSON
    #[arg(long)]
    json: bool,
    /// The language [default: that of the locale]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    #[command(flatten, next_help_heading = "A position from memory, in which it is your move")]
    recall: G::Recall,
}

/// A move of a whole game, or of one of its rounds. Both count from 1.
#[derive(Clone, Copy)]
struct MoveNumber {
    round: Option<usize>,
    number: usize,
}

fn move_number(text: &str) -> Result<MoveNumber, &'static str> {
    let from_one = |text: &str| {
        text.trim().parse().ok().filter(|&number| number > 0).ok_or("expected a move such as 12 or 2.7, counted from 1")
    };
    Ok(match text.split_once('.') {
        Some((round, number)) => MoveNumber { round: Some(from_one(round)?), number: from_one(number)? },
        None => MoveNumber { round: None, number: from_one(text)? },
    })
}

fn samples(text: &str) -> Result<usize, String> {
    let samples = count(text).ok().filter(|&samples| samples <= MAX_SAMPLES as u64);
    samples
        .map(|samples| samples as usize)
        .ok_or_else(|| format!("expected a whole number from 1 to {}", grouped(MAX_SAMPLES as u64)))
}

impl<G: Program> Args<G> {
    pub fn run(self) -> Result<()> {
        let lang = self.lang.unwrap_or_else(Lang::from_locale);
        let (decision, heading) = match (&self.record, &self.view) {
            (Some(path), _) => self.in_record(path, lang)?,
            (None, Some(path)) => (self.in_view(path)?, None),
            (None, None) => (self.recall.decision(self.rules.0).map_err(usage)?, None),
        };
        let advice = decision.advise(self.samples, self.seed)?;
        if self.json {
            return print_json(&advice);
        }
        let position: Vec<String> = heading.into_iter().chain([G::Recall::describe(decision.view(), lang)]).collect();
        print(format_args!("{}\n\n{}", position.join("\n"), advice_in_words(&advice, |mv| G::spell(mv, lang), lang)))
    }

    fn in_view(&self, path: &Path) -> Result<Decision<G>> {
        let mut views = files::objects(path, "view")?;
        let (_, view) = views.next().with_context(|| format!("{} holds no view", path.display()))??;
        let worlds = Worlds::<G>::from_view(self.rules.0, &view).with_context(|| path.display().to_string())?;
        if let Some((line, _)) = views.next().transpose()? {
            bail!("{}, line {line}: there is more after the view", path.display());
        }
        Ok(worlds.decision()?)
    }

    fn in_record(&self, path: &Path, lang: Lang) -> Result<(Decision<G>, Option<String>)> {
        let record = files::record::<G>(path, self.index)?;
        let count = record.count_moves();
        let before = match self.mv {
            Some(mv) => mv.moves_before(&record)?,
            None => count,
        };
        let decision = Decision::after(&record, before).filter(|_| before < count || record.outcome().is_none());
        let Some(decision) = decision else {
            ensure!(count > 0, usage("the game has no moves"));
            let moves = counted(count as u64, "move");
            return Err(usage(format_args!("the game has {moves}, so choose one with --move 1 to {count}")));
        };
        let number = before + 1;
        let seat = decision.view().seat();
        let name = printable(&names(&record)[seat]);
        ensure!(
            record.knows_hands_of(seat),
            usage(format_args!("move {number} is {name}'s, whose hands are not known"))
        );
        // An unfinished game may yet be resumed.
        if record.outcome().is_none() && record.is_whole() && !self.reveal && own_seat(&record) != Some(seat) {
            return Err(usage(format_args!(
                "the game is unfinished, and advice on move {number} gives away the cards of {name}; add --reveal"
            )));
        }
        let made = record.rounds().iter().flat_map(|round| &round.moves).nth(before);
        let heading = match made.map(|&mv| G::spell(mv, lang)) {
            Some(mv) => tr!(
                lang,
                "Move {number}, as {name} saw it. The move made was: {mv}.",
                "Mossa {number}, come la vedeva {name}. La mossa fatta: {mv}."
            ),
            None => tr!(lang, "Move {number}, as {name} sees it.", "Mossa {number}, come la vede {name}."),
        };
        Ok((decision, Some(heading)))
    }
}

/// The seat of whoever asks about an unfinished game: the person in a game saved against a bot, or else the mover.
fn own_seat<G: Program>(record: &Record<G>) -> Option<Seat> {
    lone_person(record).or(if let Next::Move(mover) = record.next() { Some(mover) } else { None })
}

impl MoveNumber {
    fn moves_before<G: Program>(self, record: &Record<G>) -> Result<usize> {
        let Some(round) = self.round else { return Ok(self.number - 1) };
        let lengths: Vec<usize> = record.rounds().iter().map(|round| round.moves.len()).collect();
        ensure!(round <= lengths.len(), usage(format_args!("the game has {}", counted(lengths.len() as u64, "round"))));
        let length = lengths[round - 1];
        ensure!(self.number <= length, usage(format_args!("round {round} has {}", counted(length as u64, "move"))));
        Ok(lengths[..round - 1].iter().sum::<usize>() + self.number - 1)
    }
}
