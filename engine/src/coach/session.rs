//! The coach's work from start to end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::ThreadPool;

use super::edits::{self, CONDITION_CHARGE, charge};
use super::proposals::Positions;
use super::referee::{Gains, Referee, Runner, standard_error};
use super::{Lesson, Priced};
use crate::ai::{BadBot, Entrant, HasBots};
use crate::cards::BotRng;
use crate::support::text::grouped;
use crate::tips::{Action, MAX_TIPS, Tip};

/// The scores of each pair are kept, and a step keeps the positions of a part of the games.
pub(super) const MOST_GAMES: u64 = 20_000_000;
const FEWEST_GAMES: u64 = 100;
/// For the games behind a figure, a step studies, races and proves on one in so many.
const STUDIED: u64 = 14;
const RACED: u64 = 5;
const PROVED: u64 = 2;
/// The proposals that race, which double after a failure. One in so many is tried as an exception too.
const PROPOSALS: usize = 8;
const EXCEPTIONS: usize = 4;
/// By how many standard errors a new tip must gain, and a new number.
const PROOF: f64 = 3.0;
const RETUNING: f64 = 1.5;
/// The search ends after so many steps in a row that prove nothing.
const PATIENCE: usize = 2;
/// A tip is changed at most so many times in a row, since noise could change it for ever.
const MOST_CHANGES: usize = 3;

pub enum Aim {
    /// Finds at most so many tips. With 0, it prices those that the bot has.
    Find(usize),
    /// Prices these on top of the bot.
    Try(Vec<String>),
}

pub struct Coach<G: HasBots> {
    pub bot: Entrant<G>,
    /// They count equally.
    pub opponents: Vec<Entrant<G>>,
    pub rules: G::Rules,
    /// The games behind each figure. The default depends on how quick the bots are.
    pub games: Option<u64>,
    pub seed: u64,
    /// The language of the sentences: 0 for English and 1 for Italian.
    pub lang: usize,
}

/// How the work is run and followed.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    /// Without one, all is played on this thread.
    pub pool: Option<&'a ThreadPool>,
    pub stop: &'a AtomicBool,
    /// Is told how many more games are done, and how many tips there are now.
    pub played: &'a (dyn Fn(u64) + Sync),
    pub proved: &'a dyn Fn(usize),
}

impl<G: HasBots> Coach<G> {
    /// The lesson, and the bot that has learnt it. After a stop, they have the tips that were proved until then.
    #[inline(never)]
    pub fn teach(&self, aim: &Aim, progress: Progress<'_>) -> Result<(Lesson<G>, Entrant<G>), BadBot> {
        let Progress { pool, stop, played, proved } = progress;
        let (bot, mut tips) = self.start(aim)?;
        let opponents = self.opponents.iter().map(Entrant::keeping_processes).collect();
        let referee = Referee { bot: bot.keeping_processes(), opponents, rules: self.rules, pool, stop, played };
        let games = 2 * referee.pairs_in(self.games()?) * self.opponents.len() as u64;
        let mut search = Search { referee: &referee, games, seeds: BotRng::stream(self.seed, 1), proved };
        let found = if let &Aim::Find(most @ 1..) = aim { search.find(&mut tips, most) } else { Ok(()) };

        let taught = referee.bot_with(&tips);
        let said = |tip: &Tip<G>| Priced {
            tip: tip.to_string(),
            says: taught.says(tip)[self.lang].clone(),
            moment: tip.action.moment(),
            ..Priced::default()
        };
        let mut lesson = Lesson {
            format: 1,
            game: G::NAME,
            rules: self.rules,
            seed: self.seed,
            bot: self.bot.name().into(),
            memory: Some(taught.memory()).filter(|&memory| memory < 1.0),
            against: self.opponents.iter().map(|opponent| opponent.name().into()).collect(),
            games,
            before: None,
            score: None,
            gain: None,
            gain_ci: None,
            tips: tips.iter().map(said).collect(),
            interrupted: false,
        };
        match found.and_then(|()| lesson.price(&referee, &tips)) {
            Err(_) if stop.load(Relaxed) => lesson.interrupted = true,
            result => result?,
        }
        Ok((lesson, taught))
    }

