//! Start-up, CPU and memory, beside the server that the command in `BASELINE` starts.

use crate::{
    Targets, median, milliseconds,
    questions::flights,
    server::{OURS, Program, Server, Vars, new_upstream, unpaced},
    support::{flights::ROUND_TRIP, items, request},
};
use futures_util::future::join_all;
use serde_json::json;
use simulator::Simulator;
use std::env;

const ROUNDS: usize = 7;
const CELLS: usize = 7;
const CALLS_TO_WARM: usize = 10;
const CALLS: usize = 40;
const CALLERS: usize = 8;
const CALLS_EACH: usize = 10;
const WIDE_DAYS: usize = 31;
/// Other lengths for each call, so that none reuses a calendar.
const WIDE_LENGTHS: [[usize; 3]; 3] = [[2, 3, 4], [6, 7, 8], [9, 10, 11]];

/// Each figure, and how many times smaller than the baseline's it is to be.
const FIGURES: [(&str, f64); 4] = [
    ("Start to first tools/list, ms", 50.0),
    ("CPU for a 7-cell round-trip call, ms", 10.0),
    ("Peak memory with 8 callers, MB", 4.0),
    ("CPU for a month at three lengths, each by its own schedule, ms", 20.0),
];

pub async fn report(targets: &mut Targets) {
    let upstream = new_upstream();
    let vars = unpaced(&upstream).await;
    let baseline = env::var("BASELINE").ok().filter(|line| !line.trim().is_empty()).map(Program::Baseline);
    let programs: Vec<_> = OURS.into_iter().chain(baseline).collect();
    // They take turns, so that a busy spell of the machine falls on all of them.
    let mut rounds = vec![Vec::new(); programs.len()];
    for _ in 0..ROUNDS {
        for (program, rounds) in programs.iter().zip(&mut rounds) {
            rounds.push(measure(program, &vars, &upstream).await);
        }
    }

    println!("\nThe server's own cost: the median of {ROUNDS} processes");
    for (index, (title, times)) in FIGURES.into_iter().enumerate() {
        let figures: Vec<_> = rounds.iter().map(|rounds| median(rounds.iter().map(|round| round[index]))).collect();
        println!("{title}");
        for (program, figure) in programs.iter().zip(&figures) {
            print!("  {:<10}{figure:>8.2}", program.name());
            if let Some(baseline) = figures.get(OURS.len()).filter(|_| !matches!(program, Program::Baseline(_))) {
                let ratio = baseline / figure;
                print!("  {ratio:>6.1} times less; target {times}: {}", targets.judge(ratio >= times));
            }
            println!();
        }
    }
    if programs.len() == OURS.len() {
        println!("BASELINE names no command, so nothing is compared.");
    }
}

/// In the order of [`FIGURES`].
async fn measure(program: &Program, vars: &Vars, upstream: &Simulator) -> [f64; 4] {
    let server = Server::start(program, vars);
    let listed = server.ask(&request("tools/list", json!({}))).await;
    let start_ms = milliseconds(server.started.elapsed());
    assert!(items(&listed["tools"]).iter().any(|tool| tool["name"] == ROUND_TRIP));

    let mut arguments = flights(CELLS as i64, json!({ "nights": 5 }));
    if !matches!(program, Program::Baseline(_)) {
        // Farescout would otherwise send fewer requests than the baseline does.
        arguments["exhaustive"] = true.into();
        // Leaves no room for the band, so that both sides send the same requests.
        arguments["max_searches"] = CELLS.into();
    }
    let calls = async |count| {
        for _ in 0..count {
            server.search(ROUND_TRIP, &arguments).await;
        }
    };
    calls(CALLS_TO_WARM).await;
    upstream.clear_record();
    let ((), cost) = server.cost_of(calls(CALLS)).await;
    assert_eq!(upstream.counts().forwarded, CALLS * CELLS, "the {} sent other requests", program.name());

    join_all((0..CALLERS).map(|_| calls(CALLS_EACH))).await;
    let peak = server.peak_megabytes();

    let wide_calls = async {
        for nights in WIDE_LENGTHS {
            server.search(ROUND_TRIP, &flights(WIDE_DAYS as i64, json!({ "nights": nights }))).await;
        }
    };
    upstream.clear_record();
    let ((), wide_cost) = server.cost_of(wide_calls).await;
    if matches!(program, Program::Baseline(_)) {
        assert_eq!(upstream.counts().forwarded, WIDE_DAYS * WIDE_LENGTHS.as_flattened().len());
    }
    [start_ms, cost.cpu_ms / CALLS as f64, peak, wide_cost.cpu_ms / WIDE_LENGTHS.len() as f64]
}
