//! The 95 % interval of a mean, for trials whose values are bounded.
//!
//! The mean ± 1.96 standard errors is too narrow when a sample is small or nearly all alike, because the trials that
//! would show its spread have not come up yet. So each end of the interval reckons the spread as if a few more trials
//! had fallen at that end of the range. They do not move the mean, and they fade beside the spread of a large sample.

/// The two-sided 95 % point of the normal distribution.
pub const Z95: f64 = 1.959_963_984_540_054;
/// What none of n trials has shown may still have a chance of 3 in n.
const UNSEEN_TRIALS: f64 = 3.0;

/// What independent trials gave.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// How many trials there were, or are as good as these. Infinitely many leave no doubt.
    pub count: f64,
    pub mean: f64,
    /// The mean squared distance from the mean.
    pub variance: f64,
    /// The least and the most that a trial can give.
    pub range: [f64; 2],
    /// The furthest from the mean that an unseen trial is taken to lie. `None` allows the whole range.
    pub reach: Option<f64>,
}

impl Sample {
    pub fn interval(self) -> [f64; 2] {
        self.interval_if_picked(1)
    }

    /// How far the interval reaches from the mean, on its longer side.
    pub fn margin(self) -> f64 {
        let [low, high] = self.interval();
        (self.mean - low).max(high - self.mean)
    }

    /// The interval of a sample that was picked for its result, from so many candidates.
    ///
    /// Each may miss only its share of the 5 %, and adding 2 ln k to the square of a normal point cuts the tail beyond
    /// it at least k times.
    pub fn interval_if_picked(self, candidates: usize) -> [f64; 2] {
        let errors = (Z95 * Z95 + 2.0 * libm::log(candidates as f64)).sqrt();
        let margin = |unseen: f64| errors * ((self.variance + unseen / self.count) / self.count).sqrt();
        let [below, above] = self.unseen_squares().map(margin);
        let [least, most] = self.range;
        [(self.mean - below).max(least), (self.mean + above).min(most)]
    }

    /// What the unseen trials add to the sum of squared distances from the mean: those below it, and those above.
    pub fn unseen_squares(self) -> [f64; 2] {
        self.range.map(|end| {
            let distance = (end - self.mean).abs().min(self.reach.unwrap_or(f64::INFINITY));
            UNSEEN_TRIALS * distance * distance
        })
    }
}

/// The decimals that tell the ends of an interval apart, and at least the `usual` number.
pub fn decimals([low, high]: [f64; 2], usual: usize) -> usize {
    let needed = (-(high - low).log10()).ceil() as usize;
    needed.min(f64::DIGITS as usize).max(usual)
}

/// An interval of shares, in per cent.
pub fn in_percent(interval: [f64; 2], usual_decimals: usize) -> String {
    let [low, high] = interval.map(|end| 100.0 * end);
    let decimals = decimals([low, high], usual_decimals);
    format!("{low:.decimals$} to {high:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coin(heads: u32, tosses: u32) -> Sample {
        let mean = f64::from(heads) / f64::from(tosses);
        Sample { count: tosses.into(), mean, variance: mean * (1.0 - mean), range: [0.0, 1.0], reach: None }
    }

    /// A trial that gives only the ends of its range is the hardest case.
    #[test]
    fn no_coin_is_missed_more_than_7_times_in_100() {
        for bias in (1..100).map(|percent| f64::from(percent) / 100.0) {
            // The chance of each number of heads.
            let mut chances = vec![1.0];
            for tosses in 1..=100 {
                chances.push(0.0);
                for heads in (1..chances.len()).rev() {
                    chances[heads] = chances[heads] * (1.0 - bias) + chances[heads - 1] * bias;
                }
                chances[0] *= 1.0 - bias;
                let mut missed = 0.0;
                for (heads, chance) in (0..).zip(&chances) {
                    let [low, high] = coin(heads, tosses).interval();
                    assert!(low < high);
                    if !(low..=high).contains(&bias) {
                        missed += chance;
                    }
                }
                assert!(missed < 0.07, "{missed} in {tosses} tosses with a bias of {bias}");
            }
        }
    }

    #[test]
    fn a_sample_of_all_that_can_be_leaves_no_doubt() {
        assert_eq!(Sample { count: f64::INFINITY, ..coin(1, 4) }.interval(), [0.25; 2]);
    }

    #[test]
    fn the_best_of_ten_gets_at_least_an_interval_of_99_and_a_half_per_cent() {
        let [_, high] = coin(500_000, 1_000_000).interval_if_picked(10);
        let standard_errors = (high - 0.5) / 0.0005;
        assert!((2.807..3.0).contains(&standard_errors), "{standard_errors}");
    }

    #[test]
    fn the_ends_never_print_alike() {
        assert_eq!(in_percent([0.5931, 0.5946], 2), "59.31 to 59.46");
        assert_eq!(in_percent([0.499_966, 0.500_034], 2), "49.997 to 50.003");
    }
}
