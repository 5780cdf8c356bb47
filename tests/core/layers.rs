//! The modules import one way, as the architecture page says.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The row of each module in the page's table.
fn rows() -> BTreeMap<&'static str, usize> {
    let (_, table) = include_str!("../../docs/architecture.md").split_once("| In `src/` | Job |").unwrap();
    let cells = table.lines().skip(2).map_while(|line| line.split('|').nth(1));
    cells.zip(0..).flat_map(|(cell, row)| cell.split('`').skip(1).step_by(2).map(move |name| (name, row))).collect()
}

/// The modules that the Rust files under a path name, outside their comments and tests.
fn imports(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| imports(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return Vec::new();
    }
    // An exported macro is imported from the crate's root, wherever it is defined.
    let source = fs::read_to_string(path).unwrap().replace("with_game", "games").replace("each_game", "games");
    let code = source.lines().take_while(|&line| line != "mod tests {").filter_map(|line| line.split("//").next());
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    let rows = rows();
    let mut checked = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["bin", "fuzz", "lib"].contains(&module) {
            continue;
        }
        let row = |name: &str| rows.get(name).unwrap_or_else(|| panic!("{name}, in {module}, is not in the table"));
        for import in imports(&path).iter().filter(|&import| import != module) {
            assert!(row(import) < row(module), "{module} imports {import}");
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} imports were found");
}
