//! A bot's positions, each with what its other moves would have gained.

use std::collections::BTreeMap;
use std::sync::mpsc::{Sender, channel};

use arrayvec::ArrayVec;

use super::duel::{Duel, Seatings, seat_in};
use crate::ai::{BadBot, Entrant, HasBots};
use crate::cards::BotRng;
use crate::game::driver::{Driver, Pause, Seated};
use crate::game::{Bot, BySeat, Fact, Forfeit, Record, Scoreline, Seat, Seeded, forced};
use crate::sim::scalar::TwoBots;
use crate::tips::{Comparison, Condition, Deviation, Moves, Number, plainest};

pub(super) const MOST_FACTS: usize = 23;
const MOST_DEVIATIONS: usize = 12;
/// A stage of the game is not worth playing again if fewer than one game in so many reaches it.
const RAREST: usize = 16;

pub(super) struct Position<G: HasBots> {
    pub moment: usize,
    /// Each as a byte, from the fact's [`origin`].
    pub facts: [u8; MOST_FACTS],
    pub sets: G::Sets,
    /// What each deviation gains over the move that was made, in hundredths of a win. It is 0 where that is not known.
    pub gains: [i8; MOST_DEVIATIONS],
}

/// The value of a fact that is stored as 0. No useful tip looks further down, or 255 further up.
pub(super) fn origin<G: HasBots>(fact: &Fact<G>) -> i16 {
    (*fact.range().start()).clamp(-64, 0)
}

/// Passes on what a bot is asked, as that bot remembers it.
struct Watched<G: HasBots, B> {
    bot: B,
    positions: Sender<Option<Position<G>>>,
}

impl<G: HasBots, B: Bot<G>> Bot<G> for Watched<G, B> {
    fn start(&mut self, seat: Seat, seed: u64) {
        self.bot.start(seat, seed);
    }

    fn observe(&mut self, event: G::Event) {
        self.bot.observe(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let position = G::moment(view).filter(|_| forced::<G>(view).is_none()).map(|moment| {
            let mut facts = [0; MOST_FACTS];
            for (byte, fact) in facts.iter_mut().zip(G::FACTS) {
                *byte = Fact::<G>::byte((fact.of)(view), origin(fact));
            }
            Position { moment, facts, sets: G::sets(view, moment), gains: [0; MOST_DEVIATIONS] }
        });
        self.positions.send(position).expect("the study outlasts its games");
        self.bot.choose(view, rng)
    }
}

/// In hundredths of a win: mostly the result, and partly the lead in points, which is less noisy.
fn worth<G: HasBots>(Scoreline { outcome, totals: BySeat([zero, one]), .. }: Scoreline, seat: Seat) -> i8 {
    let lead = (f32::from(zero.abs_diff(one)) / G::CLEAR_LEAD).min(1.0);
    (outcome.result(seat) * (35.0 + 15.0 * lead)).round() as i8
}

impl<G: HasBots> Duel<'_, G> {
    /// The positions of these games in which the bot had a choice.
    pub(super) fn study(&self) -> Result<Vec<Position<G>>, BadBot> {
        let (sender, asked) = channel();
        let watched = |seat| self.bot.wrapped(self.rules, seat, |bot| Watched { bot, positions: sender.clone() });
        let mut seatings = self.seatings(watched)?;
        let deviations = G::deviations(self.rules);
        if self.strategies().is_some() {
            let (mut positions, mut worths) = (Vec::new(), Vec::new());
            for (game, index) in self.games().enumerate() {
                worths.push(worth::<G>(self.play(&mut seatings, self.blank(), index)?, seat_in(index)));
                positions.extend(asked.try_iter().flatten().map(|position| (game, position)));
            }
            self.deviate_in_lanes(&deviations, &mut positions, &worths);
            return Ok(positions.into_iter().map(|(_, position)| position).collect());
        }
        let mut stand_ins = StandIns::new(self)?;
        let mut positions = Vec::new();
        for index in self.games() {
            let mut record = Record::new(&self.rules, Seat::Zero, BySeat::unnamed());
            self.play(&mut seatings, &mut record, index)?;
            record.for_each_move(|made| {
                let Some(mut position) =
                    (made.seat == seat_in(index)).then(|| asked.try_recv().ok()).flatten().flatten()
                else {
                    return;
                };
                stand_ins.deviate(&deviations, &mut position, made.before, made.mv, index, self.seed);
                positions.push(position);
            });
        }
        Ok(positions)
    }

