use std::process::Command;

use crate::support::{Ended, Folder, assert_holds};

/// What Bash offers for the last word of a line.
fn offered(script: &str, line: &str) -> String {
    let complete = format!(
        r#"{script}
        read -ra COMP_WORDS <<< '{line}'
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        function=$(complete -p "$COMP_WORDS" | sed 's/.* -F \([^ ]*\).*/\1/')
        "$function" "$COMP_WORDS" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
        echo "${{COMPREPLY[*]}}""#
    );
    let folder = Folder::new();
    folder.write("complete.sh", complete);
    Ended::from(Command::new("bash").arg(folder.path("complete.sh")).output().unwrap()).ok().trim().into()
}

#[test]
fn bash_completes_subcommands_flags_and_bots() {
    let folder = Folder::new();
    let [cactus, briscola, server] =
        ["cactus completions bash", "briscola completions bash", "briscola-server --completions bash"]
            .map(|line| folder.run(line).ok());
    assert_eq!(offered(&cactus, "cactus tou"), "tournament");
    assert_eq!(offered(&cactus, "cactus sim --fr"), "--free-discard");
    assert_eq!(offered(&briscola, "briscola sim --fr"), "");
    assert_eq!(offered(&briscola, "briscola play --vs-bot ch"), "champion");
    assert_eq!(offered(&briscola, "briscola sim --bots he"), "heuristic");
    assert_eq!(offered(&server, "briscola-server --pub"), "--public-url");
}

#[test]
fn every_shell_has_a_script() {
    for shell in ["zsh", "fish", "PowerShell", "elvish"] {
        assert_holds(&Folder::new().run(&format!("cactus completions {shell}")).ok(), &["cactus", "free-discard"]);
    }
}
