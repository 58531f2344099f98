//! Where a watch's prices fall on a chart of 320 by 120 units. It is pure.

use super::{Found, Watch, price_to_alert_at};
use itertools::Itertools;

const LEFT: f64 = 8.0;
const RIGHT: f64 = 312.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 96.0;

pub struct Chart {
    pub points: Vec<Point>,
    /// The line at which a fare alerts.
    pub alert: Option<Level>,
    pub lowest: f64,
    pub highest: f64,
    pub first_day: String,
    pub last_day: String,
}

pub struct Point {
    pub x: f64,
    pub y: f64,
    pub is_live: bool,
    /// "5 Mar: 120, an estimate".
    pub label: String,
}

pub struct Level {
    pub y: f64,
    pub price: f64,
}

impl Chart {
    /// `None` until a check has found a price. A failed check has no point.
    pub fn of(watch: &Watch) -> Option<Self> {
        let priced = watch.checks.iter().filter_map(|check| Some((check, check.found.fare()?.price))).collect_vec();
        let ((first, _), (last, _)) = (priced.first()?, priced.last()?);
        let (lowest, highest) = priced.iter().map(|(_, price)| *price).minmax().into_option()?;
        let alert_price = price_to_alert_at(watch);
        let (floor, ceiling) = [lowest, highest].into_iter().chain(alert_price).minmax().into_option()?;
        let y = |price: f64| between(BOTTOM, TOP, price - floor, ceiling - floor);
        let seconds = last.at.duration_since(first.at).as_secs_f64();

        let mut points = Vec::new();
        for (check, price) in &priced {
            let is_live = matches!(check.found, Found::Live(_));
            let label =
                format!("{}: {price}, {}", check.at.strftime("%-d %b"), if is_live { "live" } else { "an estimate" });
            let x = between(LEFT, RIGHT, check.at.duration_since(first.at).as_secs_f64(), seconds);
            points.push(Point { x, y: y(*price), is_live, label });
        }
        Some(Self {
            points,
            alert: alert_price.map(|price| Level { y: y(price), price }),
            lowest,
            highest,
            first_day: first.at.strftime("%-d %b").to_string(),
            last_day: last.at.strftime("%-d %b").to_string(),
        })
    }
}

/// To a tenth of a unit. With no range to spread over, it is half way.
fn between(start: f64, end: f64, part: f64, whole: f64) -> f64 {
    let share = if whole > 0.0 { part / whole } else { 0.5 };
    ((start + (end - start) * share) * 10.0).round() / 10.0
}
