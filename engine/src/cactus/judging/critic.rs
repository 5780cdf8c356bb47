//! A position as the critic gets it: with every card that either player has seen, from the side of the one to move.

use crate::ai::OPINION_INPUTS;
use crate::cactus::rules::mean_of_rest;
use crate::cactus::{Cactus, Move, Phase, Slot, value};
use crate::game::{Game, Next, Seat};
use crate::net::{Encoding, MOVES, Shape};

pub(crate) const SHAPE: Shape =
    Shape { game: "cactus, as its critic", encoding: 1, inputs: 772 + OPINION_INPUTS, outputs: MOVES };

pub(crate) fn encode(game: &Cactus, showing: Option<Move>, out: &mut Encoding<Cactus>) -> Seat {
    let mover = if let Next::Move(seat) = game.next() { seat } else { !game.first() };
    // Between two rounds only the totals count.
    let in_play = game.phase() != Phase::Shown;
    let seats = [mover, !mover];
    let fields = seats.map(|owner| game.view(owner).own());
    let seen = seats.map(|owner| {
        let field = game.view(owner).own();
        let slots = (field.known() | field.known_to_opponent()).iter().filter(move |_| in_play);
        slots.filter_map(move |slot| Some((slot, value(game.card(owner, slot)?))))
    });
    let drawn = game.drawn_by(mover).map(value);
    let top = game.pile().last().map(|&card| value(card)).filter(|_| in_play);

    let totals = seen.clone().map(|cards| cards.map(|(_, value)| value).sum::<u8>());
    let counts = seen.clone().map(Iterator::count);
    let gone = game.pile().len() + counts[0] + counts[1] + usize::from(drawn.is_some());
    let mean = mean_of_rest(gone as u8, game.pile_total() + totals[0] + totals[1] + drawn.unwrap_or(0));
    let unseen = [0, 1].map(|side| fields[side].filled().len() - counts[side]);
    let expected = [0, 1].map(|side| if in_play { f32::from(totals[side]) + unseen[side] as f32 * mean } else { 8.0 });

    for side in 0..2 {
        let field = fields[side];
        let viewers = |slot: Slot| {
            usize::from(field.known().contains(slot)) + 2 * usize::from(field.known_to_opponent().contains(slot)) - 1
        };
        let now = |number: usize| in_play.then_some(number);
        let pairs = (0..10).filter(|&value| in_play && field.holding(value).len() > 1);
        out.flags(30, seen[side].clone().map(|(slot, value)| 3 * usize::from(value) + viewers(slot)));
        out.flags(10, pairs.map(usize::from));
        out.count(6, now(unseen[side]));
        out.flags(49, now(7 * field.filled().len().min(6) + field.unknown().len().min(6)));
        out.count(28, now(field.known_total().into()));
        out.count(28, now(totals[side].into()));
        out.count(10, field.highest().and_then(|(_, value)| now(value.into())));
        out.scale(16, in_play.then_some(expected[side] / 2.0));
        out.flags(20, top.map(|top| usize::from(top) + 10 * usize::from(!field.holding(top).is_empty())));

        let room = game.rules().limit.map(|limit| f32::from(limit.get()) - f32::from(game.totals()[seats[side]]));
        out.count(32, room.map(|room| room as usize));
        out.scale(15, room.map(|room| room / 6.0));
        out.scale(21, room.map(|room| (room - expected[side]) / 2.0 + 6.0));
        out.flags(
            21,
            room.filter(|_| in_play && unseen[side] == 0)
                .map(|room| (room - expected[side] + 10.0).clamp(0.0, 20.0) as usize),
        );
    }

    let highest = fields[0].highest().map_or(0, |(_, value)| value);
    out.flags(20, drawn.map(|drawn| usize::from(drawn) + 10 * usize::from(!fields[0].holding(drawn).is_empty())));
    out.flags(
        38,
        drawn.map(|drawn| usize::from(9 + highest - drawn) + 19 * usize::from(fields[0].unknown().is_empty())),
    );
    out.count(
        7,
        showing.map(|mv| match mv {
            Move::Draw => 0,
            Move::Replace(_) => 1,
            Move::Match(_) => 2,
            Move::Look(_) => 3,
            Move::Spy(_) => 4,
            Move::Peek(..) => 5,
            _ => 6,
        }),
    );
    let is_last = in_play && game.caller().is_some();
    let is_match = game.rules().limit.is_some();
    out.flags(24, [4 * game.phase() as usize + 2 * usize::from(is_last) + usize::from(is_match)]);
    out.flags(1, game.rules().free_discard.then_some(0));
    out.count(16, in_play.then_some(game.round_turns().into()));
    out.scale(5, in_play.then_some(mean - 2.5));

    // How far the mover would be ahead if it put its drawn card in place of its highest.
    let lead = expected[1] - expected[0] + drawn.map_or(0.0, |drawn| f32::from(highest) - f32::from(drawn));
    out.scale(21, (in_play && !is_last).then_some(lead / 2.0 + 10.0));
    out.scale(31, is_last.then_some(lead + 15.0));
    let [own, theirs] = seats.map(|seat| f32::from(game.totals()[seat]));
    out.scale(31, is_match.then_some((theirs - own + lead) / 3.0 + 15.0));
    out.scale(6, game.rules().limit.map(|limit| f32::from(limit.get()) / 25.0));
    mover
}
