//! Takes games in one by one, judges them on all threads, and adds them up in their order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Deserialize;
use walkdir::WalkDir;

use super::account::Account;
use super::judge::{Judge, Method, Slip, Verdict};
use super::report::{Example, HiddenCards, Player, Review};
use crate::ai::{Entrant, HasBots, policy};
use crate::cards::BotRng;
use crate::files::{self, Content, Indexes, cannot};
use crate::game::{BySeat, Record, Seat};
use crate::identity::Fingerprint;
use crate::net::Evaluator;
use crate::sim::rules_in_words;
use crate::text::{counted, unknown, warn};

/// So many games are read before the method is chosen, and at a time after that.
const WAITING_GAMES: usize = 2048;
/// With no more games than this, the opponent's cards are guessed.
const FEW_GAMES: usize = 20;
/// The playouts are shared out so that this many moves of single games are judged, or as many as there are.
const EFFORT: usize = 40_000;
const MOST_PLAYOUTS: usize = 256;
const MAX_PLAYERS: usize = 1000;
const EXAMPLES: usize = 3;

/// A game to review.
pub struct Entry<G: HasBots> {
    pub record: Record<G>,
    /// Where `advise` finds it.
    pub file: Option<Arc<str>>,
    pub index: u64,
    /// The name under which each seat is reviewed, if it is.
    pub names: BySeat<Option<String>>,
}

impl<G: HasBots> Entry<G> {
    /// With both players under their own names.
    pub fn new(record: Record<G>, file: Option<Arc<str>>, index: u64) -> Entry<G> {
        Entry { names: record.players.clone().map(Some), record, file, index }
    }
}

pub struct Settings<G: HasBots> {
    pub reference: Entrant<G>,
    /// The only player to review, if not all.
    pub player: Option<String>,
    /// Whether the games are a person's, who should be blamed only for what could be known.
    pub is_personal: bool,
    pub seed: u64,
}

pub struct Reviewer<'a, G: HasBots> {
    settings: Settings<G>,
    pool: &'a ThreadPool,
    /// Is told how many more games are done. An error ends the review.
    progress: &'a mut (dyn FnMut(u64) -> Result<()> + Send),
    method: Option<Method>,
    waiting: Vec<Entry<G>>,
    accounts: Vec<Account<G>>,
    /// Some of the players whom `settings` leaves out.
    passed_over: BTreeSet<String>,
    games: u64,
    unfinished: u64,
    foreign: u64,
}

impl<'a, G: HasBots> Reviewer<'a, G> {
    pub fn new(
        mut settings: Settings<G>,
        pool: &'a ThreadPool,
        progress: &'a mut (dyn FnMut(u64) -> Result<()> + Send),
    ) -> Self {
        settings.reference = settings.reference.keeping_processes();
        Reviewer {
            settings,
            pool,
            progress,
            method: None,
            waiting: Vec::new(),
            accounts: Vec::new(),
            passed_over: BTreeSet::new(),
            games: 0,
            unfinished: 0,
            foreign: 0,
        }
    }

