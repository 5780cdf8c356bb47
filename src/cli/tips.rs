//! `tips`: the words in which a strategy can be said.

use anyhow::Result;
use engine::tips::{Action, Comparison, MAX_CONDITIONS, MAX_TIPS, TakesTips, Term};
use serde_json::{Value, json};

use super::args::LangFlag;
use super::exit::{print, print_json};
use crate::lab::aligned;
use crate::lang::{Lang, tr};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    lang: LangFlag,
    /// Print the words as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: TakesTips>(self) -> Result<()> {
        let lang = self.lang.get();
        let facts = G::FACTS.iter().map(|fact| Term {
            part: ["Facts", "Fatti"],
            words: fact.name,
            meaning: fact.meaning.map(String::from),
        });
        let terms: Vec<Term> = G::Action::terms().into_iter().chain(facts).collect();
        if self.json {
            let term = |term: &Term| json!({"part": term.part[0], "words": term.words, "meaning": term.meaning[lang as usize]});
            return print_json(
                &json!({"format": 1, "game": G::NAME, "terms": Value::from_iter(terms.iter().map(term))}),
            );
        }
        let table = |terms: &[Term]| {
            let row = |term: &Term| vec![format!("  {}", term.words), term.meaning[lang as usize].clone()];
            format!(
                "\n\n{}:\n{}",
                terms[0].part[lang as usize],
                aligned(&Vec::from_iter(terms.iter().map(row)), &[0, 1])
            )
        };
        print(grammar::<G>(lang) + &terms.chunk_by(|one, next| one.part == next.part).map(table).collect::<String>())
    }
}

fn grammar<G: TakesTips>(lang: Lang) -> String {
    let signs = Comparison::SIGNS.map(|(comparison, _)| comparison.sign()).join(" ");
    let (game, example) = (G::NAME, G::EXAMPLE);
    tr!(
        lang,
        "A tip is a move, as in `{example}`.\n\
        It may have `never` before it, and after `if` up to {MAX_CONDITIONS} conditions joined by `and`. Each compares a fact\n\
        with a number, by one of {signs}. A fact that is true or false is 1 or 0.\n\
        A bot plays the first of its tips that fits, and otherwise as its base does. Put up to {MAX_TIPS} in a file:\n\n  \
        base = \"heuristic\"\n  tips = [\"{example}\"]\n\n\
        Then `{game} sim --bots mine.toml heuristic` tests them, and `{game} bots mine.toml` reads them back.",
        "Un consiglio è una mossa, come `{example}`.\n\
        Può avere `never` davanti e, dopo `if`, fino a {MAX_CONDITIONS} condizioni unite da `and`. Ognuna confronta un fatto\n\
        con un numero, con uno tra {signs}. Un fatto vero o falso vale 1 o 0.\n\
        Un bot segue il primo consiglio che si applica, e altrimenti gioca come la sua base. Un file ne ha fino a {MAX_TIPS}:\n\n  \
        base = \"heuristic\"\n  tips = [\"{example}\"]\n\n\
        Poi `{game} sim --bots mine.toml heuristic` li prova, e `{game} bots mine.toml` li rilegge.",
    )
}
