use serde::Serialize;

/// Each pair is a value at the start and at the end of the run.
#[derive(Clone, Copy, Serialize)]
pub struct Settings {
    pub batch: u64,
    pub rate: f32,
    pub entropy: [f32; 2],
    pub greed: [f32; 2],
}
