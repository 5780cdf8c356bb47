//! Simultaneous perturbation stochastic approximation, on the unit cube.
//!
//! All parameters are nudged at once, each up or down at random, and the two opposite nudges play the same deals. The
//! steps are Adam's, so nobody has to know how steep the score is in each parameter.
//!
//! A run takes up to 250 steps.

use engine::cards::BotRng;
use serde::{Deserialize, Serialize};

/// How far a probe reaches, and how long a step is, at the start and at the end. Wider probes would miss a narrow peak.
const PERTURBATION: [f64; 2] = [0.05, 0.015];
const STEP_SIZE: [f64; 2] = [0.04, 0.001];
/// The decay of Adam's first and second moments, `slope` and `square`.
const BETAS: [f64; 2] = [0.6, 0.95];

#[derive(Serialize, Deserialize)]
pub struct Spsa {
    point: Vec<f64>,
    slope: Vec<f64>,
    square: Vec<f64>,
    steps: i32,
}

/// Two points on opposite sides of the present one.
pub struct Probe {
    pub sides: [Vec<f64>; 2],
}

/// A value that shrinks by the same factor in each equal part of the run.
fn shrinking([first, last]: [f64; 2], done: f64) -> f64 {
    first * libm::pow(last / first, done)
}

impl Spsa {
    pub fn new(point: Vec<f64>) -> Spsa {
        Spsa { slope: vec![0.0; point.len()], square: vec![0.0; point.len()], point, steps: 0 }
    }

    pub fn point(&self) -> &[f64] {
        &self.point
    }

    /// All that has a number for each parameter.
    pub fn vectors(&mut self) -> [&mut Vec<f64>; 3] {
        [&mut self.point, &mut self.slope, &mut self.square]
    }

    /// `done` is the share of the run that has passed, and `least` is how far each parameter must at least be nudged.
    pub fn probe(&self, done: f64, least: &[f64], rng: &mut BotRng) -> Probe {
        let nudges: Vec<f64> =
            least.iter().map(|least| [-1.0, 1.0][rng.below(2)] * least.max(shrinking(PERTURBATION, done))).collect();
        let side = |sign: f64| self.point.iter().zip(&nudges).map(move |(at, by)| (at + sign * by).clamp(0.0, 1.0));
        Probe { sides: [1.0, -1.0].map(|sign| side(sign).collect()) }
    }

    /// Takes a step, given by how much each probe's first side beat its second.
    pub fn step<'a>(&mut self, done: f64, results: impl Iterator<Item = (&'a Probe, f64)> + Clone) {
        self.steps = self.steps.saturating_add(1);
        let [slope_weight, square_weight] = BETAS.map(|beta| 1.0 - beta.powi(self.steps));
        for (at, point) in self.point.iter_mut().enumerate() {
            let slope: f64 =
                results.clone().map(|(Probe { sides }, lead)| lead * (sides[0][at] - sides[1][at]).signum()).sum();
            self.slope[at] += (1.0 - BETAS[0]) * (slope - self.slope[at]);
            self.square[at] += (1.0 - BETAS[1]) * (slope * slope - self.square[at]);
            let direction = self.slope[at] / slope_weight / ((self.square[at] / square_weight).sqrt() + 1e-12);
            *point = (*point + shrinking(STEP_SIZE, done) * direction).clamp(0.0, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_best_of_a_few_whole_numbers() {
        let whole = |point: &[f64]| (4.0 * point[0]).round();
        let height = |point: &[f64]| -(whole(point) - 3.0).abs();
        let mut spsa = Spsa::new(vec![0.0]);
        let mut rng = BotRng::new(1);
        for done in (0..250).map(|step| f64::from(step) / 250.0) {
            let probe = spsa.probe(done, &[0.5 / 4.0], &mut rng);
            spsa.step(done, [(&probe, height(&probe.sides[0]) - height(&probe.sides[1]))].into_iter());
        }
        assert_eq!(whole(spsa.point()), 3.0);
    }

    #[test]
    fn it_finds_a_noisy_peak_whatever_the_steepness_and_on_an_edge() {
        let peak = [0.2, 0.7, 1.0];
        let steepness = [4.0, 0.5, 2.0];
        let height = |point: &[f64]| -(0..3).map(|at| steepness[at] * (point[at] - peak[at]).powi(2)).sum::<f64>();
        let mut spsa = Spsa::new(vec![1.0, 0.0, 0.0]);
        let mut rng = BotRng::new(1);
        for done in (0..250).map(|step| f64::from(step) / 250.0) {
            let probes: Vec<_> =
                (0..16).map(|_| (spsa.probe(done, &[0.0; 3], &mut rng), f64::from(rng.unit()) - 0.5)).collect();
            let lead = |Probe { sides }: &Probe| height(&sides[0]) - height(&sides[1]);
            spsa.step(done, probes.iter().map(|(probe, noise)| (probe, lead(probe) + 0.005 * noise)));
        }
        assert!(spsa.point().iter().zip(peak).all(|(found, peak)| (found - peak).abs() < 0.03), "{:?}", spsa.point());
    }
}
