//! Turns flight arguments into a question, refusing whatever the upstream would refuse and bill.

use super::{
    arguments::{Filters, OneWay, Options, Return, RoundTrip, Travellers, Where},
    party,
};
use crate::{
    flights::{FareLimits, Question, Route},
    places::{self, Place},
    schedule::{Grid, Length},
    tools::{
        arguments::{
            Given, MOST_PLACES, Problem,
            dates::{self, When},
        },
        context::Context,
    },
    upstream::flights::{Hours, LegFilter, Terms},
};
use itertools::Itertools;

const HORIZON_DAYS: i64 = 330;
const DEFAULT_ROWS: usize = 10;
/// A hundred times what the largest budget can price, and still quick to walk through.
const MOST_CELLS: usize = 1_000_000;

pub struct Asked {
    pub question: Question,
    pub given: Given,
    /// What was assumed or left out, for `message`.
    pub notes: Vec<String>,
    pub limit: usize,
    pub limit_is_default: bool,
    pub max_searches: Option<usize>,
    pub verbose: bool,
}

impl Asked {
    pub fn one_way(((place, filters), rest): OneWay, given: Given, context: &Context) -> Result<Self, Problem> {
        Self::new(place, None, filters, rest, given, context)
    }

    pub fn round_trip(
        (((place, back), filters), rest): RoundTrip,
        given: Given,
        context: &Context,
    ) -> Result<Self, Problem> {
        Self::new(place, Some(back), filters, rest, given, context)
    }

    fn new(
        place: Where,
        back: Option<Return>,
        filters: Filters,
        (travellers, options): (Travellers, Options),
        given: Given,
        context: &Context,
    ) -> Result<Self, Problem> {
        let mut notes = Vec::new();
        let when = When {
            prefix: "departure",
            date: place.departure_date,
            from: place.departure_date_from,
            to: place.departure_date_to,
            list: place.departure_dates,
            weekdays: place.departure_weekdays,
        };
        let days = when.days(context.today(), HORIZON_DAYS, &mut notes)?;
        let lengths = match &back {
            Some(back) => dates::lengths("return_date", back.return_date, back.nights.clone(), &days, &mut notes)?,
            None => vec![Length::OneWay],
        };
        let (mut origins, destinations) = (place.from_airport, place.to_airport);
        if let Some(km) = place.nearby_km {
            let nearby = places::nearby(&origins, km);
            notes.extend(nearby.is_empty().then(|| format!("No other airport lies within {km} km of the origin.")));
            origins.extend(nearby);
            origins.truncate(MOST_PLACES);
        }
        for unknown in origins.iter().chain(&destinations).filter(|place| place.name().is_none()) {
            notes.push(format!("{} is not in our airport table, and was searched as given.", unknown.code));
        }
        let routes = routes(&origins, &destinations, back.is_some(), &mut notes)?;
        let return_weekdays = back.as_ref().and_then(|back| back.return_weekdays.as_deref()).unwrap_or_default();
        let grid = Grid::new(routes.iter().map(|route| route.name.clone()).collect(), &days, lengths, return_weekdays);
        if grid.size() == 0 {
            return Err(Problem::new(
                "return_weekdays",
                "no trip of these lengths ends on one of them. Change nights or the weekdays",
            ));
        }
        if let cells @ MOST_CELLS.. = grid.size() {
            let complaint = format!(
                "these places, dates and lengths make {cells} combinations, and must make under {MOST_CELLS}. Ask for fewer"
            );
            return Err(Problem::new("to_airport", complaint));
        }

        let grid = dates::skip(grid, options.skip_combinations.as_deref())?;

        let (outbound, inbound) = legs(&filters, back.as_ref())?;
        let limit = options.limit.unwrap_or(DEFAULT_ROWS);
        let not_via = filters.exclude_layover_airports.unwrap_or_default();
        let question = Question {
            terms: Terms {
                party: party::read(&travellers, &mut notes)?,
                cabin: travellers.seat_type.unwrap_or_default(),
                currency: options.currency.unwrap_or_default(),
                outbound,
                inbound,
                returns_per_outbound: back.and_then(|back| back.returns_per_outbound),
                use_fallback: options.use_fallback,
            },
            limits: FareLimits {
                max_price: filters.max_price,
                max_duration_hours: filters.max_duration_hours,
                max_layover_hours: filters.max_layover_hours,
                exclude_layover_airports: not_via.into_iter().flat_map(|place| place.airports).collect(),
            },
            sort: options.sort_by.unwrap_or_default(),
            exhaustive: options.exhaustive.unwrap_or_default(),
            rows_per_search: context.app.settings.rows_per_search.max(options.limit.unwrap_or(0).div_ceil(grid.size())),
            shortlist: None,
            origins,
            destinations,
            routes,
            grid,
        };
        Ok(Self {
            question,
            given,
            notes,
            limit,
            limit_is_default: options.limit.is_none(),
            max_searches: options.max_searches,
            verbose: options.verbose.unwrap_or_default(),
        })
    }
}

fn routes(
    origins: &[Place],
    destinations: &[Place],
    round_trip: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Route>, Problem> {
    let routes = Route::all(origins, destinations, round_trip);
    if routes.is_empty() {
        let named =
            |place: &Place| format!("{} ({})", place.code, place.name().unwrap_or_else(|| "not in our table".into()));
        let (from, to) = (named(&origins[0]), named(&destinations[0]));
        return Err(Problem::new(
            "to_airport",
            format!("{to} is in the same city as the origin, {from}. Choose another city"),
        ));
    }
    if routes.len() < origins.len() * destinations.len() {
        notes.push("Routes within one city were left out.".into());
    }
    Ok(routes)
}

/// A filter for both legs yields to one for a single leg.
fn legs(filters: &Filters, back: Option<&Return>) -> Result<(LegFilter, Option<LegFilter>), Problem> {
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
        Ok(LegFilter { max_stops: max_stops.or(filters.max_stops), airlines, excluded_airlines, departs, arrives })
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

fn hours(name: &str, min: Option<usize>, max: Option<usize>) -> Result<Hours, Problem> {
    match min.zip(max) {
        Some((min, max)) if min > max => {
            let complaint =
                format!("{min} is after {name}_max ({max}). A window cannot cross midnight; swap them or drop one");
            Err(Problem::new(&format!("{name}_min"), complaint))
        }
        _ => Ok(Hours { min, max }),
    }
}
