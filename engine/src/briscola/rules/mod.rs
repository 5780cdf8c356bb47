//! The rules: the state, what each seat sees of it, and what a move shows.

pub(super) mod description;
pub(super) mod event;
pub(super) mod state;
pub(super) mod trick;
mod unnamed;
pub(super) mod view;

crate::game::declare_rules! {
    /// Briscola has nothing to agree on.
    pub struct Rules {}
}
