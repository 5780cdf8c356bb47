//! What one seat knows of a game of Cactus.

use std::fmt;

use arrayvec::ArrayVec;

use crate::cactus::rules::description::latest_round;
use crate::cactus::rules::move_set::MoveSet;
use crate::cactus::rules::{LOOK, SPY, SWAP, mean_of_rest};
use crate::cactus::{Cactus, Description, Event, Knowledge, Move, Phase, Rules, Slot, Slots, value};
use crate::cards::{BotRng, Card, CardSet, Face};
use crate::game::sealed::Sealed;
use crate::game::{BySeat, Game, Next, Seat, View};

/// The most legal moves: a drawn 8 between two full fields gives 16 replacements, 256 swaps and a discard.
const MAX_MOVES: usize = 273;

/// What one seat knows of a game of Cactus: every card that it has seen and could have followed.
///
/// ```
/// # use mazzo::game::{Chance, Game, Seat, Seeded, View};
/// # let (mut game, mut chance) = (mazzo::cactus::Cactus::new(&Default::default(), Seat::Zero), Seeded::new(1, 0));
/// # game.deal(&chance.deck(0))?;
/// # game.play("peek 1 2".parse()?, &mut chance)?;
/// # game.play("peek 3 4".parse()?, &mut chance)?;
/// use mazzo::cactus::{Move, Phase};
///
/// // Both seats have peeked, and the first now draws.
/// game.play(Move::Draw, &mut chance)?;
/// let view = game.view(Seat::Zero);
/// assert!(view.phase() == Phase::Play && view.drawn().is_some());
/// assert_eq!(game.view(Seat::One).drawn(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct CactusView<'a> {
    game: &'a Cactus,
    seat: Seat,
    forgotten: &'a BySeat<Slots>,
    pub(in crate::cactus) ruled_out: MoveSet<Slots>,
    /// It tells which swaps they meant.
    forgotten_by_tips: &'a BySeat<Slots>,
}

const NO_SLOTS: &BySeat<Slots> = &BySeat([Slots::EMPTY; 2]);

impl<'a> CactusView<'a> {
    #[inline]
    pub(in crate::cactus) fn new(game: &'a Cactus, seat: Seat) -> CactusView<'a> {
        CactusView { game, seat, forgotten: NO_SLOTS, ruled_out: MoveSet::NOTHING, forgotten_by_tips: NO_SLOTS }
    }

    /// The same view without the cards in these slots.
    pub(in crate::cactus) fn forgetting(self, forgotten: &'a BySeat<Slots>) -> CactusView<'a> {
        CactusView { forgotten, ..self }
    }

    pub(in crate::cactus) fn recalled(self) -> CactusView<'a> {
        self.forgetting(NO_SLOTS)
    }

    pub(in crate::cactus) fn ruling_out(self, ruled_out: MoveSet<Slots>) -> CactusView<'a> {
        CactusView { ruled_out, forgotten_by_tips: self.forgotten, ..self }
    }

    /// What this seat knows of its own field.
    #[inline]
    pub fn own(&self) -> Knowledge {
        self.field(self.seat)
    }

    /// What this seat knows of the opponent's field.
    #[inline]
    pub fn theirs(&self) -> Knowledge {
        self.field(!self.seat)
    }

    /// What this seat knows of a field.
    #[inline]
    pub fn field(&self, owner: Seat) -> Knowledge {
        self.game.field(owner).known_to(self.seat, self.forgotten[owner])
    }

    /// The card in a slot, if this seat knows it.
    pub fn card(&self, owner: Seat, slot: Slot) -> Option<Card> {
        self.game.card(owner, slot).filter(|_| self.field(owner).known().contains(slot))
    }

    /// The drawn card, while this seat holds one.
    #[inline]
    pub fn drawn(&self) -> Option<Card> {
        self.game.drawn_by(self.seat)
    }

