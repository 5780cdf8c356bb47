//! The whole state of a game of Cactus, and its rules of play.

use arrayvec::ArrayVec;

use crate::cactus::rules::field::{Field, Held};
use crate::cactus::rules::score::Score;
use crate::cactus::rules::{LOOK, MAX_TURNS, SPY, SWAP};
use crate::cactus::{CactusView, Description, Event, Move, Rules, Slot, Slots, value};
use crate::cards::{BotRng, Card, CardSet, Deck, Stock};
use crate::game::sealed::Sealed;
use crate::game::{BySeat, Chance, Game, Illegal, Next, Outcome, Rule, Seat, View};

/// The part of a turn that a round is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The mover peeks at two cards.
    Peek,
    /// The mover may match, or draws.
    Start,
    /// The mover has tried a match, and draws.
    Draw,
    /// The mover plays the drawn card.
    Play,
    /// The mover ends the turn or calls.
    Finish,
    /// No round is in play. The fields of the latest one lie face up.
    Shown,
}

/// Where the cards of a round lie, for a position whose moves are not known.
pub(in crate::cactus) struct Pose {
    pub fields: BySeat<Field>,
    pub drawn: Option<Card>,
    pub pile: Vec<Card>,
    pub stock: Vec<Card>,
    pub phase: Phase,
    pub turns: u8,
    pub called: bool,
}

/// A game of Cactus, a single round or a match, hidden cards included.
///
/// ```
/// use mazzo::cactus::{Cactus, Limit, Rules};
/// use mazzo::game::{Chance, Game, Next, Seat, Seeded};
///
/// let mut game = Cactus::new(&Rules::default().with_limit(Limit::USUAL), Seat::Zero);
/// assert_eq!(game.next(), Next::Deal);
/// game.deal(&Seeded::new(1, 0).deck(0))?;
/// assert_eq!(game.next(), Next::Move(Seat::Zero));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cactus {
    fields: BySeat<Field>,
    stock: Stock,
    pile: ArrayVec<Card, 40>,
    pile_total: u8,
    /// The card in the mover's hand, which counts only in [`Phase::Play`].
    drawn: Card,
    phase: Phase,
    turn: Seat,
    first: Seat,
    caller: Option<Seat>,
    round_turns: u8,
    turns: u32,
    reshuffles: u8,
    /// For each card, the number of the last reshuffle that put it in the stock. Everyone saw those cards go in, so
    /// even a face-down card is known to be one of its own batch.
    batch: [u8; 40],
    score: Score,
    outcome: Option<Outcome>,
    rules: Rules,
}

impl Cactus {
    /// A game that waits for a deal, with totals from earlier rounds.
    pub(in crate::cactus) fn with_totals(rules: &Rules, first: Seat, totals: BySeat<u16>) -> Cactus {
        Cactus { score: Score { totals, ..Score::default() }, ..Cactus::new(rules, first) }
    }

    /// The same game in the midst of a round, in which seat 0 is to move and no stock has been reshuffled.
    pub(in crate::cactus) fn posed(mut self, pose: Pose) -> Cactus {
        self.fields = pose.fields;
        self.phase = pose.phase;
        self.round_turns = pose.turns;
        self.turn = Seat::Zero;
        self.caller = pose.called.then_some(Seat::One);
        self.score.rounds = 1;
        self.drawn = pose.drawn.unwrap_or(self.drawn);
        self.stock.refill(&pose.stock);
        for card in pose.pile {
            self.put_on_pile(card);
        }
        self
    }

    /// How the mover's opponent finished its latest turn, and the game before that, as far as the present one tells.
    pub(in crate::cactus) fn latest_finish(&self) -> Option<(Cactus, Move)> {
        let round_turns = self.round_turns.checked_sub(1)?;
        let before = Cactus { turn: !self.turn, round_turns, caller: None, phase: Phase::Finish, ..self.clone() };
        Some((before, if self.caller.is_some() { Move::Cactus } else { Move::End }))
    }

    /// Lets a seat know the card in one of its slots.
    pub(in crate::cactus) fn show_to_owner(&mut self, owner: Seat, slot: Slot) {
        self.fields[owner].show(slot, owner).expect("the slot is filled");
    }

    /// The card in a slot, whoever knows it.
    pub fn card(&self, owner: Seat, slot: Slot) -> Option<Card> {
        self.fields[owner].card(slot).ok()
    }

    /// The cards left to draw, in drawing order.
    pub fn stock(&self) -> &[Card] {
        self.stock.cards()
    }

