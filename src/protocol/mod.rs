//! The messages between the lobby server and its clients. `docs/protocol.md` explains them to the writer of a client.

mod request;

pub use request::{NewTable, Request, USUAL_PORT, VERSION};
