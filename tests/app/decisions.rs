//! The file of decisions that a simulation writes.

use serde_json::Value;

use crate::support::{Folder, GAMES};

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_rows_are_the_same_on_any_threads_and_change_no_result() {
    let folder = Folder::new();
    for game in ["briscola sim", "cactus sim --limit 30"] {
        let run = |flags: &str| folder.run(&format!("{game} --games 301 --seed 1 --json {flags}")).json();
        assert_eq!(run("--decisions one --threads 1"), run(""));
        run("--decisions many --threads 5");
        assert_eq!(folder.read("one"), folder.read("many"));
    }
}

#[test]
fn each_row_is_a_choice_of_the_record() {
    let folder = Folder::new();
    for game in GAMES {
        folder
            .run(&format!("{game} sim --bots random novice --games 10 --seed 1 --decisions rows --record games"))
            .ok();
        let records: Vec<Value> = folder.read("games").lines().map(|line| line.parse().unwrap()).collect();
        let text = folder.read("rows");
        let table = rows(&text);
        for row in &table[1..] {
            assert_eq!(row.len(), table[0].len());
            let cell = |name| row[table[0].iter().position(|&column| column == name).unwrap()];
            let [index, ply, seat] = ["index", "ply", "seat"].map(|name| cell(name).parse::<usize>().unwrap());
            let record = &records[index];
            let legal = cell("legal").split('|').collect::<Vec<_>>();
            assert!(record["rounds"][0]["moves"][ply - 1] == cell("move") && record["players"][seat] == cell("bot"));
            assert!(legal.len() > 1 && legal.contains(&cell("move")));
            assert_eq!(
                cell("score"),
                record["winner"].as_u64().map_or("0.5", |winner| if winner == seat as u64 { "1" } else { "0" })
            );
            assert_eq!(cell("their_final_points"), record["totals"][1 - seat].to_string());
        }
        assert!(game != "briscola" || table.len() == 1 + 10 * 38);
    }
}

#[test]
fn a_row_holds_what_the_mover_knew() {
    let folder = Folder::new();
    for (game, row) in GAMES.into_iter().zip([3, 8]) {
        folder.run(&format!("{game} sim --bots novice novice --games 1 --seed 1 --decisions {game}")).ok();
        let text = folder.read(game);
        let table = rows(&text);
        let cells: Vec<String> =
            table[0].iter().zip(&table[row + 1]).map(|(name, cell)| format!("{name}: {cell}")).collect();
        insta::assert_snapshot!(game, cells.join("\n"));
    }
}

#[test]
fn a_name_that_is_a_formula_stays_text_and_clashing_files_are_refused() {
    let folder = Folder::new();
    folder.write("=1,2.toml", "base = \"novice\"");
    folder.run("cactus sim --bots =1,2.toml novice --games 2 --decisions rows").ok();
    assert!(folder.read("rows").contains(",\"'=1,2.toml\","));
    folder.run("cactus sim --decisions rows --csv rows").fails(2, &["the same file"]);
    folder.run("cactus sim --games 1e12 --decisions no/rows").fails(1, &["cannot write no/rows"]);
}
