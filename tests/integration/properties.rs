//! Promises that hold for any question and any mix of faults. The seed is fixed, so a failure repeats.

use crate::support::{
    TestApp,
    flights::{ONE_WAY, ROUND_TRIP, one_day, scan},
    items, merged,
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};
use simulator::{Fault, KEY, Latency, Plan, Rule};
use std::{collections::BTreeMap, time::Duration};

/// Runs each case against a fresh server, on paused time.
fn check<S: Strategy>(cases: u32, strategy: S, property: impl AsyncFn(TestApp, S::Value)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&(strategy, 0..1000u64), |(value, seed)| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        runtime.block_on(async { property(TestApp::builder().seed(seed).in_process(), value).await });
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[derive(Clone, Debug)]
struct Grid {
    days: usize,
    destinations: usize,
    /// 0 for a one-way.
    lengths: usize,
}

impl Grid {
    fn up_to(days: usize) -> impl Strategy<Value = Self> {
        (1..=days, 1..=3usize, 0..=3usize).prop_map(|(days, destinations, lengths)| Self {
            days,
            destinations,
            lengths,
        })
    }

    fn series(&self) -> usize {
        self.destinations * self.lengths.max(1)
    }

    fn question(&self, changes: Value) -> Value {
        let mut question = scan(self.days, json!({ "to_airport": (["JFK", "FCO", "ARN"][..self.destinations]) }));
        if self.lengths > 0 {
            question["nights"] = json!([3, 4, 7][..self.lengths]);
        }
        merged(question, changes)
    }
}

/// A fault, the requests that pass before it, and how many it strikes.
fn faults() -> impl Strategy<Value = Vec<(Fault, usize, usize)>> {
    let fault = select(vec![
        Fault::Delay(Duration::from_secs(20)),
        Fault::Hang,
        Fault::Degraded,
        Fault::Partial,
        Fault::Empty,
        Fault::Unavailable { retry: Some(true) },
        Fault::Unavailable { retry: Some(false) },
        Fault::BadGateway,
        Fault::Invalid("departure_date"),
        Fault::InvalidKey,
        Fault::QuotaSpent,
        Fault::RateLimited,
        Fault::Garbage,
        Fault::Reset,
    ]);
    vec((fault, 0..8usize, 1..6usize), 0..5)
}

#[test]
fn max_searches_is_never_exceeded() {
    let options = (any::<bool>(), select(vec!["best", "price", "duration"]), 1..40usize);
    check(128, (Grid::up_to(40), 1..20usize, faults(), options), async |app, (grid, budget, faults, options)| {
        let (exhaustive, sort_by, per_minute) = options;
        app.upstream.set_latency(Latency::Published);
        app.upstream.add_key(KEY, Plan::roomy().per_minute(per_minute));
        for (fault, after, times) in faults {
            app.upstream.add_rule(Rule::new(fault).skip(after).times(times));
        }
        let options = json!({ "max_searches": budget, "exhaustive": exhaustive, "sort_by": sort_by });
        let reply = app.flights(grid.question(options)).await;
        assert!((1..=budget).contains(&app.upstream.counts().received));
        assert_eq!(reply.is_error, reply.status() == "degraded");
    });
}

#[test]
fn each_destination_and_length_is_sampled_across_the_whole_window() {
    check(48, (Grid::up_to(120), 0..25usize), async |app, (grid, extra)| {
        // Two searches are the fewest that can span a window.
        let budget = 2 * grid.series() + extra;
        app.upstream.add_rule(Rule::new(Fault::Empty));
        app.flights(grid.question(json!({ "max_searches": budget }))).await;

        let mut by_series = BTreeMap::<_, Vec<_>>::new();
        let searched = app.take_searched();
        searched.iter().for_each(|cell| by_series.entry((&cell.to, cell.nights)).or_default().push(cell.day));
        assert_eq!((by_series.len(), searched.len()), (grid.series(), budget.min(grid.series() * grid.days)));
        for days in by_series.values_mut() {
            days.sort();
            assert!(days.len().abs_diff(searched.len() / grid.series()) <= 1, "{days:?}");
            assert_eq!((days[0], days[days.len() - 1]), (1, grid.days));
            let widest_gap = (grid.days - 1).div_ceil((days.len() - 1).max(1));
            assert!(days.windows(2).all(|pair| (1..=widest_gap).contains(&(pair[1] - pair[0]))), "{days:?}");
        }
    });
}

#[test]
fn following_continue_with_searches_every_cell_once() {
    check(24, (Grid::up_to(7), any::<bool>(), 3..20usize), async |app, (grid, two_origins, budget)| {
        let origins = &["LHR", "CDG"][..1 + usize::from(two_origins)];
        let cells = origins.len() * grid.series() * grid.days;
        let mut question = grid.question(json!({ "from_airport": origins, "max_searches": budget }));
        for _ in 0..cells.div_ceil(budget) {
            question = app.flights(question).await["search_coverage"]["continue_with"].clone();
        }
        assert_eq!(question, Value::Null);
        let mut searched = app.take_searched();
        assert!(searched.len() <= cells + 1, "only the last call has room for a band");
        searched.sort();
        searched.dedup();
        assert_eq!(searched.len(), cells);
    });
}

fn any_value() -> impl Strategy<Value = Value> {
    let plausible = ["2027-03-09", "9999-12-31", "0000-01-01", "X1", "CDG", "first", "friday", "1-3", "NaN", "1e99"];
    let single = prop_oneof![
        4 => (-2..26).prop_map(Value::from),
        3 => select(plausible.to_vec()).prop_map(Value::from),
        1 => any::<bool>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => ".{0,12}".prop_map(Value::from),
    ]
    .boxed();
    prop_oneof![3 => single.clone(), 1 => vec(single, 0..4).prop_map(Value::from)]
}

#[test]
fn no_value_of_any_argument_is_refused_by_the_upstream_instead_of_here() {
    let changes = vec((any::<Index>(), any_value()), 20);
    check(32, (select(vec![ONE_WAY, ROUND_TRIP]), changes), async |app, (tool, changes)| {
        let listed = app.anonymous().rpc("tools/list", json!({})).await;
        let schema =
            &items(&listed["result"]["tools"]).iter().find(|listed| listed["name"] == tool).unwrap()["inputSchema"];
        let names: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
        for (name, value) in changes {
            let question = one_day(json!({ "nights": (tool == ROUND_TRIP).then_some(7), "max_searches": 2 }));
            let question = merged(question, json!({ *name.get(&names): value }));
            let reply = app.client().call(tool, question.clone()).await;
            assert!(!reply.is_error || reply.used() == 0, "{question}: {}", reply.warnings());
        }
        assert!(app.upstream.requests().iter().all(|request| request.status == Some(200)));
    });
}
