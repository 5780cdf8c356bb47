//! The end of a trick as the critic gets it: with both hands before the draw, from the side of the player who took it.

use crate::ai::OPINION_INPUTS;
use crate::briscola::rules::trick::takers;
use crate::briscola::{Briscola, points, strength};
use crate::cards::{BotRng, Card, CardSet, Suit};
use crate::game::{Game, Next, Seat};
use crate::net::{Encoding, MOVES, Shape};

pub(crate) const SHAPE: Shape =
    Shape { game: "briscola, as its critic", encoding: 1, inputs: 669 + OPINION_INPUTS, outputs: MOVES };

/// From this stock down, single points can decide the game.
const LATE_STOCK: usize = 10;

pub(crate) fn encode(before: &Briscola, reply: Card, out: &mut Encoding<Briscola>) -> Seat {
    let stock: CardSet = before.face_down().iter().copied().collect();
    let mut game = before.clone();
    game.play(reply, &mut BotRng::new(0)).expect("the reply is legal");
    let Next::Move(leader) = game.next() else { unreachable!("there are cards to draw") };
    let hands = [game.hand(leader) - stock, game.hand(!leader) - stock];
    let trump = game.trump().suit();
    let trumps = CardSet::of_suit(trump);
    let heavy = CardSet::of_number(1) | CardSet::of_number(3);
    let court = CardSet::of_number(8) | CardSet::of_number(9) | CardSet::of_number(10);

    // Trumps come first and the other suits by their cards, so that positions which differ only in their suits look alike.
    let mut suits = Suit::ALL;
    suits.sort_by_key(|&suit| (suit != trump, [hands[0], hands[1], stock].map(|cards| !cards.numbers(suit))));
    let mut places = [0; 4];
    for (place, suit) in suits.into_iter().enumerate() {
        places[suit as usize] = place;
    }
    let code = |card: Card| 10 * places[card.suit() as usize] + usize::from(strength(card));
    let sort = |card: Card| 10 * usize::from(card.suit() == trump) + usize::from(strength(card));

    for [own, other] in [hands, [hands[1], hands[0]]] {
        // What the other hand could do about each card, if it were led.
        let answers = |card: Card| {
            let taking = takers(card, trump) & other;
            let in_suit = taking & CardSet::of_suit(card.suit());
            let overtakes = usize::from(!in_suit.is_empty()) + usize::from(!(in_suit & heavy).is_empty());
            2 * overtakes + usize::from(!(taking - in_suit).is_empty())
        };
        out.flags(40, own.iter().map(code));
        out.flags(120, own.iter().map(|card| 6 * sort(card) + answers(card)));
        out.flags(16, [4 * (own & trumps).len() + ((own & heavy) - trumps).len()]);
    }
    let late = game.stock_len() <= LATE_STOCK;
    out.flags(40, (stock & if late { CardSet::ALL } else { trumps | heavy }).iter().map(code));
    out.count(10, ((stock & court) - trumps).len());
    out.count(10, (stock & trumps).len());
    out.count(18, game.stock_len() / 2);
    out.flags(40, [10 * (game.stock_len() / 2).saturating_sub(1).min(3) + usize::from(strength(game.trump()))]);

    let [own, theirs] = [leader, !leader].map(|seat| f32::from(game.points()[seat]));
    for points in [own, theirs] {
        out.scale(12, points / 6.0);
        out.count(61, late.then_some(points as usize));
    }
    out.scale(21, (own - theirs) / 6.0 + 10.0);
    // The points in a hand mostly stay with it if they are trumps.
    let held = |hand: CardSet| f32::from((hand & trumps).iter().map(points).sum::<u8>());
    out.scale(21, (own + held(hands[0]) - theirs - held(hands[1])) / 6.0 + 10.0);
    out.scale(11, f32::from(stock.iter().map(points).sum::<u8>()) / 12.0);
    leader
}
