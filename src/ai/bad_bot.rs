/// Why a bot could not be named, configured or started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadBot(pub(crate) String);

impl BadBot {
    /// Names the valid choices and the nearest of them.
    pub(crate) fn unknown<'a>(what: &str, name: &str, valid: impl Iterator<Item = &'a str>) -> BadBot {
        BadBot(crate::text::unknown(what, name, valid))
    }
}
