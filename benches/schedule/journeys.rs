//! Destinations and tours, on paused time at the published latencies: against a scan, and against brute force.

use crate::{
    mean,
    support::{
        Reply, TestApp,
        flights::day,
        items,
        journeys::{DESTINATIONS, TOURS, Tour, anywhere, destinations_asked, lowest_sum, total, warns_of_long_waits},
    },
    verdict,
};
use axum::{body::Body, http::Request};
use futures_util::{StreamExt, stream};
use itertools::Itertools;
use serde_json::{Value, json};
use simulator::{KEY, Latency, Listing, Simulator};
use tokio::time::Instant;
use tower::ServiceExt;

const SEEDS: u64 = 20;
const MOST_BYTES: usize = 14_000;
/// As many as the original server sends, but without its pauses.
const SCANNED_AT_ONCE: usize = 12;
const MOST_PLANNING_MS: f64 = 50.0;
const ORIGINS: [&str; 3] = ["BER", "MAD", "DUB"];
const MEETING_PLACES: [&str; 6] = ["LIS", "PRG", "VIE", "ATH", "CPH", "BCN"];

enum Asked {
    /// With the days of departure.
    Anywhere(usize, Value),
    Meeting,
    Tour(Tour),
}

struct Row {
    name: &'static str,
    asked: Asked,
    most_requests: usize,
    most_seconds: Option<f64>,
    fewest_priced: usize,
}

struct Measured {
    reply: Reply,
    seconds: f64,
    is_lowest: bool,
}

fn rows() -> [Row; 5] {
    let three_legs = Tour::new("BER", &["LIS", "BCN"], &[3, 4, 5, 6, 7], 31);
    let three_stops = Tour::new("BER", &["LIS", "BCN", "ATH"], &[3, 4], 31).in_any_order();
    let row = |name, asked, most_requests| Row { name, asked, most_requests, most_seconds: None, fewest_priced: 0 };
    let europe = Asked::Anywhere(31, json!({ "destinations": "Europe" }));
    [
        Row { most_seconds: Some(12.0), fewest_priced: 30, ..row("Europe from Berlin, 3 nights, a month", europe, 40) },
        Row { fewest_priced: 80, ..row("Anywhere, fixed dates", Asked::Anywhere(1, json!({})), 40) },
        row("Three origins, six destinations, a month", Asked::Meeting, 40),
        Row { most_seconds: Some(8.0), ..row("Three legs, 775 tours", Asked::Tour(three_legs), 12) },
        row("Three stops in any order", Asked::Tour(three_stops), 30),
    ]
}

/// Prints the tables, and returns the number of misses.
pub async fn report() -> usize {
    eprintln!("Destinations and tours: {SEEDS} seeds with exact calendars, on a new instance.\n");
    eprintln!(
        "| Question | Requests, mean and most | Seconds, mean and most | Fewest priced | True lowest | Most KB | A scan | Target |"
    );
    eprintln!("|---|---|---|---|---|---|---|---|");
    let mut misses = 0;
    for row in rows() {
        let mut runs = Vec::new();
        for seed in 1..=SEEDS {
            runs.push(measure(&row.asked, seed).await);
        }
        misses += usize::from(!judge(&row, &runs).await);
    }
    eprintln!();
    misses + report_planning().await
}

async fn measure(asked: &Asked, seed: u64) -> Measured {
    let app = TestApp::builder().seed(seed).in_process();
    app.upstream.set_latency(Latency::Published);
    let (tool, arguments) = match asked {
        Asked::Anywhere(days, changes) => (DESTINATIONS, anywhere(*days, changes.clone())),
        Asked::Meeting => {
            (DESTINATIONS, anywhere(31, json!({ "meet_from": ORIGINS[1..], "destinations": MEETING_PLACES })))
        }
        Asked::Tour(tour) => (TOURS, tour.arguments()),
    };
    let started = Instant::now();
    let reply = app.client().call(tool, arguments).await;
    let seconds = started.elapsed().as_secs_f64();

    let market = &app.upstream;
    let lowest = match asked {
        Asked::Anywhere(days, _) => {
            let sums =
                destinations_asked(market).into_iter().filter_map(|to| lowest_sum(market, &["BER"], &to, *days, &[3]));
            sums.min_by(f64::total_cmp)
        }
        Asked::Meeting => {
            MEETING_PLACES.iter().filter_map(|to| lowest_sum(market, &ORIGINS, to, 31, &[3])).min_by(f64::total_cmp)
        }
        Asked::Tour(tour) => tour.lowest(market),
    };
    let has_its_rows = !matches!(asked, Asked::Anywhere(..)) || reply.rows().len() == 6;
    Measured { is_lowest: has_its_rows && reply.rows().first().map(total) == lowest, reply, seconds }
}

