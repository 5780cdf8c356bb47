//! All that a tournament has played, which is the state in its checkpoint. It outlasts changes to the field: a pairing is
//! kept for as long as neither of its bots is resubmitted, even while one of them is absent.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use engine::ai::HasBots;
use engine::checkpoint::{Envelope, Saved, changed};
use engine::game::Thinking;
use engine::identity::{Fingerprint, Lineup, Recognition};
use engine::sim::Summary;
use engine::support::threads::{lock, stop_requested};
use serde::{Deserialize, Serialize};

use super::pairing::{Begun, Pairing, round_robin};

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// The bots of the present run in their order, and then any that are absent from it.
    pub entries: Vec<Entry>,
    pairings: Vec<Pairing>,
    pub begun: Vec<Begun>,
    /// The ID of the spool that holds the games.
    pub spool: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    name: String,
    #[serde(alias = "identity", deserialize_with = "Fingerprint::of_any_format")]
    pub fingerprint: Fingerprint,
    pub thinking: Arc<Mutex<Thinking>>,
    /// Whether the checkpoint held this bot when the run began.
    #[serde(skip)]
    pub is_known: bool,
}

/// The state of format 1, whose pairings are the start of a round robin.
#[derive(Deserialize)]
struct FirstFormat {
    pairings: Vec<Pairing>,
    slices: BTreeMap<u64, Summary>,
}

/// By their places, what the bots are to the entries that have their names.
type Recognitions = BTreeMap<usize, Recognition>;

const DAMAGED: &str = "the checkpoint is damaged: its pairings do not add up";

impl Ledger {
    pub const FORMAT: u32 = 2;

    /// The ledger in a checkpoint whose pairings have so many games and slices.
    pub fn read(saved: &Saved<'_>, games: u64, slices: u64) -> Result<Ledger> {
        let mut ledger =
            if saved.format == 1 { Ledger::migrated(saved.parse()?)? } else { saved.parse::<Ledger>()?.state };
        let whole = |counts: &[u64], total: u64| counts.iter().map(|&n| u128::from(n)).sum::<u128>() == total.into();
        let sound = |Pairing { summary: run, luck, .. }: &Pairing| {
            whole(&[run.wins[0], run.wins[1], run.draws], games)
                && whole(&run.pairs, games / 2)
                && luck.len() as u64 == slices
        };
        let mut met = HashSet::new();
        let count = ledger.entries.len();
        let mut sides =
            ledger.pairings.iter().map(|it| it.bots).chain(ledger.begun.iter().map(|it| it.bots)).map(sorted);
        let is_scheduled = sides.all(|[first, second]| first < second && second < count && met.insert([first, second]));
        ensure!(is_scheduled && ledger.pairings.iter().all(sound), DAMAGED);
        for begun in &mut ledger.begun {
            // Shards merge only within one version.
            begun.slices.retain(|_, slice| slice.version == env!("CARGO_PKG_VERSION"));
            begun.games.retain(|index, _| begun.slices.contains_key(index));
        }
        Ok(ledger)
    }

    fn migrated(saved: Envelope<FirstFormat>) -> Result<Ledger> {
        let mut entries = Vec::new();
        for (place, bot) in saved.bots_of_first_format()?.into_iter().enumerate() {
            let name = bot.0.clone();
            entries.push(Entry::new(name, saved.fingerprints.get(place).cloned().unwrap_or_else(|| bot.into())));
        }
        let FirstFormat { mut pairings, slices } = saved.state;
        let mut schedule = round_robin(entries.len());
        for pairing in &mut pairings {
            pairing.bots = schedule.next().context(DAMAGED)?;
        }
        let begun = schedule.next().map(|bots| Begun { bots, slices, games: BTreeMap::new() });
        Ok(Ledger { entries, pairings, begun: begun.into_iter().collect(), spool: None })
    }

    /// The ledger with these bots first, under their present names, and what they are to the entries of those names. It
    /// forgets each bot whose name another has taken.
    pub fn entering<G: HasBots>(self, lineup: &mut Lineup<G>) -> Result<(Ledger, Recognitions)> {
        let (mut places, recognitions) = self.recognize(lineup)?;
        let mut entries: Vec<Entry> =
            lineup.bots().zip(lineup.fingerprints()).map(|(bot, print)| Entry::new(bot.name().into(), print)).collect();
        for (entry, place) in self.entries.into_iter().zip(&mut places) {
            match *place {
                Some(place) => {
                    if matches!(recognitions.get(&place), Some(Recognition::NotStarted(_))) {
                        entries[place].fingerprint = entry.fingerprint;
                    }
                    entries[place].thinking = entry.thinking;
                    entries[place].is_known = true;
                }
                None if lineup.bots().any(|bot| bot.name() == entry.name) => {}
                None => {
                    *place = Some(entries.len());
                    entries.push(entry);
                }
            }
        }
        let moved = |[first, second]: [usize; 2]| Some([places[first]?, places[second]?]);
        let names = |bots: [usize; 2]| bots.map(|bot| entries[bot].name.clone());
        let pairings = self.pairings.into_iter().filter_map(|mut pairing| {
            pairing.bots = moved(pairing.bots)?;
            pairing.summary.bots = names(pairing.bots);
            Some(pairing)
        });
        let begun = self.begun.into_iter().filter_map(|mut begun| {
            begun.bots = moved(begun.bots)?;
            for slice in begun.slices.values_mut() {
                slice.bots = names(begun.bots);
            }
            Some(begun)
        });
        let pairings = pairings.collect();
        let begun = begun.collect();
        Ok((Ledger { entries, pairings, begun, spool: self.spool }, recognitions))
    }

