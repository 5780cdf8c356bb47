//! The coach's lesson in words.

use std::fmt::Write;

use engine::ai::{Entrant, HasBots};
use engine::coach::{Lesson, Priced};
use engine::support::text::{grouped, printable};
use engine::tips::Action;

use crate::lang::{Lang, tr};
use crate::scene::Present;

pub fn lesson_in_words<G: HasBots + Present>(lesson: &Lesson<G>, lang: Lang) -> String {
    let Lesson { bot, memory, seed, .. } = lesson;
    let bot = if bot == Entrant::<G>::plain().name() { &tr!(lang, "tips alone", "solo consigli") } else { bot };
    let memory = memory.map_or_else(String::new, |memory| tr!(lang, " with memory {memory}", " con memoria {memory}"));
    let game = G::describe(&lesson.rules, lang);
    let (against, games) = (lesson.against.join(", "), grouped(lesson.games));
    let mut text = printable(&tr!(
        lang,
        "{game}: {bot}{memory} against {against}, {games} fresh games, seed {seed}",
        "{game}: {bot}{memory} contro {against}, {games} partite nuove, seed {seed}"
    ));
    for (moment, heading) in G::Action::MOMENTS.iter().enumerate() {
        for (place, tip) in lesson.tips.iter().filter(|tip| tip.moment == moment).enumerate() {
            if place == 0 {
                let _ = write!(text, "\n\n{}", heading[lang as usize]);
            }
            let _ = write!(
                text,
                "\n{:3}. {}\n     {}{}",
                place + 1,
                tip.says,
                tip.tip,
                price::<G>(tip, lang).unwrap_or_default()
            );
        }
    }
    text + "\n\n" + &total(lesson, lang)
}

fn price<G: HasBots>(tip: &Priced, lang: Lang) -> Option<String> {
    let (gain, fits, overrules) = (in_points(tip.gain?, tip.gain_ci?), tip.fits?, tip.overrules?);
    let price = tr!(
        lang,
        "\n     Worth {gain}. In a game it fits {fits:.2} times, and changes {overrules:.2} moves.",
        "\n     Vale {gain}. In una partita si applica {fits:.2} volte, e cambia {overrules:.2} mosse."
    );
    if fits > 0.0 || tip.gain != Some(0.0) || G::RULES.is_empty() {
        return Some(price);
    }
    let flags = Vec::from_iter(G::RULES.iter().map(|rule| format!("--{}", rule.name.replace('_', "-")))).join(", ");
    Some(tr!(
        lang,
        "{price}\n     It never came up. Is it meant for other rules ({flags})?",
        "{price}\n     Non è mai capitato. È pensato per altre regole ({flags})?"
    ))
}

fn total<G: HasBots>(lesson: &Lesson<G>, lang: Lang) -> String {
    let (Some(before), Some(score), Some(gain), Some(gain_ci)) =
        (lesson.before, lesson.score, lesson.gain, lesson.gain_ci)
    else {
        return match lesson.tips[..] {
            [] => tr!(lang, "Interrupted before any tip was proved.", "Interrotto prima di provare un consiglio."),
            _ => {
                tr!(lang, "Interrupted before these tips were priced.", "Interrotto prima di valutare questi consigli.")
            }
        };
    };
    let (before, score, gain) = (100.0 * before, 100.0 * score, in_points(gain, gain_ci));
    match lesson.tips[..] {
        [] => tr!(
            lang,
            "No tip was found that gains. It scores {score:.1} %. More --games could show a smaller gain.",
            "Nessun consiglio trovato fa guadagnare. Ottiene il {score:.1} %. Con più --games può emergere un guadagno minore."
        ),
        _ => tr!(
            lang,
            "It scores {before:.1} % without these tips and {score:.1} % with them: {gain}.\n\
             A tip is worth what the score falls without it, in percentage points (pp) with a 95 % interval.",
            "Ottiene il {before:.1} % senza questi consigli e il {score:.1} % con essi: {gain}.\n\
             Un consiglio vale quanto si perde senza, in punti percentuali (pp) con un intervallo al 95 %."
        ),
    }
}

fn in_points(gain: f64, [low, high]: [f64; 2]) -> String {
    format!("{:+.2} ± {:.2} pp", 100.0 * gain, 100.0 * (gain - low).max(high - gain))
}
