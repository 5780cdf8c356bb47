//! A game together with its history.

mod json;
mod line;

pub use json::BadRecord;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{BySeat, Chance, Forfeit, Game, Illegal, Next, Outcome, Seat, View};
use crate::cards::{BotRng, Card, CardSet, Deck, Face};
use crate::support::json::Keys;

const RETRIED_AFTER: &str = "retried_after";

/// A game and every card and move that led to it. It grows only by legal steps, so it always replays.
///
/// It serializes as one line of a `.jsonl` file, and [`str::parse`] reads and verifies such a line.
///
/// ```
/// use mazzo::briscola::Briscola;
/// use mazzo::game::Record;
///
/// let bot = mazzo::ai::Roster::<Briscola>::default().resolve("novice")?;
/// let played = mazzo::sim::Sim::new([bot.clone(), bot], 10, 1).game(7)?;
/// let record: Record<Briscola> = serde_json::to_string(&played)?.parse()?;
/// assert_eq!((record.rounds()[0].moves.len(), record.outcome()), (40, played.outcome()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    /// The players' names.
    pub players: BySeat<String>,
    /// Keys beyond the format's own, such as a run's seed. They survive reading and writing.
    #[doc(hidden)]
    pub extra: Keys,
    game: G,
    rounds: Vec<Round<G>>,
    forfeit: Option<(Seat, Forfeit)>,
    /// The result that the forfeit came too late to change.
    decided: Option<Outcome>,
}

/// One deal and what was played on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Round<G: Game> {
    /// Who started.
    pub first: Seat,
    /// The cards as dealt. Where a record leaves a card unnamed, one that fits the moves stands in.
    pub deck: Deck,
    /// Each new stock, in drawing order.
    pub reshuffles: Vec<Vec<Card>>,
    /// Every move, forced ones too.
    pub moves: Vec<G::Move>,
    /// The points, once the round is over.
    pub points: Option<BySeat<u16>>,
    pub(crate) gaps: Gaps,
}

/// What the record of a real game leaves unnamed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gaps {
    /// A bit for each place in the deck.
    places: u64,
    /// Whether a seat's hands had to be guessed.
    hands: BySeat<bool>,
}

impl<G: Game> Serialize for Round<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut round = serializer.serialize_struct("Round", 5)?;
        round.serialize_field("first", &self.first)?;
        round.serialize_field("deck", &self.faces()[..])?;
        round.serialize_field("reshuffles", &self.reshuffles)?;
        round.serialize_field("moves", &self.moves)?;
        round.serialize_field("points", &self.points)?;
        round.end()
    }
}

impl Gaps {
    /// A deck with a card in each place, and what was missing from it.
    pub(crate) fn fill<G: Game>(
        first: Seat,
        faces: &[Face],
        moves: &[G::Move],
        names: &BySeat<String>,
    ) -> Result<(Deck, Gaps), String> {
        let (mut cards, mut gaps) = (Vec::with_capacity(faces.len()), Gaps::default());
        cards.extend(faces.iter().filter_map(|face| face.card()));
        if cards.len() < faces.len() {
            (cards, gaps.hands) = G::fill_deck(first, faces, moves, names)?;
            gaps.places = faces.iter().rev().fold(0, |places, face| places << 1 | u64::from(face.card().is_none()));
        }
        Ok((Deck::try_from(&cards[..]).map_err(|error| error.to_string())?, gaps))
    }
}

/// A move of a recorded game.
pub(crate) struct Made<'a, G: Game> {
    pub before: &'a G,
    /// The whole events of the round so far, from its deal. So their count is the move's number in the round.
    pub events: &'a [G::Event],
    pub seat: Seat,
    pub mv: G::Move,
}

impl<G: Game> Round<G> {
    pub(crate) fn new(first: Seat, deck: Deck, moves: Vec<G::Move>) -> Round<G> {
        Round { first, deck, reshuffles: Vec::new(), moves, points: None, gaps: Gaps::default() }
    }

    /// The deck as it was recorded.
    fn faces(&self) -> [Face; 40] {
        std::array::from_fn(|place| Face::of(self.deck.cards()[place], self.gaps.places >> place & 1 == 0))
    }

    /// Deals and plays the round in a game that waits for it. `step` is as in [`Record::replay`].
    pub(crate) fn replay(&self, game: &mut G, mut step: impl FnMut(&G, Option<G::Move>, G::Event)) {
        let event = game.deal(&self.deck).expect("a recorded deal was due");
        step(game, None, event);
        let mut chance = Recorded::new(self.deck, &self.reshuffles);
        for &mv in &self.moves {
            let event = game.play(mv, &mut chance).expect("a recorded move was legal");
            step(game, Some(mv), event);
        }
    }

    /// The cards of the deck if `nth` is 0, and else those of that reshuffle.
    pub(crate) fn shuffle_mut(&mut self, nth: usize) -> &mut [Card] {
        if nth == 0 { self.deck.cards_mut() } else { &mut self.reshuffles[nth - 1] }
    }
}

