//! What some tips are worth, on deals that played no part in choosing them.

use std::sync::mpsc::{Sender, channel};

use serde::Serialize;

use super::duel::Duel;
use super::edits::without;
use super::referee::{Gains, Referee};
use crate::ai::{BadBot, HasBots};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Seat, View, forced};
use crate::tips::{Checklist, Tip, Tipped};

/// How often a tip fits is counted in one game of so many.
const COUNTED: u64 = 50;

/// Its figures are missing if the coach was interrupted.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Lesson<G: HasBots> {
    pub(super) format: u32,
    pub(super) game: &'static str,
    pub rules: G::Rules,
    pub seed: u64,
    pub bot: String,
    /// Only if the bot forgets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<f32>,
    pub against: Vec<String>,
    /// On which each figure was measured.
    pub games: u64,
    /// The score without the tips, and with them.
    pub before: Option<f64>,
    pub score: Option<f64>,
    pub gain: Option<f64>,
    pub gain_ci: Option<[f64; 2]>,
    /// In the order of play.
    pub tips: Vec<Priced>,
    pub interrupted: bool,
}

#[derive(Default, Serialize)]
pub struct Priced {
    pub tip: String,
    pub says: String,
    #[serde(skip)]
    pub moment: usize,
    /// What the bot loses without it.
    pub gain: Option<f64>,
    pub gain_ci: Option<[f64; 2]>,
    /// The times a game that it fits, and that it changes the move.
    pub fits: Option<f64>,
    pub overrules: Option<f64>,
}

impl<G: HasBots> Lesson<G> {
    /// Fills in the figures, all or none.
    pub(super) fn price(&mut self, referee: &Referee<'_, G>, tips: &[Tip<G>]) -> Result<(), BadBot> {
        let pairs = self.games / 2 / referee.opponents.len() as u64;
        let scores = |tips: &[Tip<G>]| referee.scores(tips, self.seed, 0..pairs);
        let with = scores(tips)?;
        let without = |place| Ok(Gains::between(&with, &scores(&without(tips, place))?));
        let gains = (0..tips.len()).map(without).collect::<Result<Vec<_>, BadBot>>()?;
        let gain = if let [only] = gains[..] { only } else { Gains::between(&with, &scores(&[])?) };
        let counted = pairs.div_ceil(COUNTED).max(pairs.min(100));
        let uses = referee.duels(tips, self.seed, 0..counted, |duel| duel.uses(tips.len()))?.concat();

        let score = with.iter().map(|&score| f64::from(score)).sum::<f64>() / 4.0 / with.len() as f64;
        (self.before, self.score) = (Some(score - gain.mean), Some(score));
        (self.gain, self.gain_ci) = (Some(gain.mean), Some(gain.interval()));
        let a_game = |times: usize| Some(times as f64 / (2 * counted * referee.opponents.len() as u64) as f64);
        for (place, (priced, gain)) in self.tips.iter_mut().zip(gains).enumerate() {
            let uses = || uses.iter().filter(|it| it.tip == place);
            (priced.gain, priced.gain_ci) = (Some(gain.mean), Some(gain.interval()));
            (priced.fits, priced.overrules) =
                (a_game(uses().count()), a_game(uses().filter(|it| it.overrules).count()));
        }
        Ok(())
    }
}

/// A time that a tip fitted.
#[derive(Clone, Copy)]
struct Use {
    tip: usize,
    overrules: bool,
}

/// A bot that tells of each use of its first tips.
struct Counting<B> {
    bot: Tipped<B>,
    /// For each of those, the tips as far as it, and all tips but it.
    lists: Vec<[Checklist; 2]>,
    uses: Sender<Use>,
}

impl<G: HasBots, B: Bot<G>> Bot<G> for Counting<B> {
    fn start(&mut self, seat: Seat, seed: u64) {
        self.bot.start(seat, seed);
    }

    fn observe(&mut self, event: G::Event) {
        self.bot.observe(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let luck = rng.clone();
        let mv = self.bot.choose(view, rng)?;
        let mut left = (view.legal().as_ref().len(), false);
        for (tip, [so_far, all_others]) in self.lists.iter_mut().enumerate().filter(|_| forced::<G>(view).is_none()) {
            let now = so_far.narrow::<G>(view).map_or(left, |(view, is_told)| (view.legal().as_ref().len(), is_told));
            if std::mem::replace(&mut left, now) != now {
                std::mem::swap(&mut self.bot.tips, all_others);
                let otherwise = self.bot.choose(view, &mut luck.clone());
                std::mem::swap(&mut self.bot.tips, all_others);
                self.uses.send(Use { tip, overrules: otherwise? != mv }).expect("the count outlasts its games");
            }
        }
        Ok(mv)
    }
}

impl<G: HasBots> Duel<'_, G> {
    /// Each use of the bot's first so many tips.
    fn uses(&self, count: usize) -> Result<Vec<Use>, BadBot> {
        let (sender, uses) = channel();
        let tips = self.bot.tips();
        let list = |tips: &[Tip<G>]| Checklist::new(tips, |name| self.bot.params()[name]);
        let lists = Vec::from_iter((0..count).map(|place| [list(&tips[..=place]), list(&without(tips, place))]));
        let counting = |bot| Counting { bot, lists: lists.clone(), uses: sender.clone() };
        let mut seatings = self.seatings(|seat| self.bot.wrapped(self.rules, seat, counting))?;
        for index in self.games() {
            self.play(&mut seatings, self.blank(), index)?;
        }
        Ok(uses.try_iter().collect())
    }
}
