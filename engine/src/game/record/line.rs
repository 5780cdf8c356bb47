//! A record's JSON without serde, which spends longer on looking for escapes in the cards than a game takes to play.

use serde::Serialize;

use super::json::{FORMAT, ForfeitKey};
use super::{Record, Round};
use crate::game::Game;
use crate::support::text::append_joined;

impl<G: Game> Record<G> {
    /// Appends what serde would write, and a line break.
    #[inline(never)]
    #[doc(hidden)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        value("{\"format\":", &FORMAT, out);
        value(",\"game\":", G::NAME, out);
        value(",\"rules\":", &self.game.rules(), out);
        value(",\"players\":", &self.players, out);
        out.extend_from_slice(b",\"rounds\":[");
        for round in &self.rounds {
            write_round(round, out);
            out.push(b',');
        }
        out.pop_if(|last| *last == b',');
        value("],\"totals\":", &self.game.totals(), out);
        value(",\"finished\":", &self.outcome().is_some(), out);
        value(",\"winner\":", &self.outcome().and_then(|outcome| outcome.winner), out);
        if let Some(forfeit) = ForfeitKey::of(self) {
            value(",\"forfeit\":", &forfeit, out);
        }
        // The extra keys are an object of their own, whose opening brace becomes a comma.
        let brace = out.len();
        value("", &self.extra, out);
        if out.len() == brace + "{}".len() {
            out.remove(brace);
        } else {
            out[brace] = b',';
        }
        out.push(b'\n');
    }
}

fn write_round<G: Game>(round: &Round<G>, out: &mut Vec<u8>) {
    if round.gaps.places != 0 {
        return value("", round, out);
    }
    value("{\"first\":", &round.first, out);
    list(",\"deck\":", round.deck.cards(), out);
    value(",\"reshuffles\":", &round.reshuffles, out);
    list(",\"moves\":", &round.moves, out);
    value(",\"points\":", &round.points, out);
    out.push(b'}');
}

#[inline(always)]
fn value(key: &str, value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    out.extend_from_slice(key.as_bytes());
    serde_json::to_writer(out, value).expect("a record is plain JSON");
}

#[inline(always)]
fn list(key: &str, words: &[impl AsRef<str>], out: &mut Vec<u8>) {
    out.extend_from_slice(key.as_bytes());
    if words.is_empty() {
        return out.extend_from_slice(b"[]");
    }
    out.extend_from_slice(b"[\"");
    append_joined(words, b"\",\"", out);
    out.extend_from_slice(b"\"]");
}

#[cfg(test)]
mod tests {
    use crate::ai::{HasBots, Roster};
    use crate::briscola::Briscola;
    use crate::cactus::{Cactus, Limit, Rules};
    use crate::game::{BySeat, Forfeit, Record, Seat};
    use crate::sim::Sim;

    fn agrees_with_serde<G: HasBots>(rules: G::Rules) {
        let bots = ["random", "novice"].map(|name| Roster::<G>::default().resolve(name).unwrap().named("Zo\"ë\n"));
        let played = Sim::new(bots, 2, 1).rules(rules).game(1).unwrap();
        let mut forfeited = played.first_moves(5);
        forfeited.forfeit(Seat::One, Forfeit::new("a \"reason\""));
        for record in [played.first_moves(0), played, forfeited, Record::new(&rules, Seat::Zero, BySeat::default())] {
            let mut line = Vec::new();
            record.write_line(&mut line);
            assert_eq!(String::from_utf8(line).unwrap(), serde_json::to_string(&record).unwrap() + "\n");
        }
    }

    #[test]
    fn a_line_is_what_serde_writes() {
        agrees_with_serde::<Briscola>(Default::default());
        agrees_with_serde::<Cactus>(Rules::default().with_limit(Limit::USUAL));
    }
}
