//! Requests and wall time at the published latencies, in real time. Every call runs at once, each on its own rig.

use crate::{
    baseline, mean,
    questions::{FRIDAYS, HOTEL_MONTH, Kind, ONE_WAY_MONTH, Question, THREE_CITIES, THREE_LENGTHS, TRIP_MONTH, YEAR},
    rig::{Measured, Rig},
    verdict,
};
use Target::*;
use futures_util::future::{join, join_all};
use itertools::Itertools;
use simulator::{Fault, Latency, Rule};
use std::time::Duration;

const SEEDS: u64 = 5;
const HANG: Duration = Duration::from_secs(52);

/// Every seed must meet it, except `Sooner`, which compares the means.
#[derive(Clone, Copy)]
enum Target {
    Requests(usize),
    Sooner(f64),
    Seconds(f64),
    Kilobytes(usize),
    Complete,
    Lowest,
    Searched(u64),
    NoRefusal,
}

struct Row {
    name: &'static str,
    question: Question,
    one_search_hangs: bool,
    is_warm: bool,
    targets: &'static [Target],
}

const fn row(name: &'static str, question: Question, targets: &'static [Target]) -> Row {
    Row { name, question, one_search_hangs: false, is_warm: false, targets }
}

const fn warm(name: &'static str, question: Question, targets: &'static [Target]) -> Row {
    Row { is_warm: true, ..row(name, question, targets) }
}

const fn exhaustive(question: Question) -> Question {
    Question { exhaustive: true, ..question }
}

const fn hanging(name: &'static str, question: Question) -> Row {
    Row { one_search_hangs: true, ..row(name, question, &[Complete, Seconds(20.0), Lowest]) }
}

static ROWS: [Row; 11] = [
    row("One-way, a month (31)", ONE_WAY_MONTH, &[Requests(5), Lowest]),
    row("A month, 3 lengths (93)", THREE_LENGTHS, &[Requests(10), Sooner(4.0), Lowest]),
    row("The same, 3 cities (279)", THREE_CITIES, &[Requests(20), Sooner(12.0), Kilobytes(14), Lowest]),
    row("93 cells, exhaustive", exhaustive(THREE_LENGTHS), &[Sooner(2.2), Searched(93)]),
    hanging("31 cells, one search hangs 52 s", ONE_WAY_MONTH),
    hanging("The same, exhaustive", exhaustive(ONE_WAY_MONTH)),
    row("Fridays for 3 months, 2 origins (26)", FRIDAYS, &[Requests(13), Lowest]),
    row("Cheapest month in 330 days (330)", YEAR, &[Requests(16), Lowest]),
    // One hotel search takes up to 11 s, and a key whose plan is not yet known needs two rounds.
    row("Hotel in Rome, 3 nights, a month (31)", HOTEL_MONTH, &[Searched(25), NoRefusal, Seconds(26.0), Kilobytes(48)]),
    warm("The same, on a warm instance", HOTEL_MONTH, &[Searched(25), NoRefusal, Seconds(13.0), Kilobytes(48)]),
    row("Trip to Lisbon or Porto, a month (62)", TRIP_MONTH, &[Requests(25), Complete]),
];

/// Prints the table, and returns the number of misses.
pub async fn report() -> usize {
    eprintln!(
        "Timing: {SEEDS} seeds; the most requests, the mean time and the largest reply. It takes over two minutes.\n"
    );
    eprintln!("| Question | Server | Requests | Seconds | Sooner | Reply KB | True lowest found | Targets |");
    eprintln!("|---|---|---|---|---|---|---|---|");
    let mut misses = 0;
    for measuring in ROWS.iter().map(|row| tokio::spawn(row.measure())).collect_vec() {
        let (row, baseline, by_sort) = measuring.await.expect("a finished row");
        if baseline.is_empty() {
            eprintln!("| {} | Baseline | cannot ask | | | | | |", row.name);
        } else {
            eprintln!(
                "| {} | Baseline | {} | {:.1} | | | {} | |",
                row.name,
                requests(&baseline),
                seconds(&baseline),
                found(&baseline)
            );
        }
        for (sort_by, runs) in by_sort {
            let checks = row.targets.iter().map(|target| target.check(&runs, &baseline)).collect_vec();
            misses += checks.iter().filter(|(_, met)| !met).count();
            eprintln!(
                "| | Farescout{} | {} | {:.1} | {} | {:.1} | {} | {} |",
                sort_by.map(|sort| format!(", by {sort}")).unwrap_or_default(),
                requests(&runs),
                seconds(&runs),
                if baseline.is_empty() {
                    String::new()
                } else {
                    format!("{:.1}x", seconds(&baseline) / seconds(&runs))
                },
                runs.iter().map(Measured::reply_bytes).max().unwrap_or_default() as f64 / 1000.0,
                found(&runs),
                checks.iter().map(|(target, met)| format!("{target}: {}", verdict(*met))).join("; "),
            );
        }
    }
    eprintln!();
    misses
}

