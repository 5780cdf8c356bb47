//! `briscola-server`, over loopback sockets.

pub mod support;
