//! What a question asks of every flight: the party, and the filters that the upstream or we apply.

use super::{
    arguments::{Departure, Filters, InCurrency, Return, Travellers, TripEnd},
    party,
};
use crate::{
    model::{Hours, LegFilter, Terms},
    search::{Notice, flights::FareLimits},
    tools::arguments::Problem,
};
use itertools::Itertools;

/// `back` is `None` for a one-way.
pub fn terms(
    filters: &Filters,
    back: Option<&Return>,
    travellers: &Travellers,
    money: &InCurrency,
    notes: &mut Vec<Notice>,
) -> Result<Terms, Problem> {
    let (outbound, inbound) = legs(filters, back)?;
    Ok(Terms {
        party: party::read(travellers, notes)?,
        cabin: travellers.seat_type.unwrap_or_default(),
        currency: money.currency.unwrap_or_default(),
        outbound,
        inbound,
    })
}

impl Filters {
    pub fn limits(&self) -> FareLimits {
        FareLimits {
            max_price: self.max_price,
            max_duration_hours: self.max_duration_hours,
            max_layover_hours: self.max_layover_hours,
            exclude_layover_airports: self.exclude_layover_airports.clone().unwrap_or_default(),
            arrive_by: None,
            back_by: None,
        }
    }

    pub fn limits_with_deadlines(&self, departure: &Departure, end: Option<&TripEnd>) -> FareLimits {
        FareLimits { arrive_by: departure.arrive_by, back_by: end.and_then(|end| end.back_by), ..self.limits() }
    }
}

/// A filter for both legs yields to one for a single leg.
fn legs(filters: &Filters, back: Option<&Return>) -> Result<(LegFilter, Option<LegFilter>), Problem> {
    let stops_each_way = stops_each_way(filters)?;
    let leg = |max_stops: Option<usize>, airlines: Option<&Vec<String>>, departs, arrives| {
        let airlines =
            airlines.or(filters.airline_codes.as_ref()).into_iter().flatten().unique().cloned().collect_vec();
        let excluded_airlines = filters.exclude_airline_codes.iter().flatten().unique().cloned().collect_vec();
        if let Some(both) = airlines.iter().find(|code| excluded_airlines.contains(code)) {
            return Err(Problem::new(
                "exclude_airline_codes",
                format!("{both} is also asked for. Remove it from one list"),
            ));
        }
        Ok(LegFilter { max_stops: max_stops.or(stops_each_way), airlines, excluded_airlines, departs, arrives })
    };
    let outbound = leg(
        back.and_then(|back| back.max_departure_stops),
        back.and_then(|back| back.departure_airline_codes.as_ref()),
        hours("departure_time", filters.departure_time_min, filters.departure_time_max)?,
        hours("arrival_time", filters.arrival_time_min, filters.arrival_time_max)?,
    )?;
    let inbound = back.map(|back| {
        leg(
            back.max_return_stops,
            back.return_airline_codes.as_ref(),
            hours("return_departure_time", back.return_departure_time_min, back.return_departure_time_max)?,
            hours("return_arrival_time", back.return_arrival_time_min, back.return_arrival_time_max)?,
        )
    });
    Ok((outbound, inbound.transpose()?))
}

fn stops_each_way(filters: &Filters) -> Result<Option<usize>, Problem> {
    if filters.nonstop != Some(true) {
        return Ok(filters.max_stops);
    }
    match filters.max_stops {
        None | Some(0) => Ok(Some(0)),
        Some(stops) => Err(Problem::new("max_stops", format!("{stops} disagrees with nonstop. Give one"))),
    }
}

pub fn hours(name: &str, min: Option<usize>, max: Option<usize>) -> Result<Hours, Problem> {
    match min.zip(max) {
        Some((min, max)) if min > max => {
            let complaint = format!(
                "{min} is after {name}_max ({max}). A window cannot cross midnight. For the evening, keep only {name}_min"
            );
            Err(Problem::new(&format!("{name}_min"), complaint))
        }
        _ => Ok(Hours { min, max }),
    }
}
