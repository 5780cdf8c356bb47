//! A damaged checkpoint is refused, or its run goes on to a whole report.

use std::path::Path;
use std::sync::atomic::AtomicU64;

use anyhow::Result;
use engine::ai::{Entrant, Roster};
use engine::briscola::Briscola;
use engine::net::Network;

use super::{check, fixture};
use crate::lab::sweep::{Axis, Sweep};
use crate::lab::tournament::{Field, Spool, Tournament};
use crate::lab::train::{Plan, Settings, Training};
use crate::lab::tune::Tuning;
use crate::lab::{Monitor, Report};

fn bot(spec: &str) -> Entrant<Briscola> {
    Roster::default().resolve(spec).unwrap()
}

/// `run` goes on from the checkpoint at a path.
fn resumes<R: Report>(cases: u32, command: &str, run: impl Fn(&Path, Monitor<'_>) -> Result<R>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.json");
    let monitor = Monitor { progress: &|_| (), forecast: &|_, _| (), in_lanes: &AtomicU64::new(0) };
    let read = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let Ok(report) = run(&path, monitor) else { return false };
        assert!(!report.to_string().is_empty() && !report.rows().is_empty() && report.plot().is_ok());
        true
    };
    let unfinished = fixture(&format!("checkpoint-v1-{command}.json"));
    assert!(read(&unfinished));
    check(cases, &[unfinished, std::fs::read(&path).unwrap()], read);
}

#[test]
fn tournaments() {
    resumes(300, "tournament", |path, monitor| {
        let field = Field::new(["novice", "random", "random"].map(bot).into(), Vec::new(), false);
        let standings = Tournament::open(field, Default::default(), 8, None, Some(path))?.run(monitor)?.unwrap();
        standings.page("").unwrap();
        Ok(standings)
    });
}

#[test]
fn tournaments_with_records() {
    resumes(150, "tournament", |path, monitor| {
        let field = Field::new(["novice", "random", "random"].map(bot).into(), Vec::new(), false);
        let mut tournament = Tournament::open(field, Default::default(), 8, None, Some(path))?;
        let games = path.with_file_name("games");
        tournament.keep_games(Spool::open(Some(path), &games)?)?;
        let standings = tournament.run(monitor)?.unwrap();
        tournament.write_games(&games).map(|()| standings)
    });
}

#[test]
fn tunings() {
    let params =
        "trump_keep=1,trump_rank=1,trump_points=1,plain_points=1,lead_cost=1,exposure=1,trump_fear=1,last_draw=1";
    let bots = [bot(&format!("heuristic:{params}")), bot("novice")];
    let params = bots[0].params().iter().map(|(param, _)| param.clone()).filter(|param| param.name == "lead_cost");
    let bot = bots[0].clone();
    let pool = vec![bots[1].clone()];
    let tuning = Tuning { bot, params: params.collect(), pool, rules: Default::default(), games: 320, check_games: 2 };
    resumes(300, "tune", |path, monitor| {
        let (mut checkpoint, saved) = tuning.open(Some(path), None)?;
        Ok(tuning.run(&mut checkpoint, saved, monitor)?.unwrap().1)
    });
}

#[test]
fn sweeps() {
    let axes = vec![Axis { name: "lead_cost".into(), values: vec![0.0, 1.0, 2.0] }];
    let sweep = Sweep { bots: [bot("heuristic"), bot("novice")], axes, rules: Default::default(), games: 8 };
    resumes(300, "sweep", |path, monitor| {
        let (mut checkpoint, saved) = sweep.open(Some(path), None)?;
        Ok(sweep.run(&mut checkpoint, saved, monitor)?.unwrap())
    });
}

#[test]
fn trainings() {
    let training = Training {
        start: Network::new::<Briscola>(&[64]).unwrap(),
        fresh: true,
        pool: vec![None],
        yardstick: bot("heuristic"),
        rules: None,
        check_games: Some(2),
        plan: Plan {
            games: Some(64),
            seconds: None,
            settings: Settings { batch: 32, rate: 0.01, entropy: [0.025, 0.004], greed: [0.5, 0.05], lookahead: 0 },
        },
    };
    resumes(20, "train", |path, monitor| {
        let (mut checkpoint, saved) = training.open(Some(path), None)?;
        Ok(training.run(&mut checkpoint, saved, &|_, _| (), monitor)?.unwrap().1)
    });
}
