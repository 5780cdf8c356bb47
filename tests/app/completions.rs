//! The scripts that complete commands. `tests/recipes.py` tries one in Bash.

use crate::support::{Folder, assert_holds};

#[test]
fn every_shell_has_a_script() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        assert_holds(&Folder::new().run(&format!("cactus completions {shell}")).ok(), &["cactus", "free-discard"]);
    }
}
