/// Why a bot could not be named, configured or started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadBot(pub(crate) String);

impl BadBot {
    /// Names the valid choices and the nearest of them.
    pub(crate) fn unknown<'a>(what: &str, name: &str, valid: impl Iterator<Item = &'a str>) -> BadBot {
        let valid: Vec<&str> = valid.collect();
        let name: String = name.chars().take(60).collect();
        BadBot(match valid.iter().min_by_key(|candidate| strsim::damerau_levenshtein(&name, candidate)) {
            Some(nearest) => {
                format!("unknown {what} {name:?}; the nearest is {nearest:?} (valid: {})", valid.join(", "))
            }
            None => format!("unknown {what} {name:?}; there are none to set"),
        })
    }
}