    /// Adds the records in a file, or those of this game in a folder.
    #[inline(never)]
    pub fn add_path(&mut self, path: &Path) -> Result<()> {
        let (files, others) = files_in(path)?;
        let holds_games = |file: &&PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.contains(".jsonl.") || matches!(Content::of(file), Some(Content::Records | Content::Save))
        };
        for file in others.iter().filter(holds_games) {
            warn(format_args!(
                "{} is skipped, since in a folder only the visible .jsonl files are read",
                file.display()
            ));
        }
        for file in files {
            let name: Arc<str> = file.to_string_lossy().into();
            let mut indexes = Indexes::default();
            for object in files::objects(&file, "record")? {
                let (line, text) = object?;
                let is_foreign = || game_of(&text).is_ok_and(|game| game.is_none_or(|game| game != G::NAME));
                match text.parse() {
                    Ok(record) => {
                        let index = indexes.next(&record);
                        self.add(Entry::new(record, Some(name.clone()), index))?;
                    }
                    Err(_) if path.is_dir() && is_foreign() => self.foreign += 1,
                    Err(fault) => return Err(fault).with_context(|| format!("{name}, line {line}")),
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn add(&mut self, mut entry: Entry<G>) -> Result<()> {
        if let Some(player) = &self.settings.player {
            for seat in Seat::ALL {
                let other = entry.names[seat].take_if(|name| name != player && entry.record.players[seat] != *player);
                if self.passed_over.len() < MAX_PLAYERS {
                    self.passed_over.extend(other);
                }
            }
        }
        if entry.names == BySeat([None, None]) {
            return (self.progress)(0);
        }
        if entry.record.outcome().is_none() {
            self.unfinished += 1;
            return (self.progress)(0);
        }
        self.waiting.push(entry);
        if self.waiting.len() == WAITING_GAMES { self.judge_waiting() } else { Ok(()) }
    }

    /// The method for games of which the waiting ones are all, or the first.
    fn choose_method(&self) -> Method {
        let Settings { reference, is_personal, .. } = &self.settings;
        // Only the network has a belief about the opponent's cards, and plays on from any of them.
        let is_network = Fingerprint::of_settings(reference) == Fingerprint::of_settings(&Entrant::from(policy::<G>()));
        let is_guessed = is_network && (*is_personal || self.waiting.len() <= FEW_GAMES);
        let work: usize =
            self.waiting.iter().map(|entry| entry.record.count_moves() * entry.record.rounds().len()).sum();
        // Any other bot may be a thousand times as slow.
        let effort = if is_network || reference.script().is_some() { EFFORT } else { EFFORT / 100 };
        Method {
            hidden_cards: if is_guessed { HiddenCards::Guessed } else { HiddenCards::AsDealt },
            playouts: (effort / work.max(1)).clamp(1, MOST_PLAYOUTS),
        }
    }

    fn judge_waiting(&mut self) -> Result<()> {
        let method = self.method.unwrap_or_else(|| self.choose_method());
        self.method = Some(method);
        let is_slow = method.hidden_cards == HiddenCards::Guessed || method.playouts > 8;
        let at_once = self.pool.current_num_threads() * if is_slow { 4 } else { 64 };
        for entries in std::mem::take(&mut self.waiting).chunks(at_once) {
            for (entry, verdict) in entries.iter().zip(self.judge(entries, method)?) {
                self.account(entry, verdict)?;
            }
            self.games += entries.len() as u64;
            (self.progress)(entries.len() as u64)?;
        }
        Ok(())
    }

    fn judge(&self, entries: &[Entry<G>], method: Method) -> Result<Vec<Verdict<G>>> {
        let Settings { reference, seed, .. } = &self.settings;
        let first = self.games;
        let judge = |judge: &mut Result<Judge<G>, _>, (at, entry): (usize, &Entry<G>)| {
            let wanted = BySeat::from_fn(|seat| entry.names[seat].is_some());
            let verdict = judge.as_mut().map_err(|cause| Clone::clone(&*cause))?.judge(
                &entry.record,
                wanted,
                BotRng::stream(*seed, first + at as u64),
            );
            verdict.map_err(|why| anyhow!("the reference, {}, forfeits: {why}", reference.name()))
        };
        self.pool.install(|| entries.par_iter().enumerate().map_init(|| Judge::new(reference, method), judge).collect())
    }

    fn account(&mut self, entry: &Entry<G>, verdict: Verdict<G>) -> Result<()> {
        let Entry { record, file, index, names } = entry;
        let outcome = record.outcome().expect("only finished games are judged");
        let deal = record.rounds().first().map_or(0, |round| round.deck.digest());
        let mut places = BySeat([0; 2]);
        for (seat, luck) in [(Seat::Zero, verdict.luck), (Seat::One, -verdict.luck)] {
            let Some(name) = &names[seat] else { continue };
            places[seat] = self.place_of(name, record.game().rules())?;
            let account = &mut self.accounts[places[seat]];
            account.add_game(deal, outcome.score(seat), luck);
            account.has_trend &= record.extra.get("index").is_none();
        }
        for Slip { seat, leak, round, ply, played, reference, cost, severity, decision } in verdict.slips {
            let example = || {
                Some(Example {
                    file: file.clone(),
                    index: *index,
                    place: format!("{round}.{ply}"),
                    played,
                    reference,
                    cost: severity,
                    decision,
                })
            };
            self.accounts[places[seat]].add_cost(leak, cost, severity, example);
        }
        if let Some((seat, cost)) = verdict.forfeit {
            self.accounts[places[seat]].add_cost(G::LEAKS.len(), cost, cost, || None);
        }
        Ok(())
    }

    /// Costs under different rules do not compare, so a player has an account for each.
    fn place_of(&mut self, name: &str, rules: G::Rules) -> Result<usize> {
        if let Some(place) = self.accounts.iter().position(|account| account.name == name && account.rules == rules) {
            return Ok(place);
        }
        ensure!(self.accounts.len() < MAX_PLAYERS, "a review has at most {MAX_PLAYERS} players; choose one");
        self.accounts.push(Account::new(name, rules));
        Ok(self.accounts.len() - 1)
    }

    #[inline(never)]
    pub fn finish(mut self) -> Result<Review<G>> {
        self.judge_waiting()?;
        let Reviewer { settings, pool, accounts, passed_over, games, unfinished, foreign, .. } = self;
        match &settings.player {
            _ if games > 0 => {}
            Some(player) if unfinished == 0 && !passed_over.is_empty() => {
                bail!(unknown("player", player, passed_over.iter().map(String::as_str).take(50)))
            }
            _ if unfinished > 0 => {
                bail!("there is no finished game to review, only {}", counted(unfinished, "unfinished one"))
            }
            _ => bail!("there is no game of {} to review", G::NAME),
        }
        let hidden_cards = self.method.map_or(HiddenCards::AsDealt, |method| method.hidden_cards);
        let mut players: Vec<Player<G>> = accounts.into_iter().map(Account::finish).collect();
        if players.iter().any(|player| player.rules != players[0].rules) {
            for player in &mut players {
                player.name += &rules_in_words(&serde_json::json!(player.rules));
            }
        }
        let network = G::shipped()?.network;
        for player in &mut players {
            // With the cards as dealt, one move's cost is mostly luck. So the examples are judged as `advise` would.
            if hidden_cards == HiddenCards::AsDealt {
                let examples: Vec<_> = player.leaks.iter_mut().flat_map(|leak| &mut leak.examples).collect();
                pool.install(|| {
                    examples.into_par_iter().for_each(|example| {
                        example.cost = example.decision.cost(
                            example.played,
                            example.reference,
                            &mut Evaluator::new(network.clone()),
                        );
                    });
                });
            }
            for leak in &mut player.leaks {
                leak.examples.sort_by(|one, other| other.cost.total_cmp(&one.cost));
                leak.examples.truncate(EXAMPLES);
            }
            (self.progress)(0)?;
        }
        let reference = settings.reference.name().into();
        Ok(Review {
            format: 1,
            game: G::NAME,
            games,
            unfinished,
            foreign,
            reference,
            seed: settings.seed,
            hidden_cards,
            players,
        })
    }
}

/// A file itself, or the `.jsonl` files anywhere in a folder, by name.
pub fn record_files(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(files_in(path)?.0)
}

/// Those, and the folder's other files.
fn files_in(path: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    if !path.is_dir() {
        return Ok((vec![path.into()], Vec::new()));
    }
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.with_context(|| cannot("read", path))?.into_path();
        // A Mac leaves `._NAME` beside a file that it has copied.
        let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if file.is_file()
            && !is_hidden
            && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
        {
            files.push(file);
        } else {
            others.push(file);
        }
    }
    Ok((files, others))
}

/// The game of a file's first record, unless the file holds something else.
pub fn game_in(file: &Path) -> Result<Option<String>> {
    let Some((line, text)) = files::objects(file, "record")?.next().transpose()? else { return Ok(None) };
    game_of(&text).with_context(|| format!("{}, line {line}, is not a record", file.display()))
}

fn game_of(object: &str) -> serde_json::Result<Option<String>> {
    #[derive(Deserialize)]
    struct Heading {
        game: Option<String>,
        rounds: Option<serde::de::IgnoredAny>,
    }
    serde_json::from_str(object).map(|heading: Heading| heading.rounds.and(heading.game))
}
