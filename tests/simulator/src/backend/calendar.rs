//! The calendar: one estimate for each of up to 61 departure dates.

use super::fields::{Fields, parse_date, require, require_on_sale};
use super::{Call, Invalid, Luck, noon, unavailable};
use crate::answer::Answer;
use crate::market::{airports::Code, days_after, days_between, fares::Route};
use jiff::civil::Date;
use serde_json::{Value, json};

pub(super) fn answer(call: &Call) -> Result<Answer, Invalid> {
    let mut fields = Fields::of(call.body)?;
    let place = |fields: &mut Fields, name: &str| {
        fields.get(name, "one three-letter airport or city code", |value| Code::parse(value.as_str()?))
    };
    let (from, to) = (fields.required("from_airport", place)?, fields.required("to_airport", place)?);
    let (first, last) = window(&mut fields, call.today)?;
    let nights = fields.within("nights", 1..=30)?.map(|nights| nights as u16);
    let adults = fields.within("adults", 1..=9)?.unwrap_or(1);
    let currency = fields.currency()?;
    fields.refuse_unknown()?;
    if call.luck == Luck::Degraded {
        return Ok(unavailable(Some(true)));
    }

    let routes = if call.luck == Luck::Empty { Vec::new() } else { Route::between(&[from], &[to], nights) };
    let price = |date| call.market.fares.estimate(&routes, date).map(|fare| currency.convert(fare * f64::from(adults)));
    let dates = (0..=days_between(first, last)).map(|day| days_after(first, day));
    let days: Vec<(Date, Option<u64>)> = dates.map(|date| (date, price(date))).collect();
    let priced: Vec<_> = days.iter().filter(|(_, price)| price.is_some()).collect();
    let row = |&(date, price): &(Date, Option<u64>)| {
        let price = price.map(|price| price as f64);
        match nights {
            Some(nights) => json!({"departure_date": date, "return_date": days_after(date, nights), "price": price}),
            None => json!({"departure_date": date, "price": price}),
        }
    };
    let body = json!({
        "from_airport": from.as_str(),
        "to_airport": to.as_str(),
        "trip_type": if nights.is_some() { "roundtrip" } else { "oneway" },
        "nights": nights,
        "adults": adults,
        "currency": currency.code,
        "fetched_at": noon(call.today, ""),
        "dates_searched": days.len(),
        "dates_with_price": priced.len(),
        "cheapest": priced.iter().copied().min_by_key(|(_, price)| price).map(row),
        "dates": days.iter().map(row).collect::<Value>(),
        "source_note": "These are simulated estimates for the whole party. Confirm a date with a full search.",
    });
    Ok(Answer::json(200, &body).header("x-search-status", if priced.is_empty() { "empty" } else { "ok" }))
}

/// The first and last departure dates.
fn window(fields: &mut Fields, today: Date) -> Result<(Date, Date), Invalid> {
    const FIRST: &str = "departure_date_from";
    const LAST: &str = "departure_date_to";
    let month = fields.get("month", "YYYY-MM", |value| parse_date(&format!("{}-01", value.as_str()?)))?;
    match (month, fields.date(FIRST)?, fields.date(LAST)?) {
        (Some(month), None, None) => {
            require_on_sale("month", month.last_of_month(), today)?;
            Ok((month.max(today), month.last_of_month()))
        }
        (Some(_), ..) => Err(Invalid::new("month", "send month or a date range, not both")),
        (None, Some(first), Some(last)) => {
            require_on_sale(FIRST, first, today)?;
            require(last >= first, LAST, "must not be before departure_date_from")?;
            require(days_between(first, last) < 61, LAST, "the range is at most 61 days")?;
            require_on_sale(LAST, last, today)?;
            Ok((first, last))
        }
        (None, first, _) => {
            Err(Invalid::new(if first.is_none() { FIRST } else { LAST }, "required when month is not sent"))
        }
    }
}
