//! Right, or it says so: random questions on awkward markets, against every itinerary that is really for sale.
//!
//! A seed decides a whole case. `AWKWARD_CASES` sets how many run, and `AWKWARD_SEED` runs one alone.

use crate::support::{
    Reply, TestApp,
    flights::day,
    question::{Filters, Question, looks_complete, on_paused_time, top_row},
};
use fastrand::Rng;
use serde_json::Value;
use simulator::{KEY, Latency, Listing, Plan, Quirk, Simulator};
use std::{collections::HashSet, env, fmt, ops::RangeInclusive, thread, time::Duration};

const MOST_CELLS: usize = 93;

struct Places {
    from: &'static [&'static str],
    to: &'static [&'static str],
}

/// The first two are where the quirks of single pairs strike.
const PLACES: [Places; 9] = [
    Places { from: &["LON"], to: &["MIL"] },
    Places { from: &["STN"], to: &["MIL", "ROM"] },
    Places { from: &["MIL"], to: &["LON"] },
    Places { from: &["BER"], to: &["FCO"] },
    Places { from: &["BER"], to: &["FCO", "ATH", "LIS"] },
    Places { from: &["TLV"], to: &["ROM", "ATH"] },
    Places { from: &["BER", "PRG"], to: &["LIS"] },
    Places { from: &["LHR"], to: &["JFK"] },
    Places { from: &["DUB"], to: &["PAR"] },
];

struct Case {
    seed: u64,
    quirks: Vec<Quirk>,
    latency: Latency,
    is_free_plan: bool,
    question: Question,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let quirks = random_quirks(&mut random, seed);
        let latencies = [Latency::None, Latency::Published, Latency::Published, Latency::SlowPathAndSearches];
        let latency = pick(&mut random, &latencies);
        let is_free_plan = one_in(&mut random, 4);
        let mut question = random_question(&mut random, &quirks);

        // A ceiling tests something only near the true lowest fare, on either side of it.
        if one_in(&mut random, 5) {
            let market = Simulator::new(seed, crate::support::TODAY);
            for &quirk in &quirks {
                market.add_quirk(quirk);
            }
            if let Some(lowest) = (Question { by_price: true, ..question.clone() }).true_best(&market) {
                question.filters.max_price = Some((lowest * (0.9 + 0.6 * random.f64())) as u32);
            }
        }
        Self { seed, quirks, latency, is_free_plan, question }
    }

    fn start(&self) -> TestApp {
        let app = TestApp::builder().seed(self.seed).in_process();
        for &quirk in &self.quirks {
            app.upstream.add_quirk(quirk);
        }
        app.upstream.set_latency(self.latency);
        if self.is_free_plan {
            app.upstream.subscribe(KEY, Listing::Flights, Plan::basic(Listing::Flights));
        }
        app
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, quirks, latency, is_free_plan, question } = self;
        let plan = if *is_free_plan { "free" } else { "roomy" };
        writeln!(formatter, "AWKWARD_SEED={seed}: {quirks:?}, latency {latency:?}, {plan} plan")?;
        write!(formatter, "  {} {}", question.tool(), question.arguments())
    }
}

fn one_in(random: &mut Rng, count: u32) -> bool {
    random.u32(..count) == 0
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

/// Seeds take the quirks in turn, so that a short run meets them all. Every eighth market is an ordinary one.
fn random_quirks(random: &mut Rng, seed: u64) -> Vec<Quirk> {
    let Some(&main) = Quirk::ALL.get(seed as usize % (Quirk::ALL.len() + 1)) else { return Vec::new() };
    let mut quirks = vec![main];
    for quirk in Quirk::ALL {
        if quirk != main && one_in(random, 6) && !quirks.iter().any(|&other| mixes_nulls(quirk, other)) {
            quirks.push(quirk);
        }
    }
    quirks
}

/// Where true and false nulls mix, no sample of them tells which is which, and the planner promises only a sample.
fn mixes_nulls(one: Quirk, other: Quirk) -> bool {
    let both = [one, other];
    both.contains(&Quirk::TwiceAWeek) && (both.contains(&Quirk::NullRuns) || both.contains(&Quirk::BlankCalendars))
}

fn random_question(random: &mut Rng, quirks: &[Quirk]) -> Question {
    let places = match quirks.first() {
        Some(Quirk::SmallAirport) => &PLACES[0],
        Some(Quirk::UnlistedPair) => &PLACES[random.usize(..2)],
        _ => &PLACES[random.usize(..PLACES.len())],
    };
    let nights: &[u16] = pick(random, &[&[][..], &[], &[7], &[4], &[3, 4], &[5, 6, 7]]);
    let series = places.from.len() * places.to.len() * nights.len().max(1);
    let days = match random.u32(..4) {
        0 => random.usize(1..=3),
        1 => random.usize(1..=MOST_CELLS / series),
        _ => random.usize(9..=31).min(MOST_CELLS / series),
    };
    Question {
        from: places.from.to_vec(),
        to: places.to.to_vec(),
        first: day(random.usize(1..=120)),
        days,
        nights: nights.to_vec(),
        adults: pick(random, &[1, 1, 2, 3]),
        children: pick(random, &[0, 0, 0, 0, 0, 0, 1, 2]),
        by_price: random.bool(),
        limit: None,
        max_searches: one_in(random, 4).then(|| random.usize(1..=12)),
        filters: random_filters(random, !nights.is_empty()),
    }
}

fn random_filters(random: &mut Rng, is_round_trip: bool) -> Filters {
    let mut filters = Filters::default();
    for _ in 0..pick(random, &[0, 1, 1, 2, 3]) {
        match random.u32(..11) {
            0 | 1 => filters.max_stops = Some(random.usize(0..=1)),
            2 => filters.airlines = vec!["X1", pick(random, &["X2", "X3"])],
            3 => filters.excluded_airlines = vec![pick(random, &["X4", "X5", "X6"])],
            4 => {
                filters.departs_from = Some(random.i8(6..=12));
                filters.departs_until = Some(random.i8(14..=20));
            }
            5 if is_round_trip => filters.return_departs_from = Some(random.i8(10..=17)),
            5 => filters.arrives_until = Some(random.i8(12..=20)),
            6..=8 => filters.max_duration_hours = Some(pick(random, &[5, 6, 9, 9, 14, 24])),
            9 => filters.max_layover_hours = Some(random.u32(1..=6)),
            _ => filters.excluded_layovers = vec!["AMS", "FRA", "IST", "MAD", "MUC"],
        }
    }
    filters
}

fn seeds(usual_count: u64) -> RangeInclusive<u64> {
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    match number("AWKWARD_SEED") {
        Some(seed) => seed..=seed,
        None => 1..=number("AWKWARD_CASES").unwrap_or(usual_count),
    }
}

/// Names the case when one of the harness's own checks panics inside it.
struct Running<'a>(&'a Case);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

