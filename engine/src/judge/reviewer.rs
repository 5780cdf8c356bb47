//! Takes games in one by one, judges them on all threads, and keeps an account for each player.
//!
//! A player's figures depend only on the set of that player's games.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use rayon::ThreadPool;

use super::account::{Account, Played, Slip};
use super::panel::Panel;
use super::review::HiddenCards;
use super::rows::{Choice, EFFORT, Judge, Method, Row, work};
use super::{Example, Luck, Player, Review};
use crate::ai::{BadBot, Entrant, HasBots};
use crate::files;
use crate::game::{BySeat, Fact, Record, Seat};
use crate::sim::rules_in_words;
use crate::support::text::{counted, grouped, unknown};
use crate::support::threads::{in_pool, in_pool_while};

/// The games that are done are entered, and told of, between the parts of a batch.
const PART_TIME: Duration = Duration::from_millis(500);
/// The games that are ready are judged whenever so many more have come.
const BATCH_GAMES: u64 = 1024;
/// Each takes a few hundred bytes.
const MAX_GAMES: u64 = 20_000_000;
const MAX_PLAYERS: usize = 1000;
const PERIODS: usize = 8;

/// A game to review.
pub struct Entry<G: HasBots> {
    pub record: Record<G>,
    /// Where it can be found again.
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

    /// People played a game that says which seats had bots or that lacks cards, and they are blamed only for what they
    /// could know.
    fn method(&self) -> Method {
        if self.record.extra.get("bots").is_some() || !self.record.is_whole() {
            Method::Guessed
        } else {
            Method::AsDealt
        }
    }
}

pub struct Settings<G: HasBots> {
    pub reference: Entrant<G>,
    /// The only player to review, if not all.
    pub player: Option<String>,
    /// The fact by which costs are split.
    pub by: Option<&'static Fact<G>>,
    pub seed: u64,
}

/// Costs under different rules do not compare, so a player has a book for each.
struct Book<G: HasBots> {
    name: String,
    rules: G::Rules,
    account: Account<Example<G>>,
    /// That of all the player's games so far.
    work: usize,
    /// The least index of those games, with the seat there. Players are listed by it.
    first: (Option<u64>, usize),
    /// A simulation's games have no order in time.
    has_trend: bool,
}

/// A game that has yet to be judged, with the place of each reviewed seat's book.
struct Waiting<G: HasBots> {
    entry: Entry<G>,
    id: u64,
    nth: u64,
    books: BySeat<Option<usize>>,
}

pub struct Reviewer<'a, G: HasBots> {
    settings: Settings<G>,
    pool: &'a ThreadPool,
    panel: Panel<G>,
    /// Is told often, on the caller's thread, how many more games are done. An error ends the review.
    progress: &'a mut (dyn FnMut(u64) -> Result<()> + Send),
    review: Review<G>,
    waiting: Vec<Waiting<G>>,
    books: Vec<Book<G>>,
    seen: HashSet<u64>,
    /// Some of the players whom `settings` leaves out.
    passed_over: BTreeSet<String>,
}

impl<'a, G: HasBots> Reviewer<'a, G> {
    pub fn new(
        settings: Settings<G>,
        pool: &'a ThreadPool,
        progress: &'a mut (dyn FnMut(u64) -> Result<()> + Send),
    ) -> Self {
        let panel = Panel::new(&settings.reference, settings.seed);
        let review = Review {
            format: 1,
            game: G::NAME,
            games: 0,
            unfinished: 0,
            repeated: 0,
            foreign: 0,
            reference: settings.reference.name().into(),
            seed: settings.seed,
            hidden_cards: None,
            by: settings.by.map(|fact| fact.name),
            players: Vec::new(),
        };
        let (waiting, books, seen, passed_over) = Default::default();
        Reviewer { settings, pool, panel, progress, review, waiting, books, seen, passed_over }
    }

    /// Adds the records in a file, or those of this game in a folder.
    #[inline(never)]
    pub fn add_path(&mut self, path: &Path) -> Result<()> {
        let add = |record, file: &str, index| self.add(Entry::new(record, Some(file.into()), index));
        let foreign = files::visit_records(path, add)?;
        self.review.foreign += foreign;
        Ok(())
    }

