use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Evidence, Tally};

/// Where a run reports while it plays, and how it is stopped. The default is nowhere and never.
#[derive(Default)]
#[non_exhaustive]
pub struct Watch<'a> {
    /// Gets a header and then a CSV row a game, in index order.
    pub csv: Option<&'a mut (dyn Write + Send)>,
    /// Gets a record a line, in index order.
    pub records: Option<&'a mut (dyn Write + Send)>,
    /// Gets a header and then a CSV row for each choice that a bot made, in index order.
    pub decisions: Option<&'a mut (dyn Write + Send)>,
    /// Once this is set, the run ends with the whole pairs that it has.
    pub stop: Option<&'a AtomicBool>,
    /// Is told, often, how many more games are done.
    pub progress: Option<&'a (dyn Fn(u64) + Sync)>,
    /// Is told where the SPRT stands, each time that it is checked.
    pub evidence: Option<&'a (dyn Fn(Evidence) + Sync)>,
    /// Is told the counts so far, wherever the run could go on from them.
    #[doc(hidden)]
    pub standing: Option<&'a (dyn Fn(&Tally) + Sync)>,
    /// Counts the games that were played in lanes.
    #[doc(hidden)]
    pub in_lanes: Option<&'a AtomicU64>,
}