    #[inline]
    pub(in crate::cactus) fn field(&self, owner: Seat) -> &Field {
        &self.fields[owner]
    }

    #[inline]
    pub(in crate::cactus) fn pile(&self) -> &[Card] {
        &self.pile
    }

    #[inline]
    pub(in crate::cactus) fn pile_total(&self) -> u8 {
        self.pile_total
    }

    #[inline]
    pub(in crate::cactus) fn stock_len(&self) -> usize {
        self.stock.len()
    }

    /// The drawn card, if `seat` holds one.
    #[inline]
    pub(in crate::cactus) fn drawn_by(&self, seat: Seat) -> Option<Card> {
        (self.phase == Phase::Play && seat == self.turn).then_some(self.drawn)
    }

    #[inline]
    pub(in crate::cactus) fn phase(&self) -> Phase {
        self.phase
    }

    #[inline]
    pub(in crate::cactus) fn caller(&self) -> Option<Seat> {
        self.caller
    }

    #[inline]
    pub(in crate::cactus) fn round_turns(&self) -> u8 {
        self.round_turns
    }

    pub(in crate::cactus) fn reshuffles(&self) -> usize {
        self.reshuffles.into()
    }

    /// The number of the last reshuffle that put a card in the stock, or 0.
    pub(in crate::cactus) fn batch(&self, card: Card) -> usize {
        self.batch[card.index()].into()
    }

    /// The cards that `viewer` cannot place. `unknown` lists the slots of those in the fields.
    pub(in crate::cactus) fn hidden(&self, viewer: Seat, unknown: BySeat<Slots>) -> CardSet {
        let held = Seat::ALL
            .into_iter()
            .flat_map(|owner| unknown[owner].iter().filter_map(move |slot| self.card(owner, slot)));
        held.chain(self.drawn_by(!viewer)).chain(self.stock.cards().iter().copied()).collect()
    }

    /// The cards that neither seat can place, batch by batch.
    pub(in crate::cactus) fn unseen_by_both(&self) -> Vec<CardSet> {
        let mut batches = vec![CardSet::EMPTY; self.reshuffles() + 1];
        let mut add = |card: Card| batches[self.batch(card)] = batches[self.batch(card)].with(card);
        for field in &self.fields.0 {
            let known = field.known_to(Seat::Zero, Slots::EMPTY);
            (known.unknown() - known.known_to_opponent()).iter().flat_map(|slot| field.card(slot)).for_each(&mut add);
        }
        self.stock.cards().iter().copied().for_each(add);
        batches
    }

    /// Puts other cards in the fields, the mover's hand and the stock. Each must be of the same batch as the old one.
    pub(in crate::cactus) fn relabel(&mut self, change: impl FnMut(Card) -> Card) {
        self.change_hidden(!self.turn, self.fields.map(|field| field.filled()), change);
    }

    pub(in crate::cactus) fn shuffle_stock(&mut self, rng: &mut BotRng) {
        rng.shuffle(self.stock.cards_mut());
    }

    /// Deals anew the cards that `viewer` does not know, each within its batch. `unknown` lists their slots.
    pub(in crate::cactus) fn redeal(&mut self, viewer: Seat, unknown: BySeat<Slots>, rng: &mut BotRng) {
        let mut cards = ArrayVec::<Card, 40>::new();
        self.change_hidden(viewer, unknown, |card| {
            cards.push(card);
            card
        });
        // Sorting first leaves no trace of where the cards really lie.
        cards.sort_unstable();
        let batch = self.batch;
        self.change_hidden(viewer, unknown, |old| {
            let fits = |&at: &usize| batch[cards[at].index()] == batch[old.index()];
            let candidates: ArrayVec<usize, 40> = (0..cards.len()).filter(fits).collect();
            cards.swap_remove(candidates[rng.below(candidates.len())])
        });
    }

    fn change_hidden(&mut self, viewer: Seat, unknown: BySeat<Slots>, mut change: impl FnMut(Card) -> Card) {
        for owner in Seat::ALL {
            for slot in unknown[owner].iter() {
                if let Ok(held) = self.fields[owner].held(slot) {
                    self.fields[owner].put(slot, Held { card: change(held.card), ..held });
                }
            }
        }
        if self.phase == Phase::Play && viewer != self.turn {
            self.drawn = change(self.drawn);
        }
        for card in self.stock.cards_mut() {
            *card = change(*card);
        }
    }

