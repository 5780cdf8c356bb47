//! The `sweep` command.

use serde_json::json;

use crate::support::{Folder, assert_holds};

#[test]
fn every_point_is_the_sim_of_the_same_seed() {
    let folder = Folder::new();
    let run = |words: &str| folder.run(&format!("cactus {words} --games 200 --limit 30 --seed 2 --json")).json();
    let report = run("sweep --bots heuristic:impatience=1 novice --param memory=0.2..1:2 --param call_lead=-3..9:3");
    let points = report["points"].as_array().unwrap();
    let values: Vec<_> = points.iter().map(|point| &point["values"]).collect();
    assert_eq!(json!(values), json!([[0.2, -3.0], [0.2, 3.0], [0.2, 9.0], [1.0, -3.0], [1.0, 3.0], [1.0, 9.0]]));

    let best = points[report["best"].as_u64().unwrap() as usize]["summary"]["score"].as_f64();
    for (point, values) in points.iter().zip(values) {
        let bot = format!("heuristic:impatience=1,memory={},call_lead={}", values[0], values[1]);
        let mut sim = run(&format!("sim --bots {bot} novice"));
        sim["bots"] = report["bots"].clone();
        assert_eq!(point["summary"], sim);
        assert!(sim["score"].as_f64() <= best);
    }
}

#[test]
fn one_parameter_gives_a_curve_over_its_declared_range() {
    let folder = Folder::new();
    let table = folder.run("briscola sweep --param plain_points --games 100 --seed 1 --csv rows --plot plot").ok();
    assert_holds(&table, &["heuristic against novice, 100 games a point, seed 1", "Best: plain_points="]);
    let rows = folder.read("rows");
    let first_column: Vec<_> = rows.lines().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(first_column.join(" "), "plain_points -1 -0.7 -0.4 -0.1 0.2 0.5 0.8 1.1 1.4 1.7 2");
    let plot = folder.read("plot");
    assert_eq!((plot.matches("<circle").count(), plot.matches("<polygon").count()), (11, 1));
}

#[test]
fn two_parameters_give_a_grid_and_a_heat_map_even_of_one_game() {
    let folder = Folder::new();
    let table = folder.run("briscola sweep --param exposure:2 trump_fear:3 --games 1 --plot plot").ok();
    assert_holds(&table, &["exposure down and trump_fear across", "Best: exposure=", ",trump_fear="]);
    assert_holds(&folder.read("plot"), &["Score by exposure and trump_fear", "Score (%)"]);
}

#[test]
fn mistakes_are_found_before_any_game() {
    let folder = Folder::new();
    let run = |words: &str| folder.spawn(&format!("cactus sweep --games 1e12 --param {words}")).end();
    run("memroy").fails(2, &["bot heuristic", "the nearest is \"memory\""]);
    run("memory --bots novice random").fails(2, &["bot novice", "none to set"]);
    run("memory=0..2").fails(2, &["memory must be from 0 to 1, not 2"]);
    run("memory=1..0").fails(2, &["LOW below HIGH"]);
    run("memory=0.5..0.5000000000000001").fails(2, &["cannot take 11 even steps"]);
    run("memory:1").fails(2, &["from 2 to 1001"]);
    run("memory --param memory").fails(2, &["memory twice"]);
    run("memory call_lead impatience").fails(2, &["one or two"]);
    run("memory:102 call_lead:101").fails(2, &["at most 10201 points"]);
    run("memory --csv rows --plot no/file").fails(1, &["cannot write no/file"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_older_files_as_they_were() {
    let folder = Folder::new();
    folder.write("rows", "kept");
    let mut running = folder.spawn("cactus sweep --param memory --games 1e12 --threads 3 --csv rows --plot plot");
    let threads = format!("/proc/{}/task", running.child().id());
    crate::support::wait_until("the games begin", || std::fs::read_dir(&threads).unwrap().count() > 3);
    running.interrupt();
    let ended = running.end();
    assert_eq!((ended.code, &*ended.stdout), (Some(130), ""));
    assert_eq!((folder.names(), folder.read("rows")), (vec!["rows".into()], "kept".into()));
}

#[test]
fn a_list_gives_just_its_values_and_a_checkpoint_keeps_those_that_were_played() {
    let folder = Folder::new();
    folder.write("saved", include_str!("../fixtures/checkpoint-v1-sweep.json"));
    let line = "briscola sweep --param lead_cost=2,0,1,7.5 --games 8 --json";
    let resumed = folder.run(&format!("{line} --checkpoint saved"));
    assert_holds(&resumed.stderr, &["saves playing 16 games"]);
    let report = resumed.json();
    assert_eq!(report["axes"][0]["values"], json!([0.0, 1.0, 2.0, 7.5]));
    assert_eq!(report, folder.run(&format!("{line} --seed 1")).json());
    folder.run("briscola sweep --param exposure --games 8 --checkpoint saved").fails(1, &["saved", "lead_cost"]);
    folder.run("briscola sweep --param lead_cost=0,1000").fails(2, &["lead_cost must be from"]);
}