enum Outcome {
    Right,
    SaidItWasIncomplete,
}

/// Runs every case before failing, so that one run shows all that is wrong.
fn check(usual_count: u64, least_right_share: f64, property: impl AsyncFn(&Case) -> Result<Outcome, String>) {
    let (mut right, mut failures) = (0, Vec::new());
    for seed in seeds(usual_count) {
        let case = Case::new(seed);
        let _running = Running(&case);
        match on_paused_time(property(&case)) {
            Ok(Outcome::Right) => right += 1,
            Ok(Outcome::SaidItWasIncomplete) => {}
            Err(fault) => failures.push(format!("{case}\n  {fault}")),
        }
    }
    let count = seeds(usual_count).count();
    let tally = format!("of {count} cases, {right} were complete and right, and {} failed", failures.len());
    println!("{tally}");
    assert!(failures.is_empty(), "{tally}:\n{}", failures.join("\n"));
    // Always giving up would never be wrong. A share of a few cases means nothing.
    assert!(count < 20 || f64::from(right) >= least_right_share * count as f64, "too many gave up: {tally}");
}

async fn ask(app: &TestApp, case: &Case, arguments: Value) -> Result<Reply, String> {
    let reply = app.client().call(case.question.tool(), arguments).await;
    if reply["invalid_arguments"].is_array() {
        return Err(format!("the arguments were refused: {}", reply.warnings()));
    }
    Ok(reply)
}

fn judge(app: &TestApp, case: &Case, last: &Reply, top_rows: &[Value]) -> Result<Outcome, String> {
    if !looks_complete(last) {
        return Ok(Outcome::SaidItWasIncomplete);
    }
    match case.question.judge(&app.upstream, top_rows) {
        Ok(()) => Ok(Outcome::Right),
        Err(fault) => Err(format!("it ended {} and not truncated, with {fault}", last.status())),
    }
}

#[test]
fn a_reply_that_looks_complete_is_right() {
    check(200, 0.4, async |case| {
        let app = case.start();
        let reply = ask(&app, case, case.question.arguments()).await?;
        judge(&app, case, &reply, top_row(&reply).as_slice())
    });
}

#[test]
fn following_continue_with_ends_right_and_buys_nothing_twice() {
    check(120, 0.6, async |case| {
        let app = case.start();
        // A hedge is a second copy on purpose, and even latencies never call for one.
        if case.latency != Latency::None {
            app.upstream.set_latency(Latency::Fixed(Duration::from_secs(2)));
        }
        let mut arguments = case.question.arguments();
        let (mut asked, mut answered, mut top_rows) = (HashSet::new(), HashSet::new(), Vec::new());
        // Enough for one request a call, and a request for each pair of two large cities.
        let most_calls = 20 * (case.question.cells().len() + 1);
        for call in 1..=most_calls {
            let reply = ask(&app, case, arguments.clone()).await?;
            top_rows.extend(top_row(&reply));
            note_answered(&app, &mut answered).map_err(|body| format!("call {call} bought again {body}"))?;

            let coverage = &reply["search_coverage"];
            // Only a new month or another plan ends a spent quota.
            if coverage["continue_with"].is_null() || reply["quota_exhausted"] == true {
                return judge(&app, case, &reply, &top_rows);
            }
            if let Some(seconds) = coverage["retry_after_seconds"].as_u64() {
                tokio::time::sleep(Duration::from_secs(seconds)).await;
                app.advance(seconds as i64);
            } else if !asked.insert(arguments.to_string()) {
                return Err(format!("call {call} repeats an earlier one, and still continues: {arguments}"));
            }
            arguments = coverage["continue_with"].clone();
        }
        Err(format!("it still continues after {most_calls} calls"))
    });
}

/// Moves the upstream's record into `answered`. The error is a request that was already there.
fn note_answered(app: &TestApp, answered: &mut HashSet<String>) -> Result<(), String> {
    for request in app.upstream.requests() {
        let sent = format!("{:?} {}", request.endpoint, request.body);
        if answered.contains(&sent) {
            return Err(sent);
        }
        if request.status == Some(200) && request.is_answered() {
            answered.insert(sent);
        }
    }
    app.upstream.clear_record();
    Ok(())
}
