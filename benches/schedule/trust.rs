//! Whether a reply that looks complete is right, and what it cost, on awkward markets and small plans.
//!
//! Everything runs in process on paused time, so the figures depend on neither the machine nor the build.

use crate::{
    mean,
    support::{
        TestApp,
        question::{Filters, Question, looks_complete, top_row},
        requests_used, tool_call,
    },
    verdict,
};
use futures_util::future::join;
use serde_json::Value;
use simulator::{KEY, Latency, Listing, Plan, Received};
use std::time::Duration;
use tokio::time::Instant;

const SEEDS: u64 = 12;
/// Each market is asked four questions.
const SEEDS_A_MARKET: u64 = 4;
const UNPROVEN_KEY_HOLD: Duration = Duration::from_millis(400);
const LONGEST_WAIT: Duration = Duration::from_secs(57);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instance {
    New,
    /// It has answered a small other question on the same key.
    Warm,
}

#[derive(Clone, Copy)]
enum Quota {
    Roomy,
    /// 50 left, and a hard stop.
    Free,
    /// A paid plan with this many left, or this far into overage.
    Paid(i32),
}

#[derive(Clone, Copy)]
struct Market {
    name: &'static str,
    /// For `Simulator::make_awkward`.
    settings: &'static str,
    quota: Quota,
}

const fn awkward(settings: &'static str) -> Market {
    Market { name: settings, settings, quota: Quota::Roomy }
}

const ORDINARY: Market = Market { name: "ordinary", settings: "", quota: Quota::Roomy };
const FREE_PLAN: Market = Market { name: "a free plan", quota: Quota::Free, ..ORDINARY };
const MARKETS: [Market; 13] = [
    ORDINARY,
    awkward("slow-bargains"),
    awkward("dear-nonstops"),
    awkward("small-airport"),
    awkward("unlisted-pair"),
    awkward("null-runs"),
    awkward("blank-calendars"),
    awkward("twice-a-week"),
    awkward("slow-path"),
    awkward("slow-searches"),
    FREE_PLAN,
    Market { name: "a paid plan with 3 left", quota: Quota::Paid(3), ..ORDINARY },
    Market { name: "a paid plan in overage", quota: Quota::Paid(-20), ..ORDINARY },
];

/// One row of the table.
struct Finding {
    question: String,
    measured: String,
    target: &'static str,
    is_met: bool,
}

/// Prints the table, and returns the number of misses.
pub async fn report() -> usize {
    eprintln!("Trust: {SEEDS} seeds, or {SEEDS_A_MARKET} for each market's four questions, on paused time.\n");
    eprintln!("| Question | Instance | Measured | Target |");
    eprintln!("|---|---|---|---|");
    let mut misses = 0;
    for instance in [Instance::New, Instance::Warm] {
        let mut findings = Vec::new();
        for market in MARKETS {
            findings.push(wrong_replies(market, instance).await);
        }
        findings.push(ordinary_cost(instance).await);
        findings.push(free_plan(instance).await);
        findings.push(cheap_from_luton(instance).await);
        findings.push(follow_ups(instance).await);
        findings.push(twice_at_once(instance).await);
        findings.push(dropped_searches(instance).await);
        for Finding { question, measured, target, is_met } in findings {
            eprintln!("| {question} | {instance:?} | {measured} | {target}: {} |", verdict(is_met));
            misses += usize::from(!is_met);
        }
    }
    eprintln!();
    misses
}

/// 279 cells.
fn three_cities() -> Question {
    Question::month("BER", &["FCO", "ATH", "LIS"], &[5, 6, 7])
}

fn london_to_milan() -> Question {
    Question { by_price: true, ..Question::month("LON", &["MIL"], &[4]) }
}

