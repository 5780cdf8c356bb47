//! The analysis of a game, in words and as a plot.

use anyhow::Result;
use engine::ai::{Analysis, HasBots};
use engine::game::{BySeat, Seat};

use super::plot::{Chart, Point, Series};
use crate::lang::{Lang, tr};

pub fn analysis_in_words<G: HasBots>(analysis: &Analysis<G>, names: &BySeat<String>, lang: Lang) -> Vec<String> {
    let width = names.0.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let mut lines = vec![tr!(
        lang,
        "The mover's chance of winning after each move, from its own knowledge:",
        "La probabilità di vincere di chi muove, dopo ogni mossa, per quel che sa:"
    )];
    for judged in &analysis.moves {
        let place = format!("{}.{}", judged.round, judged.ply);
        let name = &names[judged.seat];
        let mv = judged.mv.to_string();
        lines.push(format!("{place:>7}  {name:width$}  {mv:<10}  {:>3.0} %", 100.0 * judged.chance));
    }
    lines.push(match analysis.costliest.is_empty() {
        true => tr!(lang, "\nNo move cost much.", "\nNessuna mossa è costata molto."),
        false => tr!(lang, "\nThe costliest moves:", "\nLe mosse più costose:"),
    });
    lines.extend(analysis.costliest.iter().map(|&at| &analysis.moves[at]).map(|judged| {
        let place = format!("{}.{}", judged.round, judged.ply);
        let name = &names[judged.seat];
        let mv = judged.mv;
        let best = judged.best;
        let cost = 100.0 * judged.cost;
        tr!(
            lang,
            "{place:>7}  {name}: {mv} lost {cost:.0} % of a win; advise would play {best}",
            "{place:>7}  {name}: {mv} perde il {cost:.0} % di una vittoria; advise giocherebbe {best}"
        )
    }));
    lines
}

pub fn analysis_plot<G: HasBots>(analysis: &Analysis<G>, names: &BySeat<String>, lang: Lang) -> Result<String> {
    let series = |seat: Seat| {
        let own = (1..).zip(&analysis.moves).filter(|(_, judged)| judged.seat == seat);
        let points = own.map(|(number, judged)| Point { x: f64::from(number), y: 100.0 * judged.chance, band: None });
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