    #[inline(always)]
    fn peek(&mut self, slots: [Slot; 2]) -> Result<Event, Illegal> {
        let seat = self.turn;
        let [a, b] = slots;
        if a >= b {
            return Err(Illegal::BadPeek);
        }
        // The dealt field has no gap, so if the higher slot is filled the lower is too.
        let second = self.fields[seat].show(b, seat)?;
        let first = self.fields[seat].show(a, seat)?;
        self.turn = !seat;
        if self.turn == self.first {
            self.phase = Phase::Start;
        }
        Ok(Event::Peek { seat, slots, cards: Some([first, second]) })
    }

    #[inline(always)]
    fn try_match(&mut self, slot: Slot, chance: &mut impl Chance) -> Result<Event, Illegal> {
        let seat = self.turn;
        let top = *self.pile.last().ok_or(Illegal::EmptyPile)?;
        let card = self.fields[seat].card(slot)?;
        self.phase = Phase::Draw;
        if value(card) == value(top) {
            self.fields[seat].clear(slot);
            self.put_on_pile(card);
            return Ok(Event::Match { seat, slot, discarded: card });
        }
        self.fields[seat].put(slot, Held { card, known: BySeat([true; 2]) });
        let penalty = (Slots::ALL - self.fields[seat].filled()).first();
        let reshuffled = penalty.is_some() && self.stock.len() == 0;
        if let Some(free) = penalty {
            let card = self.take_from_stock(chance);
            self.fields[seat].put(free, Held::seen_by(card, None));
        }
        Ok(Event::Mismatch { seat, slot, card, penalty, reshuffled })
    }

    #[inline(always)]
    fn draw(&mut self, chance: &mut impl Chance) -> Event {
        let reshuffled = self.stock.len() == 0;
        self.drawn = self.take_from_stock(chance);
        self.phase = Phase::Play;
        Event::Draw { seat: self.turn, card: Some(self.drawn), reshuffled }
    }

    #[inline(always)]
    fn take_from_stock(&mut self, chance: &mut impl Chance) -> Card {
        if self.stock.len() == 0 {
            self.reshuffle(chance);
        }
        let [card] = self.stock.draw().expect("two fields hold at most 32 of the 40 cards");
        card
    }

    #[cold]
    fn reshuffle(&mut self, chance: &mut impl Chance) {
        self.reshuffles += 1;
        chance.reshuffle(self.score.rounds - 1, self.reshuffles, &mut self.pile);
        self.stock.refill(&self.pile);
        self.pile_total = 0;
        for card in self.pile.drain(..) {
            self.batch[card.index()] = self.reshuffles;
        }
    }

    #[inline]
    fn put_on_pile(&mut self, card: Card) {
        self.pile.push(card);
        self.pile_total += value(card);
    }

    #[inline(always)]
    fn play_drawn(&mut self, mv: Move) -> Result<Event, Illegal> {
        let seat = self.turn;
        let drawn = self.drawn;
        let mut discarded = drawn;
        let event = match (mv, drawn.number()) {
            (Move::Replace(slot), _) => {
                discarded = self.fields[seat].card(slot)?;
                self.fields[seat].put(slot, Held::seen_by(drawn, Some(seat)));
                Event::Replace { seat, slot, discarded }
            }
            (Move::Spy(slot), SPY) => {
                Event::Spy { seat, slot, discarded, seen: Some(self.fields[!seat].show(slot, seat)?) }
            }
            (Move::Look(slot), LOOK) => {
                Event::Look { seat, slot, discarded, seen: Some(self.fields[seat].show(slot, seat)?) }
            }
            (Move::Swap { own, theirs }, SWAP) => {
                let given = self.fields[seat].held(own)?;
                let taken = self.fields[!seat].held(theirs)?;
                self.fields[seat].put(own, taken);
                self.fields[!seat].put(theirs, given);
                Event::Swap { seat, own, theirs, discarded }
            }
            (Move::Discard, _) if self.may_discard() => Event::Discard { seat, discarded },
            (Move::Discard, _) => return Err(Illegal::NoFreeDiscard),
            (Move::Spy(_) | Move::Look(_) | Move::Swap { .. }, _) => return Err(Illegal::NoSuchEffect),
            _ => return Err(Illegal::OutOfOrder),
        };
        self.put_on_pile(discarded);
        self.drawn = Card::ALL[0];
        self.phase = Phase::Finish;
        if self.caller.is_some() {
            self.pass_turn();
            self.show_fields();
        }
        Ok(event)
    }

    #[inline]
    pub(in crate::cactus) fn may_discard(&self) -> bool {
        self.rules.free_discard || self.fields[self.turn].filled().is_empty()
    }

    #[inline]
    fn pass_turn(&mut self) {
        self.round_turns += 1;
        self.turns += 1;
        self.turn = !self.turn;
        self.phase = Phase::Start;
    }