async fn wrong_replies(market: Market, instance: Instance) -> Finding {
    let nine_hours = Filters { max_duration_hours: Some(9), ..Filters::default() };
    let nonstop = Filters { max_stops: Some(0), ..Filters::default() };
    let questions = [
        three_cities(),
        Question { by_price: true, filters: nine_hours, ..Question::month("BER", &["LIS"], &[7]) },
        Question { by_price: true, filters: nonstop, ..Question::month("BER", &["ATH"], &[]) },
        london_to_milan(),
    ];
    let (mut asked, mut complete, mut wrong) = (0, 0, 0);
    for mut question in questions {
        // Only a party with children takes the slow path.
        question.children = u8::from(market.settings == "slow-path");
        for seed in 1..=SEEDS_A_MARKET {
            let app = start(market, instance, seed).await;
            let reply = ask(&app, &question).await;
            asked += 1;
            if looks_complete(&reply) {
                complete += 1;
                wrong += usize::from(!is_right(&app, &question, &reply));
            }
        }
    }
    Finding {
        question: format!("Wrong but complete-looking: {}", market.name),
        measured: format!("{wrong} of {asked}; {complete} look complete"),
        target: "none",
        is_met: wrong == 0,
    }
}

async fn ordinary_cost(instance: Instance) -> Finding {
    let mut costs = Costs::default();
    for seed in 1..=SEEDS {
        let app = start(ORDINARY, instance, seed).await;
        ask(&app, &three_cities()).await;
        costs.add(&app);
    }
    Finding {
        question: "279 cells, default sort".into(),
        measured: costs.to_string(),
        target: "at most 16 on average",
        is_met: costs.mean() <= 16.0,
    }
}

async fn free_plan(instance: Instance) -> Finding {
    let nights: Vec<u16> = (5..=14).collect();
    let question = Question::month("BER", &["FCO", "ATH", "LIS", "MAD", "BCN"], &nights);
    let (mut costs, mut with_fares) = (Costs::default(), 0);
    for seed in 1..=SEEDS {
        let app = start(FREE_PLAN, instance, seed).await;
        with_fares += u64::from(top_row(&ask(&app, &question).await).is_some());
        costs.add(&app);
    }
    Finding {
        question: "Free plan, five cities, 5-14 nights".into(),
        measured: format!("{costs}; fares in {with_fares} of {SEEDS}"),
        target: "at most 17, with fares",
        is_met: costs.most() <= 17 && with_fares == SEEDS,
    }
}

async fn cheap_from_luton(instance: Instance) -> Finding {
    let question = london_to_milan();
    let (mut costs, mut right) = (Costs::default(), 0);
    for seed in 1..=SEEDS {
        let app = start(awkward("small-airport"), instance, seed).await;
        let reply = ask(&app, &question).await;
        right += u64::from(is_right(&app, &question, &reply));
        costs.add(&app);
    }
    Finding {
        question: "London to Milan, a month, by price, cheap from Luton".into(),
        measured: format!("{costs}; the right fare in {right} of {SEEDS}"),
        target: "at most 14, the right one",
        is_met: costs.most() <= 14 && right == SEEDS,
    }
}

async fn follow_ups(instance: Instance) -> Finding {
    // Each changes one thing in the first question.
    let by_price = Question { by_price: true, ..three_cities() };
    let more_rows = Question { limit: Some(20), ..three_cities() };
    let one_city = Question { to: vec!["FCO"], ..three_cities() };
    let one_fortnight = Question { days: 14, ..three_cities() };
    let questions = [by_price, more_rows, one_city, one_fortnight];

    let (mut costs, mut in_one_round) = (Costs::default(), 0);
    for seed in 1..=SEEDS {
        let app = start(ORDINARY, instance, seed).await;
        ask(&app, &three_cities()).await;
        for question in &questions {
            let earlier = app.upstream.counts().received;
            let reply = ask(&app, question).await;
            let took_one_round = is_one_round(&app.upstream.requests()[earlier..]);
            in_one_round += usize::from(took_one_round && is_right(&app, question, &reply));
        }
        costs.add(&app);
    }
    let asked = questions.len() * SEEDS as usize;
    Finding {
        question: "279 cells; then by price; more rows; one city; one fortnight".into(),
        measured: format!("{costs}; {in_one_round} of {asked} follow-ups right in one round"),
        target: "at most 36, and each follow-up in one round",
        is_met: costs.most() <= 36 && in_one_round == asked,
    }
}

/// A search for the band counts too, since the caller waits for it like any other.
fn is_one_round(requests: &[Received]) -> bool {
    let searches: Vec<&Received> = requests.iter().filter(|request| request.endpoint.is_flight_search()).collect();
    searches.iter().all(|search| search.at - searches[0].at <= UNPROVEN_KEY_HOLD)
}