/// Prints a row of the table, and says whether its targets are met.
async fn judge(row: &Row, runs: &[Measured]) -> bool {
    let count = |run: &Measured, key: &str| run.reply["search_coverage"][key].as_u64().unwrap_or(0) as usize;
    let requests = runs.iter().map(|run| run.reply.used()).max().unwrap_or(0);
    let seconds = runs.iter().map(|run| run.seconds).fold(0.0, f64::max);
    let priced = runs.iter().map(|run| count(run, "candidates_priced")).min().unwrap_or(0);
    let bytes = runs.iter().map(|run| run.reply.text.len()).max().unwrap_or(0);
    let lowest = runs.iter().filter(|run| run.is_lowest).count();
    let met = requests <= row.most_requests
        && row.most_seconds.is_none_or(|most| seconds < most)
        && priced >= row.fewest_priced
        && bytes < MOST_BYTES
        && lowest == runs.len();

    // A scan of the destinations that were priced, or of every leg's dates.
    let cells = match row.asked {
        Asked::Anywhere(days, _) => days * count(&runs[0], "candidates_priced"),
        _ => count(&runs[0], "requested_combinations"),
    };
    let is_round_trip = items(&runs[0].reply["results"])[0].get("tickets").is_none();
    eprintln!(
        "| {} | {:.1}, {requests} | {:.1}, {seconds:.1} | {} | {lowest} of {} | {:.1} | {cells} in {:.0} s | {} |",
        row.name,
        mean(runs.iter().map(|run| run.reply.used() as f64)),
        mean(runs.iter().map(|run| run.seconds)),
        if priced > 0 { priced.to_string() } else { String::new() },
        runs.len(),
        bytes as f64 / 1000.0,
        seconds_to_scan(cells, is_round_trip).await,
        verdict(met),
    );
    met
}

/// The simulator's latency does not depend on the route, so one route's searches stand for all.
async fn seconds_to_scan(cells: usize, is_round_trip: bool) -> f64 {
    let market = Simulator::new(1, crate::support::TODAY);
    market.set_latency(Latency::Published);
    let path = format!("/api/google_flights/{}/v1", if is_round_trip { "roundtrip" } else { "oneway" });
    let search = |cell: usize| {
        let mut body = json!({ "from_airport": "BER", "to_airport": "LIS", "departure_date": day(1 + cell % 200) });
        if is_round_trip {
            body["return_date"] = json!(day(4 + cell % 200));
        }
        let request = Request::post(&path).header("x-rapidapi-key", KEY).header("content-type", "application/json");
        let request = request.header("x-rapidapi-host", Listing::Flights.host());
        market.router().oneshot(request.body(Body::from(body.to_string())).expect("a request"))
    };
    let started = Instant::now();
    let answers = stream::iter(0..cells).map(search).buffer_unordered(SCANNED_AT_ONCE);
    let answered =
        answers.filter(|answer| std::future::ready(answer.as_ref().is_ok_and(|it| it.status().is_success())));
    assert_eq!(answered.count().await, cells);
    started.elapsed().as_secs_f64()
}

/// The whole call on one thread with no latency, the simulator's own work included.
async fn report_planning() -> usize {
    let stays = [2, 3, 4, 5, 6];
    let tours = [
        ("Six legs", Tour::new("BER", &["LIS", "BCN", "ATH", "VIE", "CPH"], &stays, 31)),
        ("Four stops in any order", Tour::new("BER", &["LIS", "BCN", "ATH", "VIE"], &stays, 31).in_any_order()),
    ];
    eprintln!(
        "| Question | Requests, most | True lowest | CPU a call, mean and most | Target |\n|---|---|---|---|---|"
    );
    let mut misses = 0;
    for (name, tour) in tours {
        let (mut millis, mut requests, mut lowest) = (Vec::new(), 0, 0);
        let mut is_candid = true;
        for seed in 0..=SEEDS {
            let app = TestApp::builder().seed(seed).in_process();
            let started = std::time::Instant::now();
            let call = json!({ "name": TOURS, "arguments": tour.arguments() });
            let reply = app.client().rpc("tools/call", call).await["result"]["structuredContent"].take();
            millis.push(started.elapsed().as_secs_f64() * 1000.0);
            requests = requests.max(app.upstream.counts().received);
            let is_lowest = Some(total(&reply["results"][0])) == tour.lowest(&app.upstream);
            lowest += usize::from(seed > 0 && is_lowest);
            is_candid &= is_lowest || warns_of_long_waits(&reply);
        }
        // The first call also loads the simulator's tables.
        let millis = millis.into_iter().skip(1).collect_vec();
        let most = millis.iter().copied().fold(0.0, f64::max);
        let met = is_candid && (most < MOST_PLANNING_MS || cfg!(debug_assertions));
        misses += usize::from(!met);
        eprintln!(
            "| {name} | {requests} | {lowest} of {SEEDS} | {:.0}, {most:.0} ms | {} |",
            mean(millis.into_iter()),
            verdict(met)
        );
    }
    eprintln!();
    misses
}
