//! The analysis of a game, in words and as a plot.

use anyhow::Result;
use engine::ai::HasBots;
use engine::game::{BySeat, Record, Seat};
use engine::judge::Analysis;

use super::plot::{Chart, Point, Series};
use crate::lang::{Lang, tr};
use crate::players::names;
use crate::scene::{Annotation, Present, Sight, better_move, luck_and_cost, transcript};

/// The game with the chance of `side` beside each move, and then each player's luck and cost.
pub fn analysis_in_words<G: HasBots + Present>(
    record: &Record<G>,
    analysis: &Analysis<G>,
    side: Seat,
    lang: Lang,
) -> Vec<String> {
    let names = names(record);
    let mut annotations = Vec::new();
    for (at, judged) in analysis.moves.iter().enumerate() {
        let chance = if judged.seat == side { judged.chance } else { 1.0 - judged.chance };
        annotations.push(Annotation {
            column: format!("{:>3.0} %  ", 100.0 * chance),
            remark: analysis.costliest.contains(&at).then(|| better_move(judged, lang)),
        });
    }
    let mut lines = transcript(record, Sight::All, annotations, lang);
    let name = &names[side];
    lines.insert(
        1,
        tr!(
            lang,
            "The column is the chance that {name} wins, as far as the mover can tell.",
            "La colonna è la probabilità che vinca {name}, per quel che sa chi muove."
        ),
    );
    lines.push(tr!(
        lang,
        "In percentage points (pp), with policy as the reference:",
        "In punti percentuali (pp), con policy come riferimento:"
    ));
    let totals = |seat: Seat| luck_and_cost(analysis.luck[seat], analysis.cost[seat], Some(&names[seat]), lang);
    lines.extend(Seat::ALL.map(|seat| format!("      {}", totals(seat))));
    lines
}

pub fn analysis_plot<G: HasBots>(analysis: &Analysis<G>, names: &BySeat<String>, lang: Lang) -> Result<String> {
    let series = |seat: Seat| {
        let own = (1..).zip(&analysis.moves).filter(|(_, judged)| judged.seat == seat);
        let points = own.map(|(number, judged)| Point::in_percent(f64::from(number), judged.chance, None));
        Series { name: names[seat].clone(), points: points.collect() }
    };
    let chart = Chart {
        title: tr!(
            lang,
            "Chance of winning\nEach player's own, from what that player knew",
            "Probabilità di vincere\nDi ciascun giocatore, per quel che sapeva"
        ),
        x: tr!(lang, "Move", "Mossa"),
        y: "%".into(),
        series: Seat::ALL.map(series).into(),
        level: Some(50.0),
    };
    chart.svg()
}
