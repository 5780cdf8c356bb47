//! What the server says of a finished game: one round's review, the summary that it keeps, and the verdict.

use engine::ai::HasBots;
use engine::game::{BySeat, Record, Seat};
use engine::judge::{Analysis, Mistake, Verdict};
use engine::support::json::Keys;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::lang::Lang;
use crate::scene::{Positions, Present, Sight, Telling, blanks, capitalized, notes, scale_in_words, steps_of_rounds};

/// A whole game's figures, in few enough bytes to keep beside its record.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Summary<G: HasBots> {
    format: u32,
    luck: BySeat<Option<f64>>,
    cost: BySeat<Option<f64>>,
    pub leaks: Vec<Leak>,
    pub verdict: Verdict<G>,
}

/// A seat's mistakes of one kind.
#[derive(Serialize, Deserialize)]
pub struct Leak {
    pub seat: Seat,
    /// In English and in Italian.
    pub kind: [String; 2],
    times: u64,
    pub cost: f64,
    pub worst: Place,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    round: usize,
    ply: usize,
    pub cost: f64,
}

/// A summary of format 1 has none, and so is worked out again when its verdict is wanted.
pub fn has_verdict(summary: &str) -> bool {
    serde_json::from_str::<Keys>(summary).is_ok_and(|keys| keys.get("verdict").is_some())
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
    let notes = notes(&Positions::of(record), &analysis, round, &blanks());
    let (game, players) = (G::NAME, &record.players);
    let round = json!({
        "game": game, "players": players, "rounds": count, "round": round, "steps": steps, "analysis": analysis,
        "notes": notes,
    });
    Some(round.to_string())
}

impl<G: Present + HasBots> Summary<G> {
    fn of(Analysis { luck, cost, moves, verdict, .. }: Analysis<G>) -> Summary<G> {
        let mut leaks = Vec::<Leak>::new();
        for mistake @ &Mistake { round, ply, seat, .. } in &verdict.mistakes {
            let at = moves.partition_point(|judged| (judged.round, judged.ply) < (round, ply));
            let Some(kind) = moves[at].worth.as_ref().and_then(|worth| worth.leak) else { continue };
            let (kind, cost) = (kind.map(String::from), mistake.cost());
            match leaks.iter_mut().find(|leak| leak.seat == seat && leak.kind == kind) {
                Some(leak) => (leak.times, leak.cost) = (leak.times + 1, leak.cost + cost),
                None => leaks.push(Leak { seat, kind, times: 1, cost, worst: Place { round, ply, cost } }),
            }
        }
        Summary { format: 2, luck, cost, leaks, verdict }
    }

    /// The verdict in both languages: as it is told to each seat and to anyone else, and with every mistake. There
    /// is none if the summary is not of this record.
    pub fn in_words(&self, record: &Record<G>) -> Option<Value> {
        let move_at =
            |it: &Mistake<G>| record.rounds().get(it.round.checked_sub(1)?)?.moves.get(it.ply.checked_sub(1)?);
        if self.verdict.mistakes.iter().any(|it| move_at(it) != Some(&it.played.mv)) {
            return None;
        }
        let (verdict, names, positions) = (&self.verdict, &blanks(), &Positions::of(record));
        let told = |reader| {
            let [english, italian] =
                Lang::ALL.map(|lang| Telling { record, positions, verdict, names, reader, lang }.lines());
            let moment =
                verdict.turning_point(reader).map(|it| json!({"seat": it.seat, "round": it.round, "ply": it.ply}));
            json!({"says": Vec::from_iter(english.into_iter().zip(italian)), "moment": moment})
        };
        let listed = |mistake @ &Mistake { seat, round, ply, .. }: &Mistake<G>| {
            let place = Lang::ALL.map(|lang| capitalized(&positions.before(mistake).place(lang)));
            let says = Lang::ALL.map(|lang| positions.mistake_in_words(mistake, lang));
            json!({"seat": seat, "round": round, "ply": ply, "place": place, "says": says})
        };
        Some(json!({
            "to_seats": Seat::ALL.map(|seat| told(Some(seat))), "to_others": told(None),
            "scale": Lang::ALL.map(scale_in_words::<G>), "mistakes": Value::from_iter(verdict.mistakes.iter().map(listed)),
        }))
    }
}
