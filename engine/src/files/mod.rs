//! Reading files as people save them, and writing them whole or not at all.

mod check;
mod claim;
mod lock;
mod objects;
mod output;
mod paths;

pub use check::{Clash, Reserved, check};
pub use claim::{Claim, abandon_claims};
pub use lock::{open_private, try_lock};
pub use objects::{objects, record, records};
pub use output::{OutputFile, write, write_new, write_secret};
pub use paths::{cannot, resolved};
