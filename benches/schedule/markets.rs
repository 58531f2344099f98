//! Fares that tie for days on end, as real ones do.

use crate::questions::Question;
use fastrand::Rng;
use serde_json::Value;
use simulator::Simulator;
use std::{iter::repeat_n, path::Path};

type Prices = Vec<Option<u32>>;

pub enum Shape {
    /// The simulator's own prices.
    Seeded,
    /// Runs of up to 12 days on one of four prices.
    Tied,
    /// Series of real daily fares.
    Recorded(Vec<Prices>),
}

impl Shape {
    /// The month-long daily series in `price-series.json`, if `CAPTURES_DIR` is set.
    pub fn recorded() -> Option<Self> {
        let path = Path::new(&std::env::var_os("CAPTURES_DIR")?).join("price-series.json");
        let file: Value = serde_json::from_slice(&std::fs::read(path).expect("price-series.json in CAPTURES_DIR"))
            .expect("JSON in price-series.json");
        let daily =
            file["series"].as_array().expect("a list of series").iter().filter(|series| series["step_days"] == 1);
        let months = daily.filter_map(|series| series["points"].as_array().filter(|points| points.len() >= 30));
        let prices =
            |points: &Vec<Value>| points.iter().map(|point| point[1].as_f64().map(|price| price as u32)).collect();
        Some(Self::Recorded(months.map(prices).collect()))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Seeded => "Seeded",
            Self::Tied => "Long ties",
            Self::Recorded(_) => "Recorded",
        }
    }

    pub fn apply(&self, market: &Simulator, question: &Question, seed: u64) {
        let mut random = Rng::with_seed(seed);
        for (from, to, nights) in question.series() {
            let prices: Prices = match self {
                Self::Seeded => return,
                Self::Tied => {
                    let run = |_| repeat_n(random.choice([390, 455, 455, 470, 540]), random.usize(1..=12));
                    (0..question.days).flat_map(run).collect()
                }
                Self::Recorded(all) => {
                    let series = random.choice(all).expect("a recorded series");
                    series.iter().copied().cycle().skip(random.usize(..series.len())).take(question.days).collect()
                }
            };
            market.shape_route(from, to, nights, question.dates().zip(prices));
        }
    }
}