    /// The discard pile, from bottom to top.
    #[inline]
    pub fn pile(&self) -> &'a [Card] {
        self.game.pile()
    }

    /// The own slots that are known to match the top of the pile.
    #[inline]
    pub fn sure_matches(&self) -> Slots {
        self.pile().last().map_or(Slots::EMPTY, |&top| self.own().holding(value(top)))
    }

    /// The mean value of the cards that this seat can see neither in the pile, nor in a field, nor in its hand.
    #[inline(always)]
    pub fn unseen_mean(&self) -> f32 {
        let own = self.own();
        let theirs = self.theirs();
        let drawn = self.drawn();
        let total = self.game.pile_total() + own.known_total() + theirs.known_total() + drawn.map_or(0, value);
        let count = self.pile().len() + own.known().len() + theirs.known().len() + usize::from(drawn.is_some());
        mean_of_rest(count as u8, total)
    }

    /// How many cards are in the stock.
    #[inline]
    pub fn stock(&self) -> usize {
        self.game.stock_len()
    }

    /// The part of the turn that the round is in.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.game.phase()
    }

    /// Who has called Cactus in this round.
    #[inline]
    pub fn caller(&self) -> Option<Seat> {
        self.game.caller()
    }

    /// How many turns this round has had, counting both players'.
    #[inline]
    pub fn turns(&self) -> u32 {
        self.game.round_turns().into()
    }

    #[inline]
    pub(in crate::cactus) fn round(&self) -> u16 {
        self.game.rounds()
    }

    /// The totals over finished rounds.
    #[inline]
    pub fn totals(&self) -> BySeat<u16> {
        self.game.totals()
    }

    /// The agreed rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    /// The cards that this seat cannot place, of those that last came from the deck (0) or from the `nth` reshuffle.
    pub(in crate::cactus) fn hidden(&self, nth: usize) -> CardSet {
        self.game.hidden(self.seat, self.unknown()).iter().filter(|&card| self.game.batch(card) == nth).collect()
    }

    /// A field by slot, up to its last card, with `None` for a gap.
    pub(in crate::cactus) fn faces(self, owner: Seat) -> impl Iterator<Item = Option<Face>> + Clone + use<'a> {
        let filled = self.field(owner).filled();
        let slots = (1..=filled.iter().last().map_or(0, Slot::number)).filter_map(Slot::new);
        slots.map(move |slot| filled.contains(slot).then(|| self.card(owner, slot).map_or(Face::Down, Face::Up)))
    }

    fn unknown(&self) -> BySeat<Slots> {
        BySeat::from_fn(|owner| self.field(owner).unknown())
    }

    #[inline(always)]
    fn is_narrowed(&self) -> bool {
        !self.ruled_out.slots.is_empty() || self.ruled_out.others != 0
    }

    #[inline(always)]
    fn for_each_by_the_rules(&self, mut visit: impl FnMut(Move)) {
        let own = self.own().filled();
        match (self.phase(), self.drawn()) {
            _ if self.game.next() != Next::Move(self.seat) => {}
            (_, Some(drawn)) => self.for_each_play(drawn, visit),
            (Phase::Peek, _) => {
                for a in own.iter() {
                    for b in own.iter().filter(|&b| a < b) {
                        visit(Move::Peek(a, b));
                    }
                }
            }
            (Phase::Start, _) if !self.pile().is_empty() => {
                for slot in own.iter() {
                    visit(Move::Match(slot));
                }
                visit(Move::Draw);
            }
            (Phase::Finish, _) => {
                visit(Move::End);
                visit(Move::Cactus);
            }
            _ => visit(Move::Draw),
        }
    }

    #[inline(always)]
    fn for_each_play(&self, drawn: Card, mut visit: impl FnMut(Move)) {
        let own = self.own().filled();
        let theirs = self.theirs().filled();
        for slot in own.iter() {
            visit(Move::Replace(slot));
        }
        match drawn.number() {
            SPY => {
                for slot in theirs.iter() {
                    visit(Move::Spy(slot));
                }
            }
            LOOK => {
                for slot in own.iter() {
                    visit(Move::Look(slot));
                }
            }
            SWAP => {
                for own in own.iter() {
                    for theirs in theirs.iter() {
                        visit(Move::Swap { own, theirs });
                    }
                }
            }
            _ => {}
        }
        if self.game.may_discard() {
            visit(Move::Discard);
        }
    }
}

impl Sealed for CactusView<'_> {}

impl View<Cactus> for CactusView<'_> {
    #[inline]
    fn seat(&self) -> Seat {
        self.seat
    }

    fn rules(&self) -> Rules {
        self.game.rules()
    }

    fn describe(&self, events: &[Event]) -> Description {
        Description {
            seat: self.seat,
            fields: BySeat::from_fn(|owner| self.faces(owner).collect()),
            drawn: self.drawn(),
            pile: self.pile().to_vec(),
            stock: self.stock(),
            caller: self.caller(),
            totals: self.totals(),
            events: latest_round(events),
        }
    }

    fn legal(&self) -> impl AsRef<[Move]> {
        let mut moves = ArrayVec::<Move, MAX_MOVES>::new();
        self.for_each_legal(|mv| moves.push(mv));
        moves
    }

    #[inline(always)]
    fn rules_out(&self, mv: Move) -> bool {
        let remembered = self.forgetting(self.forgotten_by_tips);
        self.ruled_out.contains(mv, || [remembered.own(), remembered.theirs()])
    }

    #[inline]
    fn ruled_out(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.is_narrowed() {
            self.for_each_by_the_rules(|mv| moves.extend(self.rules_out(mv).then_some(mv)));
        }
        moves
    }

    #[inline(always)]
    fn for_each_legal(&self, mut visit: impl FnMut(Move)) {
        let is_narrowed = self.is_narrowed();
        self.for_each_by_the_rules(
            #[inline(always)]
            |mv| {
                if !(is_narrowed && self.rules_out(mv)) {
                    visit(mv);
                }
            },
        );
    }

    /// The list stays where it is made. Returned by `legal`, it would be copied whole.
    #[inline(always)]
    fn random_move(&self, rng: &mut BotRng) -> Option<Move> {
        let mut moves = ArrayVec::<Move, MAX_MOVES>::new();
        self.for_each_legal(
            #[inline(always)]
            |mv| moves.push(mv),
        );
        (!moves.is_empty()).then(|| moves[rng.below(moves.len())])
    }

    fn sample(&self, rng: &mut BotRng) -> Cactus {
        let mut world = self.game.clone();
        world.redeal(self.seat, self.unknown(), rng);
        world
    }
}

impl fmt::Debug for CactusView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = |owner| self.field(owner).filled().iter().map(|slot| (slot, self.card(owner, slot))).collect();
        f.debug_struct("CactusView")
            .field("seat", &self.seat)
            .field("phase", &self.phase())
            .field("fields", &BySeat::<Vec<_>>::from_fn(cards))
            .field("drawn", &self.drawn())
            .field("pile", &self.pile())
            .field("stock", &self.stock())
            .field("caller", &self.caller())
            .field("totals", &self.totals())
            .finish()
    }
}
