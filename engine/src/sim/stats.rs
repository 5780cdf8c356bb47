//! Scores, intervals and Elo from pairs of games.

use crate::support::interval::Sample;

/// How many pairs a player ended with 0, ½, 1, 1½ and 2.
///
/// The two games of a pair share their cards, so pairs, not games, are the independent trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// The score per game of a pair in each bin.
    pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().zip(Pairs::SCORES).map(|(&n, score)| n as f64 * of(score)).sum::<f64>() / self.count() as f64
    }

    /// The pairs as trials of a seat's score. Where the bots play alike, a seat wins or loses both games together.
    pub fn of_seat(self) -> Sample {
        let mean = self.average(|score| score);
        let variance = self.average(|score| (score - mean).powi(2));
        Sample { count: self.count() as f64, mean, variance, range: [0.0, 1.0], reach: None }
    }

    /// The pairs as trials of a bot's score. It holds other cards in each game, so a rare upset costs it one of the two.
    pub fn of_bot(self) -> Sample {
        Sample { reach: Some(0.5), ..self.of_seat() }
    }

    /// Whether there are enough for an interval.
    pub fn show_spread(self) -> bool {
        self.count() >= 2
    }
}

/// The logistic Elo difference that a score implies: unbounded at 0 and 1.
pub fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// The score that a logistic Elo difference implies.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A ratio of counts, undefined without a denominator.
pub fn mean(total: u64, count: u64) -> Option<f64> {
    (count > 0).then(|| total as f64 / count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::BotRng;
    use crate::support::interval::in_percent;

    #[test]
    fn elo_and_its_error_agree_with_fishtest() {
        for (counts, expected, error) in [
            ([365, 16618, 36229, 16974, 390], 0.9993, 0.9231),
            ([127, 4883, 10712, 5150, 104], 1.8303, 1.6990),
            ([223, 9863, 21279, 10037, 246], 0.9176, 1.2064),
        ] {
            let [low, high] = Pairs(counts).of_bot().interval();
            assert!((elo((low + high) / 2.0).unwrap() - expected).abs() < 1e-4);
            let widening = (elo(high).unwrap() - elo(low).unwrap()) / 2.0 / error;
            assert!((1.0..1.001).contains(&widening), "{widening}");
        }
    }

    #[test]
    fn pairs_that_are_all_alike_leave_doubt() {
        assert_eq!(in_percent(Pairs([0, 0, 0, 0, 10]).of_bot().interval(), 0), "83 to 100");
        assert_eq!(in_percent(Pairs([0, 0, 10, 0, 0]).of_bot().interval(), 0), "33 to 67");
    }

    /// The `pairs` of long runs with seed 1, from lopsided to near-identical bots.
    const BOTS: [(&str, [u64; 5]); 6] = [
        ("briscola policy random", [8, 3, 291, 39, 2659]),
        ("briscola heuristic novice", [3614, 517, 16943, 1524, 27402]),
        ("briscola tuned heuristic", [9567, 1374, 26942, 1475, 10642]),
        ("cactus tuned heuristic", [1731, 748, 44165, 840, 2516]),
        ("cactus champion policy", [29, 13, 903, 16, 39]),
        ("cactus heuristic heuristic:call_lead=1", [436, 193, 48694, 196, 481]),
    ];
    /// The `first_seat_pairs` of two such runs.
    const SEATS: [(&str, [u64; 5]); 2] = [
        ("first seat of briscola policy random", [140, 25, 2667, 17, 151]),
        ("first seat of cactus novice novice", [23743, 0, 2364, 0, 23893]),
    ];

    /// Draws runs from the pairs of a long one. Of all their lengths from 5 to 50 pairs, it gives the worst rate of misses.
    fn worst_miss_rate(long_run: [u64; 5], trials: fn(Pairs) -> Sample) -> f64 {
        const RUNS: u32 = 4000;
        let truth = trials(Pairs(long_run)).mean;
        let bins: Vec<usize> = (0..5).flat_map(|bin| vec![bin; long_run[bin] as usize]).collect();
        let mut rng = BotRng::new(1);
        let mut misses = [0; 51];
        for _ in 0..RUNS {
            let mut pairs = Pairs::default();
            for missed in &mut misses[1..] {
                pairs.0[bins[rng.next_u64() as usize % bins.len()]] += 1;
                let [low, high] = trials(pairs).interval();
                *missed += u32::from(!(low..=high).contains(&truth));
            }
        }
        f64::from(*misses[5..].iter().max().unwrap()) / f64::from(RUNS)
    }

    /// It prints the figures of sim-results/README.md.
    #[test]
    fn short_runs_miss_at_most_7_times_in_100() {
        let bots = BOTS.map(|(name, pairs)| (name, worst_miss_rate(pairs, Pairs::of_bot)));
        let seats = SEATS.map(|(name, pairs)| (name, worst_miss_rate(pairs, Pairs::of_seat)));
        for (name, rate) in bots.into_iter().chain(seats) {
            println!("{name}: {:.1} %", 100.0 * rate);
            assert!(rate <= 0.07, "{name}");
        }
    }

    #[test]
    fn undefined_figures_are_none() {
        assert_eq!((elo(0.0), elo(1.0), elo(0.5)), (None, None, Some(0.0)));
        assert!(!Pairs([0, 0, 1, 0, 0]).show_spread());
        assert_eq!(mean(0, 0), None);
    }
}
