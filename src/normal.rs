//! The normal distribution.

/// Its two-sided 95 % point.
pub const Z95: f64 = 1.959_963_984_540_054;