async fn twice_at_once(instance: Instance) -> Finding {
    let question = three_cities();
    let (mut costs, mut balanced) = (Costs::default(), 0);
    for seed in 1..=SEEDS {
        let app = start(ORDINARY, instance, seed).await;
        let (one, other) = join(ask(&app, &question), ask(&app, &question)).await;
        let both_are_right = is_right(&app, &question, &one) && is_right(&app, &question, &other);
        let reported = requests_used(&one) + requests_used(&other);
        balanced += u64::from(both_are_right && reported == app.upstream.counts().forwarded);
        costs.add(&app);
    }
    Finding {
        question: "The same call twice at once".into(),
        measured: format!("{costs}; both right, and the ledgers add up, in {balanced} of {SEEDS}"),
        target: "at most 18, and the ledgers add up",
        is_met: costs.most() <= 18 && balanced == SEEDS,
    }
}

async fn dropped_searches(instance: Instance) -> Finding {
    let question = Question { adults: 2, children: 2, ..Question::month("BER", &["FCO"], &[7]) };
    let (mut paid, mut dropped, mut dropped_early) = (0, 0, 0);
    for seed in 1..=SEEDS {
        let app = start(awkward("slow-path"), instance, seed).await;
        let started = Instant::now();
        ask(&app, &question).await;
        for request in app.upstream.requests() {
            if !request.endpoint.is_flight_search() || !request.is_billed() {
                continue;
            }
            paid += 1;
            if !request.is_answered() {
                dropped += 1;
                dropped_early += usize::from(request.at + request.wait < started + LONGEST_WAIT);
            }
        }
    }
    Finding {
        question: "Paid searches dropped at the deadline, with children".into(),
        measured: format!("{dropped} of {paid}; {dropped_early} of them were due within 57 s of the call"),
        target: "none that answers within 57 s",
        is_met: paid > 0 && dropped_early == 0,
    }
}

/// The upstream's record is empty, and the plan has the same left whether the instance is new or warm.
async fn start(market: Market, instance: Instance, seed: u64) -> TestApp {
    let app = TestApp::builder().seed(seed).in_process();
    let warm_up_cost = u32::from(instance == Instance::Warm);
    let plan = match market.quota {
        Quota::Roomy => Plan::roomy().per_minute(150),
        Quota::Free => Plan::hard(50 + warm_up_cost),
        Quota::Paid(left) => Plan::pro(Listing::Flights).used((2_500 - left) as u32 - warm_up_cost),
    };
    app.upstream.subscribe(KEY, Listing::Flights, plan);
    app.upstream.set_latency(Latency::Published);
    if instance == Instance::Warm {
        ask(&app, &Question { days: 1, max_searches: Some(1), ..Question::month("AMS", &["VIE"], &[]) }).await;
        assert_eq!(app.upstream.counts().billed, 1, "the warm-up's cost");
        app.upstream.clear_record();
    }
    app.upstream.make_awkward(market.settings).expect("known settings");
    app
}

/// Without the harness's checks, which would end the run at a fault that the table should show.
async fn ask(app: &TestApp, question: &Question) -> Value {
    let mut answer = app.client().post(&tool_call(question.tool(), question.arguments())).await.json();
    let reply = answer["result"]["structuredContent"].take();
    assert!(reply.is_object() && reply["invalid_arguments"].is_null(), "{question:?} got {reply} in {answer}");
    reply
}

fn is_right(app: &TestApp, question: &Question, reply: &Value) -> bool {
    question.judge(&app.upstream, top_row(reply).as_slice()).is_ok()
}

/// The requests of each seed, by the simulator's own count.
#[derive(Default)]
struct Costs(Vec<usize>);

impl Costs {
    fn add(&mut self, app: &TestApp) {
        self.0.push(app.upstream.counts().forwarded);
    }

    fn mean(&self) -> f64 {
        mean(self.0.iter().map(|&requests| requests as f64))
    }

    fn most(&self) -> usize {
        self.0.iter().copied().max().unwrap_or_default()
    }
}

impl std::fmt::Display for Costs {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.1} requests, at most {}", self.mean(), self.most())
    }
}
