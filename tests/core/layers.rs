//! Files import one way, in all three crates.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

/// A game's state and its view name each other.
const ALLOWED: [[&str; 2]; 2] = [
    ["crate::briscola::rules::view", "crate::briscola::rules::state"],
    ["crate::cactus::rules::view", "crate::cactus::rules::state"],
];

/// The code of each file, without comments and tests, by the path of its module.
type Sources = BTreeMap<String, String>;

fn read(folder: &Path, module: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = if ["lib", "mod"].contains(&name) { module.into() } else { format!("{module}::{name}") };
        if path.is_dir() {
            read(&path, &inner, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
            let text = fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            // To a module within a file, `super` is that file.
            sources.insert(inner, code.join("\n").replace("  use super::", "  use self::"));
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Every path in some code, with `a::{b, c}` written out as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut groups = Vec::new();
    for piece in code.split_inclusive(|c| !is_in_word(c) && c != ':') {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        if piece.ends_with("::{") {
            groups.push(format!("{word}::"));
        } else if word.contains("::") || !groups.is_empty() && !word.is_empty() {
            paths.push(groups.concat() + word);
        }
        if piece.ends_with('}') {
            groups.pop();
        }
    }
    paths
}

/// The module that defines what `path` means in `module`. Re-exports are followed.
fn home(sources: &Sources, module: &str, path: &str) -> String {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = format!("{module}::{first}");
    match first {
        "" => module.into(),
        "self" => home(sources, module, rest),
        "crate" => home(sources, "crate", rest),
        "super" => home(sources, module.rsplit_once("::").unwrap().0, rest),
        _ if sources.contains_key(&child) => home(sources, &child, rest),
        _ => {
            let uses = sources[module].split(';').filter_map(|statement| statement.split_once("use "));
            let mut imports = uses.flat_map(|(_, tree)| paths(tree));
            let is_its_own = |path: &str| path == format!("self::{first}") || path.starts_with(&format!("{first}::"));
            match imports.find(|path| path.ends_with(&format!("::{first}")) && !is_its_own(path)) {
                Some(import) => home(sources, module, &import),
                None => module.into(),
            }
        }
    }
}

/// The other modules whose items a module uses. To export an item again is not to use it.
fn imports(sources: &Sources, module: &str) -> BTreeSet<String> {
    let only_names = |statement: &str| {
        let is_module = statement.split_whitespace().nth_back(1) == Some("mod");
        is_module || statement.contains("pub use ") || statement.contains(") use ")
    };
    let statements = sources[module].split(';').filter(|statement| !only_names(statement));
    let words: BTreeSet<_> = statements.flat_map(|code| code.split(|c| !is_in_word(c))).collect();
    let mut used = paths(&sources[module]);
    used.retain(|path| words.contains(path.rsplit("::").next().unwrap()));
    let homes = used.iter().map(|path| home(sources, module, path));
    homes.filter(|home| home != module && !ALLOWED.contains(&[module, home])).collect()
}

/// The shortest circle through each module that is in one.
fn circles(sources: &Sources) -> Vec<String> {
    let graph: BTreeMap<_, _> = sources.keys().map(|module| (module, imports(sources, module))).collect();
    let mut circles = Vec::new();
    for &start in graph.keys() {
        let mut seen = BTreeSet::new();
        let mut trails = VecDeque::from([(start, start.clone())]);
        while let Some((last, trail)) = trails.pop_front() {
            if graph[last].contains(start) {
                circles.push(format!("{trail} > {start}"));
                break;
            }
            for next in &graph[last] {
                if seen.insert(next) {
                    trails.push_back((next, format!("{trail} > {next}")));
                }
            }
        }
    }
    circles
}

#[track_caller]
fn assert_no_circles(folder: &str) {
    let mut sources = Sources::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), "crate", &mut sources);
    let circles = circles(&sources);
    assert!(circles.is_empty(), "in {folder}:\n{}", circles.join("\n"));
}

#[test]
fn the_engine_has_no_circles() {
    assert_no_circles("engine/src");
}

#[test]
fn the_front_ends_have_no_circles() {
    assert_no_circles("src");
}

#[test]
fn the_python_package_has_no_circles() {
    assert_no_circles("python/src");
}

#[test]
fn a_circle_is_found_through_a_re_export_and_through_a_parent() {
    let count = |root: &str, b: &str| {
        let files = [("crate", root), ("crate::a", "use super::{B, Root}; struct A(B, Root);"), ("crate::b", b)];
        circles(&files.into_iter().map(|(module, code)| (module.into(), code.into())).collect()).len()
    };
    let root = "pub use a::A; pub use b::B; struct Root;";
    assert_eq!(count(root, "struct B;"), 0);
    assert_eq!(count(root, "struct B(crate::A);"), 2);
    assert_eq!(count("pub use a::A; pub use b::B; struct Root(A);", "struct B;"), 2);
}