    /// The bot beneath the tips in question, and those that are known already.
    fn start(&self, aim: &Aim) -> Result<(Entrant<G>, Vec<Tip<G>>), BadBot> {
        self.games()?;
        match aim {
            Aim::Find(0) if self.bot.tips().is_empty() => Err(BadBot("the bot has no tips to price".into())),
            Aim::Find(0) => Ok((self.bot.clone().without_tips(), self.bot.tips().to_vec())),
            // The search tries lists of one tip more.
            Aim::Find(most) if most + self.bot.tips().len() >= MAX_TIPS => {
                Err(BadBot(format!("the coach takes a bot to at most {} tips", MAX_TIPS - 1)))
            }
            Aim::Find(_) => Ok((self.bot.clone(), Vec::new())),
            Aim::Try(texts) => {
                Ok((self.bot.clone(), self.bot.clone().with_tips(texts)?.tips()[..texts.len()].to_vec()))
            }
        }
    }

    /// Checks the aim, and says which of its sayings will not do what their writer meant.
    pub fn warnings(&self, aim: &Aim) -> Result<Vec<String>, BadBot> {
        let (base, sayings) = self.start(aim)?;
        let Aim::Try(_) = aim else { return Ok(Vec::new()) };
        let count = sayings.len();
        let mut warnings = Vec::from_iter(sayings.iter().filter_map(|tip| tip.idle_condition(self.rules)));
        warnings.extend(base.under(sayings)?.hidden_tips(count).map(|(_, warning)| warning));
        Ok(warnings)
    }

    fn games(&self) -> Result<u64, BadBot> {
        let usual = |bot: &Entrant<G>| match bot.strategy() {
            Some(_) => G::coach_games(self.rules),
            None if bot.params().declared("samples").is_ok() => 2000,
            None => 40_000,
        };
        let games = self.games.unwrap_or_else(|| self.opponents.iter().map(usual).fold(usual(&self.bot), u64::min));
        let refusal = || BadBot(format!("the coach takes from {FEWEST_GAMES} to {} games", grouped(MOST_GAMES)));
        Some(games).filter(|games| (FEWEST_GAMES..=MOST_GAMES).contains(games)).ok_or_else(refusal)
    }
}

struct Search<'a, G: HasBots> {
    referee: &'a Referee<'a, G>,
    games: u64,
    /// Each use of deals gets a seed of its own.
    seeds: BotRng,
    proved: &'a dyn Fn(usize),
}