    #[inline(never)]
    pub fn add(&mut self, mut entry: Entry<G>) -> Result<()> {
        let record = &entry.record;
        for seat in Seat::ALL {
            entry.names[seat].take_if(|_| !record.knows_hands_of(seat));
        }
        if let Some(player) = &self.settings.player {
            for seat in Seat::ALL {
                let other = entry.names[seat].take_if(|name| name != player && record.players[seat] != *player);
                self.passed_over.extend(other.filter(|_| self.passed_over.len() < MAX_PLAYERS));
            }
        }
        let rules = serde_json::to_string(&record.game().rules())?;
        let identity = (record.digest(), record.index(), &record.players.0, rules, entry.method());
        let id = foldhash::quality::FixedState::default().hash_one(identity);
        match entry.names {
            BySeat([None, None]) => {}
            _ if record.outcome().is_none() => self.review.unfinished += 1,
            _ if !self.seen.insert(id) => self.review.repeated += 1,
            _ => return self.admit(entry, id),
        }
        (self.progress)(0)
    }

    fn admit(&mut self, entry: Entry<G>, id: u64) -> Result<()> {
        ensure!(self.review.games < MAX_GAMES, "a review takes at most {} games", grouped(MAX_GAMES));
        self.review.games += 1;
        let cards = if entry.method() == Method::AsDealt { HiddenCards::AsDealt } else { HiddenCards::Guessed };
        let is_mixed = self.review.hidden_cards.is_some_and(|so_far| so_far != cards);
        self.review.hidden_cards = Some(if is_mixed { HiddenCards::Mixed } else { cards });
        let mut books = BySeat([None; 2]);
        for seat in Seat::ALL {
            let Some(name) = &entry.names[seat] else { continue };
            let place = *books[seat].insert(self.place_of(name, entry.record.game().rules())?);
            let book = &mut self.books[place];
            // A bot that plays itself has one game's work.
            book.work += if books[!seat] == Some(place) { 0 } else { work(&entry.record) };
            book.first = book.first.min((entry.record.index(), seat.index()));
            book.has_trend &= entry.record.index().is_none();
        }
        self.waiting.push(Waiting { entry, id, nth: self.review.games, books });
        if !self.review.games.is_multiple_of(BATCH_GAMES) {
            return Ok(());
        }
        // Until a player's games take the whole effort, more of them would change how these are judged.
        let is_ready = |game: &mut Waiting<G>| game.books.0.iter().flatten().all(|&at| self.books[at].work >= EFFORT);
        let ready = self.waiting.extract_if(.., is_ready).collect();
        self.judge(ready)
    }

    fn place_of(&mut self, name: &str, rules: G::Rules) -> Result<usize> {
        if let Some(place) = self.books.iter().position(|book| book.name == name && book.rules == rules) {
            return Ok(place);
        }
        ensure!(self.books.len() < MAX_PLAYERS, "a review has at most {MAX_PLAYERS} players; choose one");
        let (account, first) = (Account::default(), (Some(u64::MAX), 0));
        self.books.push(Book { name: name.into(), rules, account, work: 0, first, has_trend: true });
        Ok(self.books.len() - 1)
    }

    fn judge(&mut self, games: Vec<Waiting<G>>) -> Result<()> {
        let mut left = games.iter();
        while left.len() > 0 {
            let Reviewer { pool, panel, progress, books, .. } = self;
            let rows = |judge: &mut Judge<G>, game| Ok((game, Waiting::rows(game, judge, books)?));
            let part = || panel.work_for(PART_TIME, &mut left, rows);
            let judged = in_pool_while(pool, &mut || progress(0), &panel.stop, part)??;
            let done = judged.len() as u64;
            for (game, (luck, rows)) in judged {
                self.enter(game, luck, rows);
            }
            (self.progress)(done)?;
        }
        Ok(())
    }

