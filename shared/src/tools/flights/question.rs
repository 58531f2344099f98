//! Turns flight arguments into a question, refusing whatever the upstream would refuse and bill.

use super::{
    arguments::{Filters, OneWay, Return, RoundTrip, Where},
    extras, party,
};
use crate::{
    model::{Hours, LegFilter, Terms},
    places::{self, Place},
    schedule::{Grid, Length},
    search::{
        Notice, Rows,
        flights::{Earlier, FareLimits, Question, Route},
    },
    tools::{
        arguments::{
            MOST_PLACES, Problem,
            dates::{self, When},
        },
        context::Context,
    },
    upstream::flights::Tuning,
};
use itertools::Itertools;
use jiff::civil::Date;

const HORIZON_DAYS: i64 = 330;
/// A hundred times what the largest budget can price, and still quick to walk through.
const MOST_CELLS: usize = 1_000_000;
/// More than an airliner averages, even in the jet stream.
const RECORD_KM_AN_HOUR: f64 = 1300.0;

impl OneWay {
    /// `notes` gets what was assumed or left out.
    pub fn question(self, context: &Context, notes: &mut Vec<Notice>) -> Result<Question, Problem> {
        question(self, None, context, notes)
    }
}

impl RoundTrip {
    /// `notes` gets what was assumed or left out.
    pub fn question(self, context: &Context, notes: &mut Vec<Notice>) -> Result<Question, Problem> {
        let Self { place, back, filters, travellers, options, extras } = self;
        question(OneWay { place, filters, travellers, options, extras }, Some(back), context, notes)
    }
}

fn question(
    out: OneWay,
    back: Option<Return>,
    context: &Context,
    notes: &mut Vec<Notice>,
) -> Result<Question, Problem> {
    let OneWay { place, filters, travellers, options, extras } = out;
    let days = departure_days(&place, context.today(), notes)?;
    let lengths = match &back {
        Some(back) => dates::lengths("return_date", back.return_date, back.nights.clone(), &days, notes)?,
        None => vec![Length::OneWay],
    };
    notes.extend(places_taken(&place.from_airport));
    notes.extend(places_taken(&place.to_airport));
    let origins = with_nearby(place.from_airport, place.nearby_km, notes);
    let destinations = place.to_airport;
    for unknown in origins.iter().chain(&destinations).filter(|place| place.name().is_none()) {
        notes.push(Notice::UnknownAirport { code: unknown.code });
    }
    let routes = routes(&origins, &destinations, back.is_some(), notes)?;
    let return_weekdays = back.as_ref().and_then(|back| back.return_weekdays.clone()).unwrap_or_default();
    let grid = Grid::new(routes.iter().map(|route| route.name.clone()).collect(), &days, lengths, &return_weekdays);
    check_size(&grid)?;
    let grid = dates::skip(grid, options.skip_combinations.as_deref())?;

    let (outbound, inbound) = legs(&filters, back.as_ref())?;
    let mut question = Question {
        terms: Terms {
            party: party::read(&travellers, notes)?,
            cabin: travellers.seat_type.unwrap_or_default(),
            currency: options.currency.unwrap_or_default(),
            outbound,
            inbound,
        },
        limits: FareLimits {
            max_price: filters.max_price,
            max_duration_hours: filters.max_duration_hours,
            max_layover_hours: filters.max_layover_hours,
            exclude_layover_airports: filters.exclude_layover_airports.unwrap_or_default(),
        },
        sort: options.sort_by.unwrap_or_default(),
        exhaustive: options.exhaustive.unwrap_or_default(),
        max_searches: options.max_searches,
        rows: Rows { limit: options.limit, verbose: options.verbose.unwrap_or_default() },
        tuning: Tuning {
            returns_per_outbound: back.and_then(|back| back.returns_per_outbound),
            use_fallback: options.use_fallback,
        },
        rows_per_search: context.app.settings.rows_per_search,
        shortlist: None,
        earlier: Earlier::default(),
        origins,
        destinations,
        routes,
        grid,
        return_weekdays,
    };
    if let Some(code) = options.progress {
        let complaint = "is for other places, dates or lengths. Remove it, or send continue_with unchanged";
        question.earlier = Earlier::read(&code, &question).ok_or_else(|| Problem::new("progress", complaint))?;
    }
    question.earlier.marks.price = options.price_to_beat;
    check_duration(&question)?;
    extras::check(&extras, &question)?;
    Ok(question)
}

fn departure_days(place: &Where, today: Date, notes: &mut Vec<Notice>) -> Result<Vec<Date>, Problem> {
    let when = When {
        prefix: "departure",
        date: place.departure_date,
        from: place.departure_date_from,
        to: place.departure_date_to,
        list: place.departure_dates.clone(),
        weekdays: place.departure_weekdays.clone(),
    };
    when.days(today, HORIZON_DAYS, notes)
}

/// Says what each town and area among the places was taken to mean.
fn places_taken(places: &[Place]) -> Vec<Notice> {
    let mut notices = Vec::new();
    for name in places.iter().filter_map(Place::stands_for).unique() {
        let taken = places.iter().filter(|place| place.stands_for().as_ref() == Some(&name)).collect_vec();
        let codes = taken.iter().map(|place| place.code).collect();
        let km = taken.iter().filter_map(|place| place.distance_km).collect();
        notices.push(Notice::PlaceTaken { name, codes, km });
    }
    notices
}

fn with_nearby(mut origins: Vec<Place>, km: Option<f64>, notes: &mut Vec<Notice>) -> Vec<Place> {
    let Some(km) = km else { return origins };
    let nearby = places::nearby(&origins, km);
    if nearby.is_empty() {
        notes.push(Notice::NoAirportNearby { km });
    }
    origins.extend(nearby);
    origins.truncate(MOST_PLACES);
    origins
}

/// Searches would have to try every date to show that nothing is so quick.
fn check_duration(question: &Question) -> Result<(), Problem> {
    let Some(hours) = question.limits.max_duration_hours else { return Ok(()) };
    let distances = question.routes.iter().map(|route| question.km(route).unwrap_or(0.0));
    let km = distances.min_by(f64::total_cmp).unwrap_or(0.0);
    if hours * RECORD_KM_AN_HOUR >= km {
        return Ok(());
    }
    let complaint =
        format!("no airliner flies {km:.0} km in {hours} hours. The limit is for each leg; raise or remove it");
    Err(Problem::new("max_duration_hours", complaint))
}

fn check_size(grid: &Grid) -> Result<(), Problem> {
    match grid.size() {
        0 => Err(Problem::new(
            "return_weekdays",
            "no trip of these lengths ends on one of them. Change nights or the weekdays",
        )),
        cells @ MOST_CELLS.. => Err(Problem::new(
            "to_airport",
            format!(
                "these places, dates and lengths make {cells} combinations, and must make under {MOST_CELLS}. Ask for fewer"
            ),
        )),
        _ => Ok(()),
    }
}

fn routes(
    origins: &[Place],
    destinations: &[Place],
    round_trip: bool,
    notes: &mut Vec<Notice>,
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
        notes.push(Notice::SameCityRoutesLeftOut);
    }
    Ok(routes)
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