    /// For each entry, the place of the bot that it still is, or that cannot start and so leaves it as it was. Only one of
    /// mazzo's own bots is known under another name: two people's programs may differ in a file that neither's command names.
    fn recognize<G: HasBots>(&self, lineup: &mut Lineup<G>) -> Result<(Vec<Option<usize>>, Recognitions)> {
        let mut places: Vec<Option<usize>> =
            self.entries.iter().map(|entry| lineup.bots().position(|bot| bot.name() == entry.name)).collect();
        let mut namesakes = Vec::new();
        for (entry, &place) in self.entries.iter().zip(&places) {
            let Some(place) = place else { continue };
            let now = lineup.fingerprint(place);
            // A forgotten `--move-timeout` is no resubmission, and must not cost every game.
            if let Some(how) = entry.fingerprint.difference(&now).filter(|_| entry.fingerprint.differs_in_timeout(&now))
            {
                bail!(changed(&entry.name, &how));
            }
            ensure!(namesakes.iter().all(|&(other, _)| other != place), DAMAGED);
            namesakes.push((place, &entry.fingerprint));
        }
        let recognitions = lineup.recognize(&namesakes, &stop_requested)?;
        let recognitions: Recognitions = namesakes.iter().map(|&(place, _)| place).zip(recognitions).collect();
        for place in &mut places {
            place.take_if(|place| matches!(recognitions[place], Recognition::Changed(_)));
        }
        for (place, now) in lineup.fingerprints().iter().enumerate() {
            if !now.is_built_in() || places.contains(&Some(place)) {
                continue;
            }
            let was_renamed = |&at: &usize| {
                let was = &self.entries[at].fingerprint;
                places[at].is_none() && was.is_built_in() && was.difference(now).is_none()
            };
            if let Some(at) = (0..places.len()).find(was_renamed) {
                places[at] = Some(place);
            }
        }
        Ok((places, recognitions))
    }

    /// Forgets all that a bot has played.
    pub fn forget(&mut self, bot: usize) {
        self.pairings.retain(|pairing| !pairing.bots.contains(&bot));
        self.begun.retain(|begun| !begun.bots.contains(&bot));
        *lock(&self.entries[bot].thinking) = Thinking::default();
    }

    /// The finished pairings, each under its places with the lower first.
    pub fn finished(&self) -> HashMap<[usize; 2], &Pairing> {
        self.pairings.iter().map(|pairing| (sorted(pairing.bots), pairing)).collect()
    }

    pub fn begun(&self, bots: [usize; 2]) -> Option<&Begun> {
        self.begun.iter().find(|begun| sorted(begun.bots) == bots)
    }

    /// The place of a pairing in `begun`, where it is added if it is new.
    pub fn begin(&mut self, bots: [usize; 2]) -> usize {
        self.begun.iter().position(|begun| sorted(begun.bots) == bots).unwrap_or_else(|| {
            self.begun.push(Begun { bots, ..Begun::default() });
            self.begun.len() - 1
        })
    }

    pub fn finish(&mut self, begun: usize) -> Result<()> {
        self.pairings.push(self.begun[begun].finished()?);
        self.begun.remove(begun);
        Ok(())
    }

    /// How long the spool must be.
    pub fn spooled_bytes(&self) -> u64 {
        let finished = self.pairings.iter().flat_map(|pairing| &pairing.games);
        let spans = finished.chain(self.begun.iter().flat_map(|begun| begun.games.values())).flatten();
        spans.map(|span| span.end()).max().unwrap_or(0)
    }

    pub fn forget_games(&mut self) {
        for pairing in &mut self.pairings {
            pairing.games = None;
        }
        for begun in &mut self.begun {
            begun.games.clear();
        }
    }

    /// Forgets the scheduled results whose games were not kept.
    pub fn reopen_unrecorded(&mut self, schedule: &[[usize; 2]]) {
        self.pairings
            .retain(|pairing| pairing.games.is_some() || schedule.binary_search(&sorted(pairing.bots)).is_err());
        for Begun { slices, games, .. } in &mut self.begun {
            slices.retain(|index, _| games.contains_key(index));
        }
    }
}

impl Entry {
    fn new(name: String, fingerprint: Fingerprint) -> Entry {
        Entry { name, fingerprint, thinking: Arc::default(), is_known: false }
    }
}

fn sorted([first, second]: [usize; 2]) -> [usize; 2] {
    [first.min(second), first.max(second)]
}
