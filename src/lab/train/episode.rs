//! One game of practice, and the lessons that its end teaches about each decision.

use super::tape::{Lesson, Tape};
use crate::ai::net::{Encode, Mind};
use crate::cards::BotRng;
use crate::game::{Bot, BySeat, Chance, Forfeit, Next, Outcome, Seat};

/// How much of a later surprise is laid at a decision's door: the λ of generalised advantage estimation.
const BLAME: f32 = 0.7;

/// A frozen bot, and its seat.
pub type Rival<'a, G> = (Seat, &'a mut dyn Bot<G>);

/// Plays a game onto the tape. `greed` is the share of the reward that is for the lead, not the result.
pub fn practise<G: Encode>(
    mind: &mut Mind<G>,
    mut rival: Option<Rival<'_, G>>,
    rules: G::Rules,
    greed: f32,
    rng: &mut BotRng,
    tape: &mut Tape,
) {
    let (mut game, mut trail) = (G::new(&rules, Seat::Zero), G::Trail::default());
    // Each seat's decisions on the tape, with its lead at the time.
    let mut decisions = BySeat::<Vec<(usize, f32)>>::default();
    let rival_rng = &mut BotRng::new(rng.next_u64());
    if let Some((seat, bot)) = &mut rival {
        bot.start(*seat, rival_rng.next_u64());
    }
    let outcome = loop {
        let event = match (game.next(), &mut rival) {
            (Next::Over(outcome), _) => break outcome,
            (Next::Deal, _) => game.deal(&rng.deck(0)).expect("a deal is due"),
            (Next::Move(seat), Some((own, bot))) if seat == *own => {
                let choice = Forfeit::if_stopped().and_then(|()| bot.choose(game.view(seat), rival_rng));
                match choice.and_then(|mv| game.play(mv, rng).map_err(|_| Forfeit::illegal_move())) {
                    Ok(event) => event,
                    Err(_) => break Outcome::forfeited_by(seat),
                }
            }
            (Next::Move(seat), _) => {
                let mut chosen = 0;
                if mind.consider(game.view(seat), &trail) {
                    mind.soften(1.0);
                    chosen = mind.draw(rng);
                    decisions[seat].push((tape.decisions.len(), game.lead(seat)));
                    tape.keep(mind, chosen);
                }
                game.play(mind.candidates()[chosen].mv, rng).expect("candidates are legal")
            }
        };
        G::follow(&mut trail, event);
        if let Some((seat, bot)) = &mut rival {
            bot.observe(G::redact(event, Some(*seat)));
        }
    };
    for seat in Seat::ALL {
        let mut later = [outcome.result(seat), game.lead(seat)];
        for &(at, lead) in decisions[seat].iter().rev() {
            let decision = &mut tape.decisions[at];
            let expected = [decision.expected[0], lead + decision.expected[1]];
            let errors = [later[0] - expected[0], later[1] - expected[1]];
            let advantage = G::emphasis(rules) * ((1.0 - greed) * errors[0] + greed * errors[1]);
            decision.lesson = Lesson { advantage, errors };
            later = [0, 1].map(|head| expected[head] + BLAME * errors[head]);
        }
    }
}
