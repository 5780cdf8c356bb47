//! Reading files as people save them, and writing them whole or not at all.

mod check;
mod claim;
mod content;
mod folders;
mod lock;
mod objects;
mod output;
mod paths;

pub use check::{Clash, Output, Reserved, check};
pub use claim::{Claim, HIDDEN_PREFIX, abandon_claims};
pub use content::{Content, is_code};
pub use folders::{game_in, record_files, visit_records};
pub use lock::{open_private, try_lock};
pub use objects::{Indexes, objects, record, records};
pub use output::{OutputFile, all_written, is_closed_stdout, write, write_new, write_secret};
pub use paths::{cannot, is_stderr, is_stdout, resolved};