impl<G: HasBots> Search<'_, G> {
    /// `tips` holds only what has been proved, whenever this ends.
    fn find(&mut self, tips: &mut Vec<Tip<G>>, most: usize) -> Result<(), BadBot> {
        self.grow(tips, most, true)?;
        let Referee { bot, opponents, .. } = self.referee;
        if !G::MOMENTS_INTERACT || opponents.iter().chain([bot]).any(|bot| bot.strategy().is_none()) {
            return Ok(());
        }
        // The first tips were chosen for a bot that played much worse, and may now stand in the way of better ones.
        for moment in 0..G::Action::MOMENTS.len() {
            let mut afresh = Vec::from_iter(tips.iter().filter(|tip| tip.action.moment() != moment).cloned());
            if afresh.len() < tips.len() {
                self.grow(&mut afresh, most, false)?;
                if self.proves(&Runner { handicap: charge(&afresh) - charge(tips), tips: afresh.clone() }, tips)? {
                    *tips = afresh;
                    (self.proved)(tips.len());
                }
            }
        }
        Ok(())
    }

    fn grow(&mut self, tips: &mut Vec<Tip<G>>, most: usize, is_shown: bool) -> Result<(), BadBot> {
        let mut failures = 0;
        // A step may sharpen a tip or displace one, and so add none.
        for _ in 0..3 * most + PATIENCE {
            let runners = self.propose(tips, PROPOSALS << failures)?;
            let winner = self.referee.race(tips, runners, self.seeds.next_u64(), self.games / RACED)?;
            match winner {
                Some((winner, _)) if self.proves(&winner, tips)? => (*tips, failures) = (winner.tips, 0),
                _ => failures += 1,
            }
            if is_shown {
                (self.proved)(tips.len());
            }
            // Other words are tried only where the search would end, since they are many.
            let is_ending = tips.len() >= most || failures == 1;
            if failures == 0 || is_ending {
                self.polish(tips, is_ending)?;
            }
            if tips.len() >= most || failures == PATIENCE {
                break;
            }
        }
        Ok(())
    }

    fn propose(&mut self, tips: &[Tip<G>], count: usize) -> Result<Vec<Runner<G>>, BadBot> {
        let (referee, pairs) = (self.referee, self.referee.pairs_in((self.games / STUDIED).max(500)));
        let studied = referee.duels(tips, self.seeds.next_u64(), 0..pairs, |duel| duel.study())?;
        let positions = Positions::by_moment(studied.into_iter().flatten(), tips);
        let charge = 100.0 * CONDITION_CHARGE * (2 * pairs * referee.opponents.len() as u64) as f64;
        let deviations = G::deviations(referee.rules);
        let actions = Vec::from_iter(G::Action::all().into_iter().filter(|action| action.is_definite()));
        let proposals =
            referee.map(&actions, |&action| Ok(positions[action.moment()].propose(action, &deviations, charge)))?;
        let mut proposals = Vec::from_iter(proposals.into_iter().flatten());
        proposals.sort_by(|one, other| other.merit.total_cmp(&one.merit));
        let lists = proposals.iter().take(count).flat_map(|it| edits::with_proposal(tips, referee.bot.tips(), it));
        let exceptions = proposals.iter().take(count / EXCEPTIONS).flat_map(|it| edits::with_exception(tips, it));
        Ok(self.runners(tips, lists.chain(exceptions)))
    }

    fn proves(&mut self, runner: &Runner<G>, tips: &[Tip<G>]) -> Result<bool, BadBot> {
        let (seed, pairs) = (self.seeds.next_u64(), self.referee.pairs_in(self.games / PROVED));
        let scores = |tips| self.referee.scores(tips, seed, 0..pairs);
        let gain = Gains::between(&scores(&runner.tips)?, &scores(tips)?);
        Ok(gain.mean > runner.handicap.max(PROOF * standard_error(gain)))
    }

    /// Tunes each tip's numbers again, and drops what no longer earns its place.
    fn polish(&mut self, tips: &mut Vec<Tip<G>>, rewords: bool) -> Result<(), BadBot> {
        let (mut place, mut changes) = (0, 0);
        while place < tips.len() {
            let reworded = if rewords { edits::reworded(tips, place) } else { Vec::new() };
            let runners = self.runners(tips, edits::around(tips, place).into_iter().chain(reworded));
            let winner = self.referee.race(tips, runners, self.seeds.next_u64(), self.games / RACED)?;
            let is_better = |(runner, gain): &(Runner<G>, _)| {
                let doubt = if runner.handicap < 0.0 { 0.0 } else { RETUNING * standard_error(*gain) };
                gain.mean > runner.handicap + doubt
            };
            match winner.filter(is_better) {
                Some((runner, _)) => (*tips, changes) = (runner.tips, changes + 1),
                None => changes = MOST_CHANGES,
            }
            if changes == MOST_CHANGES {
                (place, changes) = (place + 1, 0);
            }
        }
        Ok(())
    }

    /// The tidy ones among some lists, each once, and each with what it costs beyond the present list.
    fn runners(&self, present: &[Tip<G>], lists: impl IntoIterator<Item = Vec<Tip<G>>>) -> Vec<Runner<G>> {
        let text = |tips: &[Tip<G>]| Vec::from_iter(tips.iter().map(Tip::to_string));
        let mut seen = std::collections::HashSet::from([text(present)]);
        let tidy = lists.into_iter().filter_map(|list| edits::tidied(&list, self.referee.bot.tips()));
        let new = tidy.filter(|list| seen.insert(text(list)));
        new.map(|tips| Runner { handicap: charge(&tips) - charge(present), tips }).collect()
    }
}