    /// Plays all the games again for each stage and each deviation, which then comes before the bot's tips.
    fn deviate_in_lanes(&self, deviations: &[Deviation], positions: &mut [(usize, Position<G>)], worths: &[i8]) {
        let clock = G::CLOCK.iter().map(|&(name, step)| (G::FACTS.iter().position(|fact| fact.name == name), step));
        let clock: Vec<(usize, u8)> =
            clock.map(|(fact, step)| (fact.expect("a clock is made of facts"), step)).collect();
        let mut stages = BTreeMap::<ArrayVec<u8, 2>, Vec<&mut (usize, Position<G>)>>::new();
        for entry in positions {
            let stage = clock.iter().map(|&(fact, step)| (entry.1.facts[fact] - 1) / step * step + 1);
            stages.entry(stage.collect()).or_default().push(entry);
        }
        let [bot, opponent] = self.strategies().expect("both play in lanes");
        for (stage, mut entries) in stages.into_iter().filter(|(_, entries)| entries.len() * RAREST >= worths.len()) {
            let bounds = clock.iter().zip(stage).flat_map(|(&(fact, step), first)| {
                let bound = |comparison, number: f64| Condition { fact, comparison, number: Number::Written(number) };
                [bound(Comparison::AtLeast, first.into()), bound(Comparison::Below, f64::from(first) + f64::from(step))]
            });
            let bounds = Vec::from_iter(bounds);
            for (place, deviation) in deviations.iter().enumerate() {
                let mut deviant = bot.clone();
                deviant.tips.begin_with::<G>(deviation, &bounds);
                let played = self.in_lanes(&[deviant, opponent.clone()]);
                for (game, position) in entries.iter_mut().filter(|entry| deviation.moments.contains(&entry.1.moment)) {
                    let gain = |scoreline| worth::<G>(scoreline, seat_in(*game as u64)) - worths[*game];
                    position.gains[place] = played[*game].map_or(0, gain);
                }
            }
        }
    }
}

/// For the even games and the odd ones, the bots that play on where the real ones are too slow for the lanes.
struct StandIns<G: HasBots>(Seatings<G>);

impl<G: HasBots> StandIns<G> {
    fn new(duel: &Duel<'_, G>) -> Result<StandIns<G>, BadBot> {
        let [bot, opponent] = [duel.bot, duel.opponent].map(Entrant::stand_in);
        let duel = Duel { bot: &bot, opponent: &opponent, pairs: 0..0, ..*duel };
        duel.seatings(|seat| bot.seated(duel.rules, seat)).map(StandIns)
    }

    fn deviate(
        &mut self,
        deviations: &[Deviation],
        position: &mut Position<G>,
        game: &G,
        played: G::Move,
        index: u64,
        seed: u64,
    ) {
        let (seat, sets) = (seat_in(index), position.sets);
        let mut usual = None;
        for (gain, deviation) in position.gains.iter_mut().zip(deviations) {
            if !deviation.moments.contains(&position.moment) {
                continue;
            }
            let moves = deviation.pattern.moves(sets.as_ref(), sets.as_ref()[0]);
            // The sets are of what the bot remembers, so a swap may be another in the whole view.
            let view = G::with_only(game.view(seat), moves);
            let Some(mv) = (!moves.is_none()).then(|| plainest::<G>(view)).filter(|&mv| mv != played) else { continue };
            let usual = *usual.get_or_insert_with(|| self.play_on(game, played, index, seed));
            *gain = self.play_on(game, mv, index, seed).zip(usual).map_or(0, |(worth, usual)| worth - usual);
        }
    }

    /// It is `None` if the move is illegal.
    fn play_on(&mut self, game: &G, mv: G::Move, index: u64, seed: u64) -> Option<i8> {
        let seats = &mut self.0[(index % 2) as usize];
        for Seated { rng, .. } in &mut seats.0 {
            *rng = BotRng::stream(seed, index);
        }
        let mut driver = Driver::start(game.clone(), TwoBots::<_, true>(seats), Seeded::new(seed, index / 2));
        driver.answer(mv);
        let Pause::Over(outcome) = driver.advance() else { unreachable!("both seats have a bot") };
        driver.forfeit.is_none().then(|| worth::<G>(Scoreline::of(&driver.board, outcome), seat_in(index)))
    }
}
