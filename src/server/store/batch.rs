use super::history::Finished;
use super::tables::Change;

/// What one transaction stores.
#[derive(Default)]
pub struct Batch {
    pub changes: Vec<Change>,
    pub finished: Vec<Finished>,
}
