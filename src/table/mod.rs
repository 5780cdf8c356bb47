//! Games as people meet them.

mod lang;
mod narrate;
mod transcript;

pub use lang::Lang;
pub use narrate::Narrate;
pub use transcript::transcript;

pub(crate) use lang::tr;
