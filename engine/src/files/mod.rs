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
pub use content::Content;
pub(crate) use content::is_code;
pub(crate) use folders::visit_records;
pub use folders::{game_in, record_files};
pub use lock::{open_private, try_lock};
pub(crate) use objects::Indexes;
pub use objects::{objects, record, records};
pub use output::{OutputFile, all_written, is_closed_stdout, write, write_new, write_secret};
pub use paths::{cannot, resolved};
pub(crate) use paths::{is_stderr, is_stdout};
