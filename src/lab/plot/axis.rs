//! The extent of an axis, and its numbers.

use std::ops::Range;

use engine::support::text::grouped;

/// The range that holds every finite value, with a share of its length to spare at each end. It is never empty.
pub fn span(values: impl IntoIterator<Item = f64>, spare: f64) -> Range<f64> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let Some((low, high)) = finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return 0.0..1.0;
    };
    let size = low.abs().max(high.abs());
    let flat = high - low <= 1e-9 * size.max(1.0);
    let margin = if flat { (0.05 * size).max(1.0) } else { spare * (high - low) };
    low - margin..high + margin
}

/// A tick's number, without the noise of binary fractions.
pub fn tick(value: &f64) -> String {
    let digits = format!("{:.9}", value.abs());
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    let sign = if *value < 0.0 && digits != "0" { "\u{2212}" } else { "" };
    match digits.parse::<u64>() {
        Ok(whole) => format!("{sign}{}", grouped(whole)),
        Err(_) => format!("{sign}{digits}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_never_empty() {
        assert_eq!(span([], 0.1), 0.0..1.0);
        assert_eq!(span([0.0, f64::NAN], 0.1), -1.0..1.0);
        assert_eq!(span([100.0, 100.0], 0.0), 95.0..105.0);
        assert_eq!(span([10.0, f64::INFINITY, 0.0], 0.1), -1.0..11.0);
    }

    #[test]
    fn ticks_read_cleanly() {
        assert_eq!(
            [0.1 + 0.2, -1e-17, -2.5, 2e6, 100.0].each_ref().map(tick),
            ["0.3", "0", "−2.5", "2,000,000", "100"]
        );
    }
}