    fn enter(&mut self, Waiting { entry, id, nth, books }: &Waiting<G>, luck: f64, mut rows: Vec<Row<G>>) {
        let Entry { record, file, index, .. } = entry;
        let deal = record.rounds().first().map_or(0, |round| round.deck.digest());
        for (seat, luck) in [(Seat::Zero, luck), (Seat::One, -luck)] {
            let Some(account) = books[seat].map(|at| &mut self.books[at].account) else { continue };
            let mut slips = Vec::new();
            for Row { choice, reference, leak, cost, severity, .. } in rows.extract_if(.., |it| it.choice.seat == seat)
            {
                let fact = self.settings.by.map(|fact| (fact.of)(choice.view()));
                fact.inspect(|&fact| account.count_choice(fact));
                let Some(kind) = leak else { continue };
                let example = choice.played.zip(reference).map(|(played, reference)| {
                    let place = format!("{}.{}", choice.round(), choice.ply);
                    Example { file: file.clone(), index: *index, place, played, reference, cost, choice }
                });
                slips.push(Slip { kind, fact: fact.unwrap_or(0), cost, severity, example });
            }
            let score = record.outcome().expect("only finished games are judged").score(seat);
            account.add(Played { deal, id: *id, seat: seat.index(), nth: *nth, score, luck }, slips);
        }
    }

    #[inline(never)]
    pub fn finish(mut self) -> Result<Review<G>> {
        let waiting = std::mem::take(&mut self.waiting);
        self.judge(waiting)?;
        let Reviewer { settings, pool, panel, progress, mut review, mut books, passed_over, .. } = self;
        match &settings.player {
            _ if review.games > 0 => {}
            _ if review.unfinished > 0 => {
                bail!("there is no finished game to review, only {}", counted(review.unfinished, "unfinished one"))
            }
            Some(player) if !passed_over.is_empty() => {
                bail!(unknown("player", player, passed_over.iter().map(String::as_str).take(50)))
            }
            _ => bail!("there is no game of {} to review", G::NAME),
        }
        if books.iter().any(|book| book.rules != books[0].rules) {
            books.iter_mut().for_each(|book| book.name += &rules_in_words(&serde_json::json!(book.rules)));
        }
        books.sort_by(|one, other| (one.first, &one.name).cmp(&(other.first, &other.name)));
        for Book { name, rules, account, has_trend, .. } in books {
            let mut figures = account.figures(if has_trend { PERIODS } else { 0 });
            // With the cards as dealt, one move's cost is mostly luck. So the examples are judged as in a hint.
            let mut examples = Vec::from_iter(figures.leaks.iter_mut().flat_map(|leak| &mut leak.examples)).into_iter();
            let price = |judge: &mut Judge<G>, it: &mut Example<G>| {
                it.cost = judge.guessed_cost(&it.choice, it.played, it.reference).0;
                Ok(())
            };
            in_pool(pool, || panel.work_for(Duration::MAX, &mut examples, price))?;
            for leak in &mut figures.leaks {
                leak.examples.sort_by(|one, other| other.cost.total_cmp(&one.cost));
            }
            review.players.push(Player { name, rules, figures });
            progress(0)?;
        }
        Ok(review)
    }
}

impl<G: HasBots> Waiting<G> {
    /// Seat 0's luck, and a row for each free choice of a reviewed seat.
    fn rows(&self, judge: &mut Judge<G>, books: &[Book<G>]) -> Result<(f64, Vec<Row<G>>), BadBot> {
        let (record, method) = (&self.entry.record, self.entry.method());
        let mut rows = Vec::new();
        for choice in Choice::all_in(record).into_iter().filter(|choice| !choice.is_forced()) {
            let Some(book) = self.books[choice.seat] else { continue };
            // A person's game gets the same figures among any others.
            let work = if method == Method::AsDealt { books[book].work } else { work(record) };
            rows.push(judge.row(choice, method, work)?);
        }
        // Luck averages 0, which is all that can be said of it without both hands.
        Ok((if record.is_whole() { Luck::new()?.of(record, Seat::Zero) } else { 0.0 }, rows))
    }
}
