//! Reading a tip as people type it.

use std::collections::VecDeque;

use super::{Action, Comparison, Condition, Number, TakesTips, Tip};
use crate::support::text::{nearest, printable};

/// The most tips of one bot, with those of its bases.
pub const MAX_TIPS: usize = 100;
pub const MAX_CONDITIONS: usize = 8;
const MAX_CHARS: usize = 500;

/// A move means the same without these.
const LINKS: [&str; 2] = ["with", "for"];
/// These are passed over where they are no part of a move.
const PADDING: [&str; 12] = ["trick", "up", "a", "an", "the", "of", "on", "at", "card", "cards", "known", "sure"];
const OWN: [&str; 3] = ["your", "my", "own"];
const IF: [&str; 2] = ["if", "when"];
const AND: [&str; 4] = ["and", ",", "&", "&&"];

impl<G: TakesTips> Tip<G> {
    /// Reads a tip whose numbers may name these parameters. The error names the word at fault.
    pub fn parse(text: &str, params: &[&str]) -> Result<Tip<G>, String> {
        if text.chars().nth(MAX_CHARS).is_some() {
            return Err(format!("a tip has at most {MAX_CHARS} characters"));
        }
        let mut words = Words::of(text);
        let tip = words.tip(params).and_then(|tip| tip.check_reach().map(|()| tip));
        tip.map_err(|cause| printable(&format!("in the {} tip \"{}\": {cause}", G::NAME, text.trim())))
    }
}

/// What is yet to be read, in lower case. A sign is a word of its own, with or without spaces around it.
struct Words(VecDeque<String>);

fn is_in_sign(c: char) -> bool {
    "=!<>≤≥≠⩽⩾".contains(c)
}