impl<G: Game> Record<G> {
    /// A game that waits for its first deal.
    pub fn new(rules: &G::Rules, first: Seat, players: BySeat<String>) -> Record<G> {
        let game = G::new(rules, first);
        Record { players, extra: Keys::default(), game, rounds: Vec::new(), forfeit: None, decided: None }
    }

    /// The game of these rounds. There must be at least one, and their moves must be legal.
    pub(crate) fn of_rounds(rules: &G::Rules, players: BySeat<String>, mut rounds: Vec<Round<G>>) -> Record<G> {
        let mut record = Record::<G>::new(rules, rounds[0].first, players);
        for round in &mut rounds {
            round.replay(&mut record.game, |_, _, _| {});
            round.points = record.game.round_points();
        }
        Record { rounds, ..record }
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The rounds dealt so far.
    pub fn rounds(&self) -> &[Round<G>] {
        &self.rounds
    }

    /// Whether every card that a seat has held is known, and when it came.
    #[doc(hidden)]
    pub fn knows_hands_of(&self, seat: Seat) -> bool {
        !self.rounds.iter().any(|round| round.gaps.hands[seat])
    }

    /// Whether no card of its decks is left unnamed.
    #[doc(hidden)]
    pub fn is_whole(&self) -> bool {
        self.rounds.iter().all(|round| round.gaps.places == 0)
    }

    /// Notes that the moves so far were another game's, and that this one goes on from there.
    #[doc(hidden)]
    pub fn mark_retry(&mut self) {
        self.extra.set(RETRIED_AFTER, &(self.rounds.len(), self.rounds.last().map_or(0, |round| round.moves.len())));
    }

    /// The round, and the moves in it, that came before this game's own.
    pub(crate) fn retried_after(&self) -> (usize, usize) {
        self.extra.parse(RETRIED_AFTER).unwrap_or_default()
    }

    /// As [`Game::next`], except that a forfeit ends the game too.
    pub fn next(&self) -> Next {
        match self.forfeit {
            Some((seat, _)) => Next::Over(self.decided.unwrap_or(Outcome::forfeited_by(seat))),
            None => self.game.next(),
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Next::Over(outcome) = self.next() { Some(outcome) } else { None }
    }

    /// Who forfeited, and why.
    pub fn forfeited(&self) -> Option<(Seat, &Forfeit)> {
        self.forfeit.as_ref().map(|(seat, why)| (*seat, why))
    }

    /// Deals and records a round.
    ///
    /// # Errors
    ///
    /// If no deal is due.
    pub fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        if self.forfeit.is_some() {
            return Err(Illegal::NoDealDue);
        }
        let event = self.game.deal(deck)?;
        let first = self.game.first();
        self.rounds.push(Round::new(first, *deck, Vec::with_capacity(40)));
        Ok(event)
    }

    /// Makes and records a move.
    ///
    /// # Errors
    ///
    /// If the move is not legal now.
    #[inline(always)]
    pub fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        let round = self.rounds.last_mut().filter(|_| self.forfeit.is_none()).ok_or(Illegal::NoRound)?;
        let event = self.game.play(mv, &mut Noting { chance, reshuffles: &mut round.reshuffles })?;
        round.moves.push(mv);
        round.points = self.game.round_points();
        Ok(event)
    }

    /// Ends the game as a loss for `seat`. A game that is already over stays as it ended.
    pub fn forfeit(&mut self, seat: Seat, why: Forfeit) {
        if self.outcome().is_none() {
            self.forfeit = Some((seat, why));
        }
    }

    /// Ends the game because `seat` plays no further. That loses it, unless it was already decided otherwise.
    pub fn give_up(&mut self, seat: Seat, why: Forfeit) {
        if self.outcome().is_none() {
            self.decided = self.game.settled().filter(|outcome| outcome.winner != Some(!seat));
            self.forfeit = Some((seat, why));
        }
    }

    /// Whether the game was [given up](Record::give_up) too late for that to lose it.
    pub fn was_decided(&self) -> bool {
        self.decided.is_some()
    }

    /// Takes over the forfeit, if any, of a game that has had the same moves in public.
    pub(crate) fn end_like(&mut self, other: &Record<G>) {
        self.forfeit = other.forfeit.clone();
        self.decided = other.decided;
    }

    /// Plays the game again. `step` gets the game after each deal or move, the move if it was one, and the whole event.
    pub fn replay(&self, mut step: impl FnMut(&G, Option<G::Move>, G::Event)) {
        let Some(opening) = self.rounds.first() else { return };
        let mut game = G::new(&self.game.rules(), opening.first);
        for round in &self.rounds {
            round.replay(&mut game, &mut step);
        }
    }

    /// Every event so far, as a seat saw it.
    #[doc(hidden)]
    pub fn events(&self, seat: Seat) -> Vec<G::Event> {
        let mut events = Vec::new();
        self.replay(|_, _, event| events.push(G::redact(event, Some(seat))));
        events
    }

    /// The whole events of each round.
    pub(crate) fn rounds_of_events(&self) -> Vec<Vec<G::Event>> {
        let mut rounds = vec![Vec::new(); self.rounds.len()];
        self.replay(|game, _, event| rounds[usize::from(game.rounds()) - 1].push(event));
        rounds
    }

