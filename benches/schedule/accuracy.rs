//! The fare found against the true lowest, over many markets, with no latency.

use crate::{
    markets::Shape,
    mean,
    questions::{ONE_WAY_MONTH, Question, THREE_CITIES, THREE_LENGTHS},
    rig::{Measured, Rig},
    verdict,
};
use futures_util::{StreamExt, stream};

const SEEDS: u64 = 40;
const AT_ONCE: usize = 4;
const STALE_SHARE: f64 = 0.1;
const MOST_STALE_EXCESS_PERCENT: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Calendars {
    Exact,
    /// Exact, but the question wants nonstops, which a calendar cannot tell.
    Nonstop,
    Stale,
}

/// Prints the table, and returns the number of misses.
pub async fn report() -> usize {
    eprintln!("Accuracy: {SEEDS} seeds, each asked with the default sort and with sort_by price.\n");
    eprintln!(
        "| Market | Calendars | Cells | True lowest found | Mean excess | Worst | Mean requests | Most | Target |"
    );
    eprintln!("|---|---|---|---|---|---|---|---|---|");
    let mut misses = 0;
    for shape in [Shape::Seeded, Shape::Tied].into_iter().chain(Shape::recorded()) {
        for calendars in [Calendars::Exact, Calendars::Nonstop, Calendars::Stale] {
            for question in [ONE_WAY_MONTH, THREE_LENGTHS, THREE_CITIES] {
                let question = Question { nonstop: calendars == Calendars::Nonstop, ..question };
                let calls = itertools::iproduct!(1..=SEEDS, [None, Some("price")]);
                let trials = calls.map(|(seed, sort_by)| trial(&shape, calendars, &question, seed, sort_by));
                let runs: Vec<Measured> = stream::iter(trials).buffer_unordered(AT_ONCE).collect().await;
                eprint!("| {} | {calendars:?} | {} ", shape.name(), question.cells().len());
                misses += usize::from(!judge(calendars, &runs));
            }
        }
    }
    eprintln!();
    misses
}

async fn trial(shape: &Shape, calendars: Calendars, question: &Question, seed: u64, sort_by: Option<&str>) -> Measured {
    let rig = Rig::start(seed).await;
    shape.apply(&rig.market, question, seed);
    rig.market.set_stale_share(if calendars == Calendars::Stale { STALE_SHARE } else { 0.0 });
    rig.ask_farescout(question, sort_by).await
}

/// Finishes a row of the table, and says whether its target is met.
fn judge(calendars: Calendars, runs: &[Measured]) -> bool {
    let excesses = || runs.iter().map(Measured::excess_percent);
    let exact = runs.iter().filter(|run| run.found == run.true_lowest).count();
    let (target, met) = match calendars {
        Calendars::Stale => {
            (format!("mean within {MOST_STALE_EXCESS_PERCENT}%"), mean(excesses()) <= MOST_STALE_EXCESS_PERCENT)
        }
        Calendars::Exact | Calendars::Nonstop => ("every time".into(), exact == runs.len()),
    };
    eprintln!(
        "| {exact} of {} | {:.2}% | {:.1}% | {:.1} | {} | {target}: {} |",
        runs.len(),
        mean(excesses()),
        excesses().fold(0.0, f64::max),
        mean(runs.iter().map(|run| run.requests as f64)),
        runs.iter().map(|run| run.requests).max().unwrap_or_default(),
        verdict(met),
    );
    met
}
