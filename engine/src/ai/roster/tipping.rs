//! Putting tips on top of a bot.

use super::kind::Maker;
use super::{Entrant, HasBots, Kind};
use crate::ai::BadBot;
use crate::support::text::counted;
use crate::tips::{Action, MAX_TIPS, Tip};

impl<G: HasBots> Entrant<G> {
    /// The same bot with these tips before any that it has. A tip's numbers may name the bot's parameters.
    ///
    /// ```
    /// let novice = mazzo::ai::Roster::<mazzo::briscola::Briscola>::default().resolve("novice")?;
    /// let careful = novice.with_tips(["never take with trump if table_points < 10"])?.named("careful");
    /// assert!(careful.with_tips(["lead lowest trumpet"]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a tip is wrong or can never fit, or the bot would have more than 100.
    pub fn with_tips(self, tips: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Entrant<G>, BadBot> {
        let read = |(number, text): (usize, _)| {
            self.read_tip(AsRef::as_ref(&text)).map_err(|cause| BadBot(format!("tip {number}: {cause}")))
        };
        let tips = (1..=MAX_TIPS + 1).zip(tips).map(read).collect::<Result<_, _>>()?;
        self.under(tips)
    }

    /// The bot beneath tips that name no base.
    #[doc(hidden)]
    pub fn plain() -> Entrant<G> {
        Kind::plain().into()
    }

    /// Whether any bot but the plain one is beneath its tips.
    #[doc(hidden)]
    pub fn has_base(&self) -> bool {
        !matches!(self.kind().maker, Maker::Plain)
    }

    #[doc(hidden)]
    pub fn tips(&self) -> &[Tip<G>] {
        &self.tips
    }

    /// A tip as a sentence in English and in Italian, with this bot's numbers.
    #[doc(hidden)]
    pub fn says(&self, tip: &Tip<G>) -> [String; 2] {
        tip.says(|name| self.params[name])
    }

    #[doc(hidden)]
    pub fn read_tip(&self, text: &str) -> Result<Tip<G>, String> {
        Tip::parse(text, &Vec::from_iter(self.params.iter().map(|(param, _)| &*param.name)))
    }

    /// The same bot with these tips before any that it has.
    #[doc(hidden)]
    pub fn under(mut self, tips: Vec<Tip<G>>) -> Result<Entrant<G>, BadBot> {
        if tips.is_empty() && self.has_base() {
            return Ok(self);
        }
        self.tips.splice(..0, tips);
        if self.tips.len() > MAX_TIPS {
            return Err(BadBot(format!("a bot has at most {MAX_TIPS} tips, with those of its bases")));
        }
        self.declare_memory();
        let base = if self.has_base() {
            format!(" over {}", if self.is_external() { "a program" } else { self.kind().name() })
        } else {
            String::new()
        };
        self.about = counted(self.tips.len() as u64, "tip") + &base;
        Ok(self)
    }

    pub(crate) fn without_tips(mut self) -> Entrant<G> {
        self.tips.clear();
        self
    }

    /// The same bot, whose tips and script forget cards.
    #[doc(hidden)]
    pub fn with_memory(mut self, memory: f64) -> Result<Entrant<G>, BadBot> {
        let param =
            G::MEMORY.ok_or_else(|| BadBot(format!("no bot forgets cards in {}, so it takes no memory", G::NAME)))?;
        self.declare_memory();
        self.with_param(&param.name, memory)
    }

    fn declare_memory(&mut self) {
        if let Some(memory) = G::MEMORY.filter(|memory| self.params.declared(&memory.name).is_err()) {
            self.params.declare(memory.clone());
        }
    }

    /// Its file's warnings, and one for each tip with a condition that always holds under these rules.
    #[doc(hidden)]
    pub fn warnings_under(&self, rules: G::Rules) -> Vec<String> {
        self.warnings.iter().cloned().chain(self.tips.iter().filter_map(|tip| tip.idle_condition(rules))).collect()
    }

    /// Says which of its first so many tips are never played, since an earlier one always is.
    #[doc(hidden)]
    pub fn hidden_tips(&self, count: usize) -> impl Iterator<Item = (usize, String)> {
        self.tips.iter().enumerate().take(count).filter_map(|(place, tip)| {
            let rivals = self.tips[..place].iter().filter(|earlier| earlier.action.moment() == tip.action.moment());
            let until_a_never = rivals.clone().take_while(|earlier| !earlier.never).count();
            let earlier = rivals.take(until_a_never + 1).find(|earlier| earlier.hides(tip))?;
            Some((place, format!("the tip \"{tip}\" can never fit, since \"{earlier}\" comes first")))
        })
    }
}
