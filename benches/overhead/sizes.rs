//! Every tool on small and large questions, and how its cost grows with the job.

use crate::{
    Targets,
    questions::{THIRTY_CITIES, flights, one_stay, stays},
    server::{Cost, OURS, Program, Server, new_upstream, unpaced},
    support::{
        flights::{ONE_WAY, ROUND_TRIP},
        journeys::{DESTINATIONS, TOURS},
        merged,
    },
};
use serde_json::{Value, json};

const WARM_CALLS: usize = 5;
/// A cost in proportion to the job is right, and would miss by chance half of the time without this.
const NOISE: f64 = 1.25;

/// One kind of question at growing sizes, each with its number of cells.
struct Ladder {
    title: &'static str,
    tool: &'static str,
    steps: Vec<(usize, Value)>,
}

fn ladders() -> Vec<Ladder> {
    let ladder = |title, tool, sizes: &[usize], step: &dyn Fn(usize) -> (usize, Value)| Ladder {
        title,
        tool,
        steps: sizes.iter().copied().map(step).collect(),
    };
    let by_days = |days: usize, changes: Value| (days, flights(days as i64, changes));
    let scan = |days, changes| by_days(days, merged(json!({ "exhaustive": true, "max_searches": 300 }), changes));
    let lengths = |count: usize| (1..=count).collect::<Vec<_>>();
    let cities = |count: usize| json!({ "from_airport": "Berlin", "to_airport": THIRTY_CITIES[..count], "nights": 4 });
    let rome = || json!({ "destination": "Rome" });
    vec![
        ladder("One-way, every day live", ONE_WAY, &[1, 30, 300], &|days| scan(days, json!({}))),
        ladder("Round trip, every day live", ROUND_TRIP, &[1, 30, 300], &|days| scan(days, json!({ "nights": 5 }))),
        ladder("Round trip, 33 and 330 days", ROUND_TRIP, &[33, 330], &|days| by_days(days, json!({ "nights": 7 }))),
        // No calendar prices 31 nights, so a 31st length would compare a scout with a scan.
        ladder("A month, 3 and 30 lengths", ROUND_TRIP, &[3, 30], &|count| {
            (31 * count, flights(31, json!({ "nights": lengths(count), "max_searches": 300 })))
        }),
        ladder("A month, 3 and 30 cities by name", ROUND_TRIP, &[3, 30], &|count| {
            (31 * count, flights(31, merged(cities(count), json!({ "max_searches": 300 }))))
        }),
        ladder("290 days, 31 lengths, 3 and 30 cities", ROUND_TRIP, &[3, 30], &|count| {
            (290 * 31 * count, flights(290, merged(cities(count), json!({ "nights": lengths(31) }))))
        }),
        ladder("An airport by name", ONE_WAY, &[1], &|days| by_days(days, json!({ "to_airport": "London Heathrow" }))),
        ladder("Anywhere, 1 day", DESTINATIONS, &[1], &|days| (days, anywhere(days as i64))),
        ladder("Anywhere, 30 and 300 days", DESTINATIONS, &[30, 300], &|days| (days, anywhere(days as i64))),
        ladder("Six legs, 30 and 300 starts", TOURS, &[30, 300], &|days| (days, tour(5, days as i64, false))),
        ladder("Four stops in any order, 30 and 300 starts", TOURS, &[30, 300], &|days| {
            (days, tour(4, days as i64, true))
        }),
        ladder("Hotels", "search_hotels", &[1, 30, 300], &|days| (days, stays(days as i64, rome()))),
        ladder("A hotel by name", "find_hotel_by_name", &[1, 30, 300], &|days| {
            (days, stays(days as i64, json!({ "hotel_name": "Hotel Artemide" })))
        }),
        ladder("Booking beside Airbnb", "compare_hotel_rates", &[1], &|size| (size, one_stay(rome()))),
        ladder("Airbnb", "search_airbnb", &[1], &|size| (size, one_stay(rome()))),
        ladder("Trips, 31 and 310 days", "search_trips", &[31, 310], &|days| {
            (2 * days, flights(days as i64, cities(2)))
        }),
    ]
}

fn anywhere(days: i64) -> Value {
    flights(days, json!({ "from_airport": "Manchester", "to_airport": null, "nights": 4 }))
}

fn tour(stops: usize, starts: i64, any_order: bool) -> Value {
    let places = [&["Oslo"], &["Porto", "Naples", "Krakow", "Malaga", "Dublin"][..stops], &["Oslo"]].concat();
    let leg = |pair: &[&str]| json!({ "from_airport": pair[0], "to_airport": pair[1], "nights_before": "2-4" });
    let mut legs: Vec<Value> = places.windows(2).map(leg).collect();
    legs[0] = merged(flights(starts, legs[0].clone()), json!({ "nights_before": null }));
    json!({ "legs": legs, "any_order": any_order })
}

struct Measured {
    requests: usize,
    first: Cost,
    warm: Cost,
    megabytes: f64,
}

pub async fn report(targets: &mut Targets) {
    println!("\nEvery tool: a new process's first call, and the median of its next {WARM_CALLS}. Times are in ms.");
    println!("            cells  requests  first CPU  warm CPU  warm wall  peak MB  growth: job, CPU, memory");
    for Ladder { title, tool, steps } in ladders() {
        println!("{title}");
        for program in &OURS {
            let mut previous: Option<(usize, Measured)> = None;
            for (cells, arguments) in &steps {
                let now = measure(program, tool, arguments).await;
                let Measured { requests, first, warm, megabytes } = now;
                print!("  {:<8}{cells:>7}{requests:>10}{:>11.2}", program.name(), first.cpu_ms);
                print!("{:>10.2}{:>11.2}{megabytes:>9.1}", warm.cpu_ms, warm.wall_ms);
                if let Some((fewer_cells, before)) = previous {
                    let job = *cells as f64 / fewer_cells as f64;
                    let (cpu, memory) = (warm.cpu_ms / before.warm.cpu_ms, megabytes / before.megabytes);
                    print!("  {job:.1}, {cpu:.1}, {memory:.1}: {}", targets.judge(cpu.max(memory) <= job * NOISE));
                }
                println!();
                previous = Some((*cells, now));
            }
        }
    }
}

async fn measure(program: &Program, tool: &str, arguments: &Value) -> Measured {
    let upstream = new_upstream();
    let server = Server::start(program, &unpaced(&upstream).await);
    let call = async || server.cost_of(server.search(tool, arguments)).await.1;
    let first = call().await;
    let (requests, megabytes) = (upstream.counts().forwarded, server.peak_megabytes());
    let mut warm = Vec::new();
    for _ in 0..WARM_CALLS {
        warm.push(call().await);
    }
    Measured { requests, first, warm: Cost::median(&warm), megabytes }
}
