//! A player's finished games: the history, what they add up to, and the attempts at challenges.

use serde_json::value::to_raw_value;

use super::{Answer, Hub, unreadable};
use crate::protocol::{PastGame, Refusal, Reply};
use crate::server::ids::PlayerId;
use crate::server::progress::Progress;
use crate::server::store::Wanted;

impl Hub {
    pub(super) fn history(&mut self, player: PlayerId, others: &[String], before: Option<&str>) -> Answer {
        let games = self.past_games(player, others, before)?;
        let history = Reply::History { games, before, unfinished: self.unfinished(player) }.to_text();
        self.pending.send(player, None, history);
        Ok(())
    }

    pub(super) fn account(&mut self, player: PlayerId, others: &[String], game: &str) -> Answer {
        let past = self.past_games(player, others, None)?;
        // On a shared device, nothing tells which seat was the player's.
        let own = past.into_iter().filter(|it| it.game == game && !it.hot_seat).rev();
        let summaries = own.filter_map(|past| Some((self.store.summary(past.record.rsplit('/').next()?).ok()??, past)));
        let figures = engine::with_game!(game, {
            let read = |(summary, past): (String, _)| Some((past, serde_json::from_str(&summary).ok()?));
            let games = Vec::from_iter(summaries.filter_map(read));
            to_raw_value(&Progress::of::<G>(&games)).ok().filter(|_| !games.is_empty())
        });
        let figures = figures.flatten();
        self.tell(player, None, &Reply::Account { game, figures });
        Ok(())
    }

    fn past_games(
        &mut self,
        player: PlayerId,
        others: &[String],
        before: Option<&str>,
    ) -> Result<Vec<PastGame>, Refusal> {
        let players: Vec<_> =
            [player].into_iter().chain(self.players_of(others)?.into_iter().map(|(_, it)| it)).collect();
        let wanted = Wanted { players: &players, and_all_others: self.is_owner(player), before };
        self.store.history(wanted).map_err(|_| unreadable())
    }

    pub(super) fn tell_challenges(&mut self, player: PlayerId) -> Answer {
        let attempts = self.store.attempts(player).map_err(|_| unreadable())?;
        self.tell(player, None, &Reply::Challenges { attempts });
        Ok(())
    }

    /// Tells whoever played the game with this number that a friend has tried its cards.
    pub(super) fn publish_attempt(&mut self, challenged: i64) {
        if let Some(challenger) = self.store.challenger(challenged).ok().filter(|&player| self.follows_seats(player)) {
            // The attempt is stored, and comes with the next `seats` if it cannot be read now.
            let _ = self.tell_challenges(challenger);
        }
    }
}
