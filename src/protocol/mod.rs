//! The messages between the lobby server and its clients. `docs/protocol.md` explains them to the writer of a client.

mod refusal;
mod reply;
mod request;

pub use refusal::{Cause, Refusal};
pub use reply::{
    Attempt, Challenger, Clock, ClockReason, Invited, KeptSeat, Listing, Parting, PastGame, PlayerState, Prospect,
    Reply, ShownStep, TableState, record_path,
};
pub use request::{Hello, NewTable, Position, Request, USUAL_PORT, VERSION};