impl Words {
    fn of(text: &str) -> Words {
        let text = text.trim().trim_end_matches(['.', ',', ';']).to_lowercase();
        let text = text.replace(['−', '–'], "-").replace('’', "'").replace("opponent's", "their");
        let class = |c: &char| (c.is_whitespace(), is_in_sign(*c), matches!(c, ',' | '&'));
        let chars = Vec::from_iter(text.chars());
        let runs = chars.chunk_by(|one, other| class(one) == class(other));
        Words(runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter).collect())
    }

    /// Reads the next word if it is one of these.
    fn take(&mut self, any_of: &[&str]) -> bool {
        self.0.pop_front_if(|word| any_of.contains(&word.as_str())).is_some()
    }

    fn is_at(&self, any_of: &[&str]) -> bool {
        self.0.front().is_none_or(|word| any_of.contains(&word.as_str()))
    }

    fn tip<G: TakesTips>(&mut self, params: &[&str]) -> Result<Tip<G>, String> {
        let never = self.take(&["never", "don't", "dont"]) || (self.take(&["do"]) && self.take(&["not"]));
        if !never {
            self.take(&["always"]);
        }
        let mut tip = Tip { never, action: self.action(never)?, conditions: Vec::new() };
        self.take(&[","]);
        while self.take(if tip.conditions.is_empty() { &IF } else { &AND }) {
            if tip.conditions.len() == MAX_CONDITIONS {
                return Err(format!("a tip has at most {MAX_CONDITIONS} conditions"));
            }
            self.take(&["and"]);
            self.take(&IF);
            tip.conditions.push(self.condition::<G>(params)?);
        }
        match self.0.front().map(String::as_str) {
            None => Ok(tip),
            Some("or") => Err("\"or\" is no word of tips; write a tip for each case, or use \"and\"".into()),
            Some(word) => Err(out_of_place(word, if tip.conditions.is_empty() { &["if"] } else { &["and"] })),
        }
    }

    /// Reads word by word, keeping the actions that can still be meant.
    fn action<A: Action>(&mut self, never: bool) -> Result<A, String> {
        let in_words = |spelling: String| -> VecDeque<String> {
            spelling.split(' ').filter(|word| !LINKS.contains(word)).map(String::from).collect()
        };
        let spelled = |action: A| action.spellings().into_iter().map(move |spelling| (action, in_words(spelling)));
        let mut meant: Vec<_> = A::all().into_iter().filter(|it| never || it.is_definite()).flat_map(spelled).collect();
        let mut is_begun = never;
        loop {
            let whole = meant.iter().find(|(_, rest)| rest.is_empty()).map(|&(action, _)| action);
            let mut next: Vec<&str> = Vec::new();
            for word in meant.iter().filter_map(|(_, rest)| rest.front()) {
                next.extend(Some(word.as_str()).filter(|word| !next.contains(word)));
            }
            if self.is_at(&["if", "when", ","]) {
                let fault = if is_begun { "the move is not whole" } else { "a tip begins with its move" };
                return whole.ok_or_else(|| format!("{fault}; it needs one of: {}", next.join(", ")));
            }
            let word = self.0.pop_front().unwrap_or_default();
            let singular = word.strip_suffix('s').unwrap_or(&word);
            let synonym =
                A::SYNONYMS.iter().find(|(typed, _)| *typed == singular || *typed == word).map_or("", |it| it.1);
            let is_padding =
                [&LINKS[..], &PADDING, if next.contains(&"their") { &[] } else { &OWN }].concat().contains(&&*word);
            if let Some(known) = [&word, singular, synonym].into_iter().find(|word| next.contains(word)) {
                meant.retain_mut(|(_, rest)| rest.pop_front().is_some_and(|first| first == known));
                is_begun = true;
            } else if word == "unless" {
                return Err("\"unless\" is no word of tips; write \"if\" with the opposite condition".into());
            } else if !is_padding && meant.iter().any(|(_, rest)| rest.get(1).is_some_and(|it| it == singular)) {
                return Err(format!("a word is missing before \"{word}\" (valid: {})", next.join(", ")));
            } else if !is_padding {
                next.extend(LINKS.into_iter().filter(|link| is_begun && strsim::damerau_levenshtein(link, &word) == 1));
                next.extend(whole.map(|_| "if").into_iter().chain((!is_begun).then_some("never")));
                return Err(out_of_place(&word, &next));
            }
        }
    }

    fn condition<G: TakesTips>(&mut self, params: &[&str]) -> Result<Condition, String> {
        let is_denied = self.take(&["not"]);
        self.take(&["the", "your", "my"]);
        let fact = self.fact::<G>()?;
        let name = G::FACTS[fact].name;
        if G::FACTS[fact].values == [0..=1] && self.is_at(&AND) {
            return Ok(Condition { fact, comparison: Comparison::Equal, number: Number::Written((!is_denied).into()) });
        }
        if is_denied {
            return Err(format!(
                "\"not\" goes only before a fact that is true or false, and alone; compare {name} instead"
            ));
        }
        let signs = Comparison::SIGNS.map(|(_, signs)| signs[0]);
        let sign = self.0.pop_front().ok_or_else(|| format!("\"{name}\" needs a comparison, as in \"{name} >= 2\""))?;
        let comparison = Comparison::SIGNS.into_iter().find(|(_, signs)| signs.contains(&sign.as_str()));
        let (comparison, _) = comparison.ok_or_else(|| out_of_place(&sign, &signs))?;
        let word = self.0.pop_front().ok_or_else(|| format!("a number must follow \"{sign}\""))?;
        Ok(Condition { fact, comparison, number: number::<G>(&word, params)? })
    }

    /// A fact's name may have spaces or hyphens for its underscores.
    fn fact<G: TakesTips>(&mut self) -> Result<usize, String> {
        let names: Vec<&str> = G::FACTS.iter().map(|fact| fact.name).collect();
        let joined = |count| Vec::from_iter(self.0.iter().take(count).cloned()).join("_").replace('-', "_");
        let place = |count| names.iter().position(|name| *name == joined(count));
        if let Some((count, fact)) = (1..=self.0.len()).rev().find_map(|count| Some((count, place(count)?))) {
            self.0.drain(..count);
            return Ok(fact);
        }
        let word = self.0.front().ok_or("a condition is missing at its end")?;
        Err(format!("{} has no fact \"{word}\"; {}", G::NAME, nearest(word, &names)))
    }
}

fn number<G: TakesTips>(word: &str, params: &[&str]) -> Result<Number, String> {
    let written = match word {
        "true" | "yes" => Some(1.0),
        "false" | "no" => Some(0.0),
        _ => word.parse().ok().filter(|number: &f64| number.is_finite()),
    };
    let param = || params.iter().find(|name| name.to_lowercase() == word).map(|&name| Number::Param(name.into()));
    written.map(Number::Written).or_else(param).ok_or_else(|| match params {
        _ if G::FACTS.iter().any(|fact| fact.name == word) => {
            format!("\"{word}\" is a fact, and a fact can be compared only with a number or a parameter")
        }
        [] => format!("\"{word}\" is no number, and no table [params.{word}] declares it"),
        _ => format!("\"{word}\" is neither a number nor a parameter; {}", nearest(word, params)),
    })
}

fn out_of_place(word: &str, valid: &[&str]) -> String {
    format!("\"{word}\" cannot stand there; {}", nearest(word, valid))
}