    /// A seat's view as it stands, as the bot protocol gives it.
    #[doc(hidden)]
    pub fn describe(&self, seat: Seat) -> G::Description {
        self.game.view(seat).describe(&self.events(seat))
    }

    /// How many moves have been made, in all rounds.
    pub fn count_moves(&self) -> usize {
        self.rounds.iter().map(|round| round.moves.len()).sum()
    }

    /// It differs between any two games that went differently, and does not depend on the players' names.
    pub(crate) fn digest(&self) -> u64 {
        let mix = |digest, number: u64| BotRng::stream(digest, number).next_u64();
        self.rounds.iter().fold(self.forfeit.as_ref().map_or(2, |(seat, _)| seat.index() as u64), |digest, round| {
            let stocks = round.reshuffles.iter().flatten().map(|card| card.index() as u64);
            let moves = round.moves.iter().flat_map(|mv| mv.as_ref().bytes().map(u64::from));
            [round.deck.digest(), round.first.index() as u64].into_iter().chain(stocks).chain(moves).fold(digest, mix)
        })
    }

    /// Plays the game again, and shows `visit` each move with the game as it stood before.
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(Made<'_, G>)) {
        let mut before = self.game.clone();
        let mut events = Vec::new();
        self.replay(|game, mv, event| {
            match (mv, before.next()) {
                (Some(mv), Next::Move(seat)) => visit(Made { before: &before, events: &events, seat, mv }),
                _ => events.clear(),
            }
            events.push(event);
            before.clone_from(game);
        });
    }

    /// The same game if two cards had changed places in its latest shuffle. No move may have depended on either.
    #[doc(hidden)]
    pub fn with_exchanged(&self, one: Card, other: Card) -> Record<G> {
        let mut rounds = self.rounds.clone();
        if let Some(round) = rounds.last_mut() {
            for card in round.shuffle_mut(round.reshuffles.len()) {
                *card = card.exchanging(one, other);
            }
        }
        Record::of_rounds(&self.game.rules(), self.players.clone(), rounds)
    }

    /// The game as it stood when the move after this many was due, or when it ended. It is not forfeited.
    #[doc(hidden)]
    pub fn first_moves(&self, mut count: usize) -> Record<G> {
        let first = self.rounds.first().map_or(self.game.first(), |round| round.first);
        let mut record = Record::new(&self.game.rules(), first, self.players.clone());
        for round in &self.rounds {
            if record.deal(&round.deck).is_err() {
                break;
            }
            record.rounds.last_mut().expect("it has been dealt").gaps = round.gaps;
            let mut chance = Recorded::new(round.deck, &round.reshuffles);
            for &mv in round.moves.iter().take(count) {
                record.play(mv, &mut chance).expect("a recorded move was legal");
                count -= 1;
            }
        }
        record
    }

    /// As [`replay`](Record::replay), but `step` gets the record as it stood after each event.
    #[doc(hidden)]
    pub fn retrace(&self, mut step: impl FnMut(&Record<G>, G::Event)) {
        let mut so_far = Record::new(&self.game.rules(), self.game.first(), self.players.clone());
        self.replay(|game, mv, event| {
            let rounds = usize::from(game.rounds());
            if mv.is_none() {
                so_far.rounds.push(Round { moves: Vec::new(), ..self.rounds[rounds - 1].clone() });
            }
            let round = &mut so_far.rounds[rounds - 1];
            round.moves.extend(mv);
            round.points = game.round_points();
            so_far.game = game.clone();
            step(&so_far, event);
        });
    }
}

/// Passes another chance through, and notes its reshuffles.
struct Noting<'a, C> {
    chance: &'a mut C,
    reshuffles: &'a mut Vec<Vec<Card>>,
}

impl<C: Chance> Chance for Noting<'_, C> {
    fn deck(&mut self, round: u16) -> Deck {
        self.chance.deck(round)
    }

    fn reshuffle(&mut self, round: u16, nth: u8, pile: &mut [Card]) {
        self.chance.reshuffle(round, nth, pile);
        self.reshuffles.push(pile.to_vec());
    }
}

/// The chance of one recorded round.
pub(crate) struct Recorded<'a> {
    deck: Deck,
    reshuffles: &'a [Vec<Card>],
    /// The number of a reshuffle that was missing, or did not hold the pile's cards.
    pub misfit: Option<u8>,
}

impl Recorded<'_> {
    pub(crate) fn new(deck: Deck, reshuffles: &[Vec<Card>]) -> Recorded<'_> {
        Recorded { deck, reshuffles, misfit: None }
    }
}

impl Chance for Recorded<'_> {
    fn deck(&mut self, _round: u16) -> Deck {
        self.deck
    }

    fn reshuffle(&mut self, _round: u16, nth: u8, pile: &mut [Card]) {
        let contents = |cards: &[Card]| (cards.len(), cards.iter().copied().collect::<CardSet>());
        match self.reshuffles.get(usize::from(nth) - 1) {
            Some(stock) if contents(stock) == contents(pile) => pile.copy_from_slice(stock),
            _ => self.misfit = Some(nth),
        }
    }
}
