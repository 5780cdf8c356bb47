//! What must hold for every game, under every set of rules and with every built-in bot.

use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::{self, Cactus};
use mazzo::cards::{BotRng, Card, CardSet, Deck};
use mazzo::game::{Bot, BySeat, Chance, Game, Next, Record, Round, Seat, Seeded, View};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::table::{Stacked, bot, bots_play, cards_in, limit, slot};

/// Cases for each variant of the rules.
const CASES: u32 = 48;

/// What the suite must know of a game.
pub trait Subject: HasBots {
    fn variants() -> Vec<Self::Rules>;
    /// Every move that can be written.
    fn moves() -> Vec<Self::Move>;
    /// The cards in each place outside the stock, and the size of the stock.
    fn places(&self) -> (Vec<CardSet>, usize);
    /// All that a seat's view tells.
    fn describe(&self, seat: Seat) -> String;
}

impl Subject for Briscola {
    fn variants() -> Vec<Self::Rules> {
        vec![Default::default()]
    }

    fn moves() -> Vec<Card> {
        Card::ALL.to_vec()
    }

    fn places(&self) -> (Vec<CardSet>, usize) {
        let view = self.view(Seat::Zero);
        (vec![view.hand(), self.hand(Seat::One), view.taken(), view.table().into_iter().collect()], view.stock())
    }

    fn describe(&self, seat: Seat) -> String {
        let view = self.view(seat);
        format!("{:?}", (view, view.legal().as_ref(), view.unseen()))
    }
}

impl Subject for Cactus {
    fn variants() -> Vec<Self::Rules> {
        [cactus::Rules::default(), limit(50)].into_iter().flat_map(|rules| [rules, rules.with_free_discard()]).collect()
    }

    fn moves() -> Vec<cactus::Move> {
        use cactus::Move::*;
        let mut moves = vec![Draw, Discard, End, Cactus];
        for own in (1..=16).map(slot) {
            moves.extend([Match(own), Replace(own), Spy(own), Look(own)]);
            moves.extend((1..=16).map(slot).flat_map(|theirs| [Peek(own, theirs), Swap { own, theirs }]));
        }
        moves
    }

    fn places(&self) -> (Vec<CardSet>, usize) {
        let held = |seat| (1..=16).map(move |number| self.card(seat, slot(number))).chain([self.view(seat).drawn()]);
        let view = self.view(Seat::Zero);
        let pile = view.pile().iter().copied().map(Some);
        (
            Seat::ALL.into_iter().flat_map(held).chain(pile).map(|card| card.into_iter().collect()).collect(),
            view.stock(),
        )
    }

    fn describe(&self, seat: Seat) -> String {
        let view = self.view(seat);
        let derived = (view.own(), view.theirs(), view.sure_matches(), view.unseen_mean(), view.turns());
        format!("{:?}", (view, view.legal().as_ref(), derived))
    }
}