    #[inline(always)]
    fn show_fields(&mut self) {
        for field in &mut self.fields.0 {
            field.show_all();
        }
        self.phase = Phase::Shown;
        self.outcome = self.score.add(self.field_totals(), self.rules.limit);
    }

    #[inline]
    fn field_totals(&self) -> BySeat<u16> {
        BySeat::from_fn(|seat| self.fields[seat].total().into())
    }
}

impl Sealed for Cactus {}

impl Game for Cactus {
    const NAME: &'static str = "cactus";
    const RULES: &'static [Rule] = super::RULES;

    type Rules = Rules;
    type Move = Move;
    type Event = Event;
    type View<'a> = CactusView<'a>;
    type Description = Description;

    #[inline]
    fn new(rules: &Rules, first: Seat) -> Cactus {
        Cactus {
            fields: BySeat::default(),
            stock: Stock::EMPTY,
            pile: ArrayVec::new(),
            pile_total: 0,
            drawn: Card::ALL[0],
            phase: Phase::Shown,
            turn: first,
            first,
            caller: None,
            round_turns: 0,
            turns: 0,
            reshuffles: 0,
            batch: [0; 40],
            score: Score::default(),
            outcome: None,
            rules: *rules,
        }
    }

    #[inline]
    fn next(&self) -> Next {
        if self.phase != Phase::Shown {
            return Next::Move(self.turn);
        }
        // Without the hint, all three cases are worked out at every move.
        std::hint::cold_path();
        self.outcome.map_or(Next::Deal, Next::Over)
    }

    #[inline(always)]
    fn deal(&mut self, deck: &Deck) -> Result<Event, Illegal> {
        if self.next() != Next::Deal {
            return Err(Illegal::NoDealDue);
        }
        let first = self.first.other_if(self.score.rounds > 0);
        *self = Cactus {
            fields: BySeat::from_fn(|seat| Field::dealt(deck.cards().as_chunks().0[seat.index()])),
            stock: Stock::after(8, deck),
            phase: Phase::Peek,
            turns: self.turns,
            score: Score { rounds: self.score.rounds + 1, ..self.score },
            ..Cactus::new(&self.rules, first)
        };
        Ok(Event::Deal { first })
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, chance: &mut impl Chance) -> Result<Event, Illegal> {
        let seat = self.turn;
        match (mv, self.phase) {
            (Move::Peek(a, b), Phase::Peek) => self.peek([a, b]),
            (Move::Match(slot), Phase::Start) => self.try_match(slot, chance),
            (Move::Draw, Phase::Start | Phase::Draw) => Ok(self.draw(chance)),
            (Move::End, Phase::Finish) => {
                self.pass_turn();
                if self.round_turns == MAX_TURNS {
                    self.score.capped = true;
                    self.show_fields();
                }
                Ok(Event::End { seat })
            }
            (Move::Cactus, Phase::Finish) => {
                self.caller = Some(seat);
                self.pass_turn();
                Ok(Event::Cactus { seat })
            }
            (_, Phase::Play) => self.play_drawn(mv),
            (_, Phase::Shown) => Err(Illegal::NoRound),
            _ => Err(Illegal::OutOfOrder),
        }
    }

    #[inline]
    fn view(&self, seat: Seat) -> CactusView<'_> {
        CactusView::new(self, seat)
    }

    #[inline]
    fn redact(event: Event, to: Option<Seat>) -> Event {
        event.seen_by(to)
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn rounds(&self) -> u16 {
        self.score.rounds
    }

    #[inline]
    fn first(&self) -> Seat {
        self.first
    }

    fn round_points(&self) -> Option<BySeat<u16>> {
        (self.phase == Phase::Shown && self.score.rounds > 0).then(|| self.field_totals())
    }

    #[inline]
    fn totals(&self) -> BySeat<u16> {
        self.score.totals
    }

    #[inline]
    fn turns(&self) -> u32 {
        self.turns
    }

    fn situation(&self, mover: Seat, _: Move, names: &BySeat<String>) -> String {
        let turn = if self.phase == Phase::Peek {
            "Before the first turn".into()
        } else {
            format!("In turn {}", self.round_turns + 1)
        };
        let drawn = self.drawn_by(mover).map_or(String::new(), |card| format!(" has drawn {card} and"));
        let legal: Vec<String> = self.view(mover).legal().as_ref().iter().map(Move::to_string).collect();
        format!("{turn}, {}{drawn} may play: {}", names[mover], legal.join(", "))
    }
}