type BySort = Vec<(Option<&'static str>, Vec<Measured>)>;

impl Row {
    async fn measure(&'static self) -> (&'static Self, Vec<Measured>, BySort) {
        let question = &self.question;
        // The original takes one origin and up to 180 days, and knows no weekdays and no trips.
        let can_ask = question.from.len() == 1 && question.days <= 180 && question.kind != Kind::Trips;
        let baseline =
            (1..=SEEDS).filter(|_| can_ask).map(async |seed| baseline::ask(&self.rig(seed).await, question).await);
        let sorts = [None].into_iter().chain((question.kind == Kind::Flights).then_some(Some("price")));
        let by_sort = sorts.map(async |sort_by| {
            let runs = (1..=SEEDS).map(async |seed| self.rig(seed).await.ask_farescout(question, sort_by).await);
            (sort_by, join_all(runs).await)
        });
        let (baseline, by_sort) = join(join_all(baseline), join_all(by_sort)).await;
        (self, baseline, by_sort)
    }

    async fn rig(&self, seed: u64) -> Rig {
        let mut rig = Rig::start(seed).await;
        if self.is_warm {
            rig.warm_up = Some(Question { to: &["Madrid"], days: 1, ..self.question });
        }
        rig.market.set_latency(Latency::Published);
        if self.one_search_hangs {
            // The second, because the baseline's first runs alone and would hold up all the others.
            let hang = Rule::new(Fault::Delay(HANG)).when(|endpoint, _| endpoint.is_flight_search()).skip(1).times(1);
            rig.market.add_rule(hang);
        }
        rig
    }
}

impl Target {
    /// Its wording, and whether it is met.
    fn check(self, runs: &[Measured], baseline: &[Measured]) -> (String, bool) {
        let always = |holds: &dyn Fn(&Measured) -> bool| runs.iter().all(holds);
        match self {
            Requests(most) => (format!("at most {most} requests"), always(&|run| run.requests <= most)),
            Sooner(times) => (format!("{times}x sooner"), seconds(baseline) / seconds(runs) >= times),
            Seconds(most) => (format!("under {most} s"), always(&|run| run.seconds < most)),
            Kilobytes(most) => (format!("under {most} KB"), always(&|run| run.reply_bytes() < most * 1000)),
            Complete => ("complete".into(), always(&|run| run.reply["search_status"] == "ok")),
            Lowest => ("true lowest".into(), always(&|run| run.found == run.true_lowest)),
            Searched(cells) => (
                format!("{cells} searched"),
                always(&|run| run.reply["search_coverage"]["searched_combinations"] == cells),
            ),
            NoRefusal => ("no 429".into(), always(&|run| run.refused == 0)),
        }
    }
}

fn requests(runs: &[Measured]) -> String {
    match runs.iter().map(|run| (run.requests, run.refused)).max().unwrap_or_default() {
        (requests, 0) => requests.to_string(),
        (requests, refused) => format!("{requests} ({refused} refused)"),
    }
}

fn seconds(runs: &[Measured]) -> f64 {
    mean(runs.iter().map(|run| run.seconds))
}

fn found(runs: &[Measured]) -> String {
    if runs.iter().all(|run| run.true_lowest.is_none()) {
        return String::new();
    }
    match runs.iter().filter(|run| run.found == run.true_lowest).count() {
        exact if exact == runs.len() => format!("{exact} of {exact}"),
        exact => format!("{exact} of {}, mean +{:.1}%", runs.len(), mean(runs.iter().map(Measured::excess_percent))),
    }
}
