//! What the server says of finished games: one round's analysis, one game's summary, and a player's account.

use engine::ai::HasBots;
use engine::game::{BySeat, Record, Seat};
use engine::judge::{Account, Analysis, Figures, Leak, Place, Played, Slip};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::lang::Lang;
use crate::protocol::PastGame;
use crate::scene::{Present, Sight, better_move, luck_and_cost, steps_of_rounds};

/// A whole game's luck, costs and leaks, in few enough bytes to keep beside its record.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    luck: BySeat<f64>,
    cost: BySeat<f64>,
    leaks: Vec<SeatsLeak>,
}

#[derive(Serialize, Deserialize)]
struct SeatsLeak {
    seat: Seat,
    /// In English and in Italian.
    kind: [String; 2],
    times: u64,
    cost: f64,
    worst: Place,
}

/// One round of a game as JSON with all cards shown, or without a round the game's summary. It is `None` if there is no
/// such round. `go_on` is that of [`Analysis::of`].
pub fn study<G: Present + HasBots>(
    record: &Record<G>,
    round: Option<usize>,
    go_on: &dyn Fn(u64) -> bool,
) -> Option<String> {
    let count = record.rounds().len();
    let Some(round) = round else {
        return Some(json!(Summary::of(Analysis::of(record, 1..=count, go_on).ok()?)).to_string());
    };
    record.rounds().get(round.checked_sub(1)?)?;
    let analysis = Analysis::of(record, round..=round, go_on).ok()?;
    let steps = steps_of_rounds(record, Sight::All, round..=round);
    let steps: Value =
        steps.iter().map(|it| json!({"event": it.event, "scene": it.scene, "says": it.says()})).collect();
    let better: Value = analysis.moves.iter().map(|it| json!(Lang::ALL.map(|lang| better_move(it, lang)))).collect();
    let (game, players) = (G::NAME, &record.players);
    let round = json!({
        "game": game, "players": players, "rounds": count, "round": round, "steps": steps, "analysis": analysis,
        "better": better,
    });
    Some(round.to_string())
}

impl Summary {
    fn of<G: HasBots>(Analysis { luck, cost, leaks, .. }: Analysis<G>) -> Summary {
        let of_seat = |(seat, leaks): (Seat, Vec<Leak<Place>>)| {
            leaks.into_iter().map(move |Leak { kind, kind_in_italian, times, cost, examples, .. }| SeatsLeak {
                seat,
                kind: [kind, kind_in_italian],
                times,
                cost,
                worst: examples[0],
            })
        };
        Summary { format: 1, luck, cost, leaks: Seat::ALL.into_iter().zip(leaks.0).flat_map(of_seat).collect() }
    }

    /// Each seat's luck and cost in both languages: said to the player, and of a player whose name is to be put in.
    pub fn in_words(&self) -> Value {
        let says = |seat: Seat, name| Lang::ALL.map(|lang| luck_and_cost(self.luck[seat], self.cost[seat], name, lang));
        let says_of = [says(Seat::Zero, Some("{0}")), says(Seat::One, Some("{1}"))];
        json!({"says": Seat::ALL.map(|seat| says(seat, None)), "says_of": says_of})
    }
}

/// A mistake in one of a player's games.
#[derive(Serialize)]
pub struct Example<'a> {
    record: &'a str,
    seat: Seat,
    #[serde(flatten)]
    place: Place,
}

/// Adds up at least one game of a player's, the oldest first. The trend has two halves.
pub fn account(games: &[(PastGame, Summary)]) -> Figures<Example<'_>> {
    let mut account = Account::default();
    for (nth, (PastGame { seat, result, record, .. }, summary)) in (0..).zip(games) {
        let score = result.winner.map_or(0.5, |winner| f64::from(winner == *seat));
        let slips = summary.leaks.iter().filter(|leak| leak.seat == *seat).map(|leak| Slip {
            kind: leak.kind.each_ref().map(String::as_str),
            fact: 0,
            times: leak.times,
            cost: leak.cost,
            severity: leak.worst.cost,
            example: Some(Example { record, seat: *seat, place: leak.worst }),
        });
        account.add(Played { deal: nth, id: nth, seat: seat.index(), nth, score, luck: summary.luck[*seat] }, slips);
    }
    account.figures(2)
}
