//! QR codes for the page to draw.

use qrcode::canvas::{Canvas, MaskPattern};
use qrcode::{EcLevel, bits, ec};

/// A row of `0` and `1` for each line of the code.
///
/// `QrCode::new` would try all eight masks, which takes too long on the tables' thread. Any suits a random token.
pub fn rows(text: &str) -> Option<Vec<String>> {
    let bits = bits::encode_auto(text.as_bytes(), EcLevel::L).ok()?;
    let version = bits.version();
    let (data, correction) = ec::construct_codewords(&bits.into_bytes(), version, EcLevel::L).ok()?;
    let mut canvas = Canvas::new(version, EcLevel::L);
    canvas.draw_all_functional_patterns();
    canvas.draw_data(&data, &correction);
    canvas.apply_mask(MaskPattern::Checkerboard);
    let row = |colors: &[qrcode::Color]| colors.iter().map(|color| color.select('1', '0')).collect();
    Some(canvas.into_colors().chunks(version.width().try_into().ok()?).map(row).collect())
}