pub fn check<G: Subject>(cases: u32, property: impl Fn(&G::Rules, u64)) {
    for rules in G::variants() {
        let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let result = TestRunner::new(config).run(&any::<u64>().no_shrink(), |seed| {
            property(&rules, seed);
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("{rules:?}: {failure}"));
    }
}

fn check_bots<G: Subject>(property: impl Fn(&str, &G::Rules, u64)) {
    for kind in Roster::<G>::default().kinds() {
        let mut name = kind.name().to_owned();
        // A search runs the same code on few worlds as on many, so only two cases pay for the usual number.
        if ["search", "champion"].contains(&kind.name()) {
            check::<G>(2, |rules, seed| property(&name, rules, seed));
            name += ":samples=2";
        }
        check::<G>(CASES, |rules, seed| property(&name, rules, seed));
    }
    check::<G>(CASES, |rules, seed| property("easy", rules, seed));
}

/// A game of random moves, and a point in it at which a move is due. In most games calls are made rare, so that
/// rounds reach reshuffles and full fields.
pub fn wander<G: Subject>(rules: &G::Rules, seed: u64) -> (Record<G>, Record<G>) {
    let mut chance = Seeded::new(seed, 0);
    let mut rng = BotRng::new(seed);
    let mut record = Record::<G>::new(rules, Seat::ALL[rng.below(2)], BySeat::default());
    let mut midway = record.clone();
    let mut moves = 0;
    let patience = [1, 4, 30, 1000][rng.below(4)];
    loop {
        match record.next() {
            Next::Deal => _ = record.deal(&chance.deck(record.game().rounds())).unwrap(),
            Next::Move(seat) => {
                moves += 1;
                assert!(moves < 500_000, "the game does not end");
                if rng.below(moves) == 0 {
                    midway = record.clone();
                }
                let legal = record.game().view(seat).legal().as_ref().to_vec();
                let mv = legal[rng.below(legal.len())];
                let put_off = mv.to_string() == "cactus" && rng.below(patience) > 0;
                record.play(if put_off { legal[0] } else { mv }, &mut chance).unwrap();
            }
            Next::Over(_) => return (record, midway),
        }
    }
}

fn mover<G: Game>(record: &Record<G>) -> Seat {
    crate::table::Script::mover(record.game())
}

fn events<G: Game>(record: &Record<G>, seat: Seat) -> Vec<G::Event> {
    let mut events = Vec::new();
    record.replay(|_, _, event| events.push(G::redact(event, Some(seat))));
    events
}

/// Plays `round` on, and calls `step` after its deal and each of its moves.
fn append<G: Game>(record: &mut Record<G>, round: &Round<G>, mut step: impl FnMut(&Record<G>, G::Event)) {
    let event = record.deal(&round.deck).unwrap();
    step(record, event);
    for &mv in &round.moves {
        let event = record.play(mv, &mut Stacked(&round.reshuffles)).unwrap();
        step(record, event);
    }
}

fn before_last_round<G: Game>(record: &Record<G>) -> (Record<G>, Round<G>) {
    let mut earlier = Record::new(&record.game().rules(), record.rounds()[0].first, BySeat::default());
    let (last, rounds) = record.rounds().split_last().unwrap();
    for round in rounds {
        append(&mut earlier, round, |_, _| {});
    }
    (earlier, last.clone())
}

/// For the last round's deck and then each of its reshuffles, the cards that no event has since shown to `seat`.
fn unseen<G: Game>(record: &Record<G>, seat: Seat) -> Vec<CardSet> {
    let (mut earlier, round) = before_last_round(record);
    let mut batches = vec![CardSet::ALL];
    append(&mut earlier, &round, |record, event| {
        let stock = record.rounds().last().unwrap().reshuffles.get(batches.len() - 1);
        batches.extend(stock.map(|stock| stock.iter().copied().collect::<CardSet>()));
        let shown: CardSet = cards_in(G::redact(event, Some(seat))).into_iter().collect();
        for batch in &mut batches {
            *batch = *batch - shown;
        }
    });
    batches
}

/// The same moves, with the cards that `seat` has not seen exchanged among themselves.
fn exchanged<G: Game>(record: &Record<G>, seat: Seat, rng: &mut BotRng) -> Record<G> {
    let (mut twin, mut round) = before_last_round(record);
    let mut deck = round.deck.cards().to_vec();
    for (cards, batch) in std::iter::once(&mut deck).chain(&mut round.reshuffles).zip(unseen(record, seat)) {
        let mut others: Vec<Card> = batch.iter().collect();
        rng.shuffle(&mut others);
        for (card, other) in cards.iter_mut().filter(|card| batch.contains(**card)).zip(others) {
            *card = other;
        }
    }
    round.deck = Deck::try_from(&deck[..]).unwrap();
    append(&mut twin, &round, |_, _| {});
    twin
}

fn assert_conserved<G: Subject>(game: &G) {
    let (places, stock) = game.places();
    let distinct = places.iter().fold(CardSet::EMPTY, |all, &place| all | place).len();
    assert_eq!([distinct, places.iter().map(|place| place.len()).sum()], [40 - stock; 2], "{game:?}");
}

fn assert_round_trips<G: Game>(record: &Record<G>) {
    let line = serde_json::to_string(record).unwrap();
    let read: Record<G> = line.parse().unwrap();
    assert_eq!(serde_json::to_string(&read).unwrap(), line);
    assert_eq!(format!("{:?}", read.game()), format!("{:?}", record.game()));
}

fn cards_are_conserved<G: Subject>() {
    check::<G>(CASES, |rules, seed| wander::<G>(rules, seed).0.replay(|game, _, _| assert_conserved(game)));
}

fn legal_agrees_with_play_and_a_refusal_changes_nothing<G: Subject>() {
    let moves = G::moves();
    check::<G>(CASES, |rules, seed| {
        wander::<G>(rules, seed).0.replay(|game, _, _| {
            let mut legal = Vec::new();
            for seat in Seat::ALL {
                let own = game.view(seat).legal().as_ref().to_vec();
                assert_eq!(!own.is_empty(), game.next() == Next::Move(seat));
                legal.extend(own);
            }
            let (allowed, refused): (Vec<G::Move>, Vec<_>) = moves.iter().partition(|mv| legal.contains(mv));
            assert_eq!(allowed.len(), legal.len(), "a move is listed twice");
            let mut probed = game.clone();
            let mut chance = Stacked::default();
            assert_eq!(allowed.iter().find(|&&mv| game.clone().play(mv, &mut chance).is_err()), None);
            assert_eq!(refused.iter().find(|&&mv| probed.play(mv, &mut chance).is_ok()), None);
            assert_eq!(format!("{probed:?}"), format!("{game:?}"));
        });
    });
}

fn records_round_trip<G: Subject>() {
    check::<G>(CASES, |rules, seed| {
        let (whole, midway) = wander::<G>(rules, seed);
        assert_round_trips(&whole);
        assert_round_trips(&midway);
    });
}

fn every_bot_plays_legally_to_the_end<G: Subject>() {
    check_bots::<G>(|name, rules, seed| {
        let pairing = [[name, name], [name, "random"], ["novice", name]][(seed % 3) as usize];
        let record = bots_play::<G>(rules, pairing, seed);
        record.replay(|game, _, _| assert_conserved(game));
        assert_round_trips(&record);
    });
}

fn unseen_cards_change_no_view_event_or_sampled_world<G: Subject>() {
    check::<G>(4 * CASES, |rules, seed| {
        let record = wander::<G>(rules, seed).1;
        for seat in Seat::ALL {
            let told = |record: &Record<G>| {
                let world = record.game().view(seat).sample(&mut BotRng::new(seed));
                (record.game().describe(seat), events(record, seat), format!("{world:?}"))
            };
            assert_eq!(told(&exchanged(&record, seat, &mut BotRng::new(!seed))), told(&record));
        }
    });
}

fn unseen_cards_change_no_bots_choice<G: Subject>() {
    let property = |name: &str, rules: &G::Rules, seed| {
        let record = wander::<G>(rules, seed).1;
        let seat = mover(&record);
        let choice = |record: &Record<G>| {
            let mut bot = bot::<G>(name);
            bot.start(seat, seed);
            for event in events(record, seat) {
                bot.observe(event);
            }
            bot.choose(record.game().view(seat), &mut BotRng::new(seed)).unwrap()
        };
        assert!(record.game().view(seat).legal().as_ref().contains(&choice(&record)), "{name}");
        assert_eq!(choice(&exchanged(&record, seat, &mut BotRng::new(!seed))), choice(&record), "{name}");
    };
    check_bots::<G>(property);
    // With few samples, a glimpse of the real cards would soon change a choice.
    let always_searching = "champion:samples=3,reach=20,doubt=100,trust=0";
    check::<G>(CASES, |rules, seed| property(always_searching, rules, seed));
}

fn sampled_worlds_give_the_same_view_and_respect_reshuffles<G: Subject>() {
    check::<G>(4 * CASES, |rules, seed| {
        let record = wander::<G>(rules, seed).1;
        for seat in Seat::ALL {
            let world = record.game().view(seat).sample(&mut BotRng::new(seed));
            assert_conserved(&world);
            assert_eq!(world.describe(seat), record.game().describe(seat));
            for batch in unseen(&record, seat) {
                let shares = |game: &G| game.places().0.iter().map(|&place| (place & batch).len()).collect::<Vec<_>>();
                assert_eq!(shares(&world), shares(record.game()));
            }
        }
    });
}

fn sampled_worlds_put_any_unseen_card_in_a_hidden_place<G: Subject>() {
    check::<G>(CASES / 4, |rules, seed| {
        let record = wander::<G>(rules, seed).1;
        let mut rng = BotRng::new(seed);
        let seat = mover(&record);
        let worlds: Vec<_> = (0..1000).map(|_| record.game().view(seat).sample(&mut rng).places().0).collect();
        let batches = unseen(&record, seat);
        for (at, place) in record.game().places().0.into_iter().enumerate() {
            let sampled = worlds.iter().fold(CardSet::EMPTY, |all, world| all | world[at]);
            let fitting = batches.iter().filter(|&&batch| !(batch & place).is_empty());
            assert_eq!(sampled, fitting.fold(place, |all, &batch| all | batch));
        }
    });
}

macro_rules! for_both_games {
    ($($property:ident),* $(,)?) => {$(
        mod $property {
            #[test]
            fn briscola() {
                super::$property::<super::Briscola>();
            }

            #[test]
            fn cactus() {
                super::$property::<super::Cactus>();
            }
        }
    )*};
}

for_both_games!(
    cards_are_conserved,
    legal_agrees_with_play_and_a_refusal_changes_nothing,
    records_round_trip,
    every_bot_plays_legally_to_the_end,
    unseen_cards_change_no_view_event_or_sampled_world,
    unseen_cards_change_no_bots_choice,
    sampled_worlds_give_the_same_view_and_respect_reshuffles,
    sampled_worlds_put_any_unseen_card_in_a_hidden_place,
);

#[test]
fn the_suite_reaches_reshuffles_and_really_exchanges_cards() {
    let records: Vec<_> = (0..50).map(|seed| wander::<Cactus>(&Default::default(), seed).1).collect();
    let twins = records.iter().map(|record| (record, exchanged(record, Seat::Zero, &mut BotRng::new(0))));
    assert!(twins.filter(|(record, twin)| record.rounds()[0].reshuffles != twin.rounds()[0].reshuffles).count() >= 5);
}
