//! Advice as a table, with what it assumes.

use engine::game::Game;
use engine::judge::{Advice, Assumption, Prospect};
use engine::support::interval::decimals;
use engine::support::text::grouped;

use super::aligned;
use crate::lang::{Lang, tr};
use crate::scene::chance_in_words;

const WIDTH: usize = 79;

pub fn advice_in_words<G: Game>(advice: &Advice<G>, spell: impl Fn(G::Move) -> String, lang: Lang) -> String {
    let percent = |share: f64| format!("{:.1}", 100.0 * share);
    let interval = |ends: [f64; 2]| {
        let [low, high] = ends.map(|end| 100.0 * end);
        let decimals = decimals([low, high], 1);
        if low == high { String::new() } else { format!("({low:.decimals$}-{high:.decimals$})") }
    };
    let row = |tried: &Prospect<G>| {
        let chance = format!("{} %", percent(tried.chance));
        let remark = [
            tried.certain.then(|| chance_in_words(tried.chance, true, lang)),
            tried.blunder.then(|| tr!(lang, "a blunder", "un errore grave")),
        ];
        let remark = Vec::from_iter(remark.into_iter().flatten()).join(", ");
        vec![spell(tried.mv), chance, interval(tried.chance_ci), percent(tried.cost), interval(tried.cost_ci), remark]
    };
    let heading = tr!(lang, "Move,Chance,,Cost", "Mossa,Probabilità,,Costo").split(',').map(String::from).collect();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(advice.moves.iter().map(row)).collect();
    let bullet = textwrap::Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
    let assumed: Vec<String> =
        advice.assumed.iter().map(|it| textwrap::fill(&assumption_in_words(*it, lang), &bullet)).collect();
    let table = aligned(&rows, &[0, 2, 4, 5]);
    let method = textwrap::fill(&method(advice, lang), WIDTH);
    let assumed = assumed.join("\n");
    tr!(
        lang,
        "{table}\n\n{method}\n\nWhat is assumed:\n{assumed}",
        "{table}\n\n{method}\n\nChe cosa si suppone:\n{assumed}"
    )
}

fn method<G: Game>(advice: &Advice<G>, lang: Lang) -> String {
    let key = tr!(
        lang,
        "A draw counts as half a win. The cost is how much lower the chance is than after the best move.",
        "Un pareggio vale mezza vittoria. Il costo è quanto la probabilità è più bassa che dopo la mossa migliore."
    );
    let worlds = advice.worlds;
    let seed = advice.seed;
    match advice.moves[0].chance_ci {
        _ if advice.exact => key,
        [low, high] if low == high => tr!(
            lang,
            "{key} Each move was tried in all {worlds} ways that the hidden cards can lie.",
            "{key} Ogni mossa è stata provata in tutte le {worlds} disposizioni delle carte coperte."
        ),
        _ => tr!(
            lang,
            "{key} Each move was tried in the same {0} guesses at the hidden cards (seed {seed}), and the brackets hold 95 % intervals.",
            "{key} Ogni mossa è stata provata nelle stesse {0} ipotesi sulle carte coperte (seme {seed}); tra parentesi, gli intervalli al 95 %.",
            if lang == Lang::En { grouped(worlds as u64) } else { worlds.to_string() }
        ),
    }
}

fn assumption_in_words(assumption: Assumption, lang: Lang) -> String {
    match assumption {
        Assumption::BestPlay => tr!(
            lang,
            "Both sides play perfectly. No card is hidden, so the figures are exact.",
            "Entrambi giocano alla perfezione. Non ci sono carte coperte, quindi le cifre sono esatte."
        ),
        Assumption::NetworkPlaysOn => tr!(
            lang,
            "Both sides play on as the bot `policy` would.",
            "Entrambi proseguono come farebbe il bot `policy`."
        ),
        Assumption::WeightedByPlay => tr!(
            lang,
            "Hidden cards count as likelier the better they explain the opponent's moves.",
            "Le carte coperte sono tanto più probabili quanto meglio spiegano le mosse dell'avversario."
        ),
        Assumption::Unweighted => tr!(
            lang,
            "The opponent's moves are not known, so any unseen card is as likely as another.",
            "Le mosse dell'avversario non sono note, quindi ogni carta non vista è probabile quanto le altre."
        ),
        Assumption::WeightedByLead => tr!(
            lang,
            "Of the opponent's moves, only the lead tells which cards it is likely to hold.",
            "Delle mosse dell'avversario, solo l'apertura indica quali carte può avere."
        ),
        Assumption::WeightedByTurns => tr!(
            lang,
            "The opponent holds such cards as `policy` does after as many turns without calling.",
            "L'avversario ha carte come quelle di `policy` dopo altrettanti turni senza chiamare."
        ),
        Assumption::WeightedByCall => tr!(
            lang,
            "The opponent holds such cards as `policy` does when it calls after as many turns.",
            "L'avversario ha carte come quelle di `policy` quando chiama dopo altrettanti turni."
        ),
        Assumption::OpponentKnowledge => tr!(
            lang,
            "The opponent knows none of your cards. Of its own it knows those that you do, and as many others as `policy` would.",
            "L'avversario non conosce le tue carte. Delle sue conosce quelle che conosci tu, e tante altre quante ne conoscerebbe `policy`."
        ),
        Assumption::UnnamedDiscards => tr!(
            lang,
            "Any card that you have not named may yet be drawn.",
            "Ogni carta che non hai nominato può ancora essere pescata."
        ),
        Assumption::Turns => tr!(
            lang,
            "The number of turns so far is judged from the pile.",
            "Il numero dei turni giocati è dedotto dagli scarti."
        ),
    }
}
