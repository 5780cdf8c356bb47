//! The analysis of a game, in words and as a plot.

use anyhow::Result;
use engine::ai::HasBots;
use engine::game::{Record, Seat};
use engine::judge::{Analysis, Judged};

use super::plot::{Chart, Point, Series};
use crate::lang::{Lang, tr};
use crate::players::names;
use crate::scene::{
    Annotation, Positions, Present, Sight, Telling, chance_in_percent, notes, scale_in_words, transcript,
};

/// The game with the chance of `side` beside each of its moves, and then the verdict, which may be told to a `reader`.
pub fn analysis_in_words<G: HasBots + Present>(
    record: &Record<G>,
    analysis: &Analysis<G>,
    side: Seat,
    reader: Option<Seat>,
    lang: Lang,
) -> Vec<String> {
    let (names, positions) = (&names(record), &Positions::of(record));
    let mut annotations = Vec::new();
    for round in 1..=record.rounds().len() {
        let moves = analysis.moves.iter().filter(|judged| judged.round == round);
        for (judged, note) in [None].into_iter().chain(moves.map(Some)).zip(notes(positions, analysis, round, names)) {
            let own = judged.filter(|judged| judged.seat == side);
            let column = own.and_then(percent).map_or_else(String::new, |percent| format!("{percent} %"));
            let mistake = note.to_other.and_then(|to_other| if own.is_some() { note.to_mover } else { Some(to_other) });
            let remarks = mistake.into_iter().chain(note.luck).map(|words| words[lang as usize].clone());
            annotations.push(Annotation { column: format!("{column:>5}  "), remarks: remarks.collect() });
        }
    }
    let mut lines = transcript(record, Sight::all_known(record), annotations, lang);
    if record.knows_hands_of(side) {
        let key = tr!(
            lang,
            "The column is {0}'s chance of winning after each of their moves, from what they knew.",
            "La colonna è la probabilità che {0} vinca dopo ogni sua mossa, per quel che sapeva.",
            names[side]
        );
        lines.insert(1, key);
    }
    lines.push(String::new());
    lines.extend(Telling { record, positions, verdict: &analysis.verdict, names, reader, lang }.lines());
    lines.extend(analysis.verdict.accuracy.0.iter().any(Option::is_some).then(|| scale_in_words::<G>(lang)));
    lines
}

fn percent<G: HasBots>(judged: &Judged<G>) -> Option<f64> {
    judged.worth.as_ref().map(|worth| chance_in_percent(worth.chance, worth.certain))
}

pub fn analysis_plot<G: HasBots>(analysis: &Analysis<G>, side: Seat, name: &str, lang: Lang) -> Result<String> {
    let own = (1..).zip(&analysis.moves).filter(|(_, judged)| judged.seat == side);
    let points =
        own.filter_map(|(number, judged)| Some(Point { x: f64::from(number), y: percent(judged)?, band: None }));
    let chart = Chart {
        title: tr!(
            lang,
            "{name}'s chance of winning\nAfter each of their moves, from what they knew",
            "Probabilità che {name} vinca\nDopo ogni sua mossa, per quel che sapeva"
        ),
        x: tr!(lang, "Move", "Mossa"),
        y: "%".into(),
        series: vec![Series { name: name.into(), points: points.collect() }],
        level: Some(50.0),
    };
    chart.svg()
}
