//! Turns flight arguments into a question, refusing whatever the upstream would refuse and bill.

use super::{
    arguments::{AnyTrip, Common, OneWay, Options, Return, RoundTrip, TripEnd},
    extras,
    terms::terms,
    timing::{FlyingTimes, Timing},
};
use crate::{
    places::{self, Place},
    search::{
        Notice, Rows,
        flights::{Earlier, FlyingTime, Question, RECORD_KM_AN_HOUR, Route},
    },
    tools::{
        arguments::{MOST_PLACES, Problem, dates},
        context::Context,
    },
    upstream::flights::Tuning,
};
use itertools::Itertools;
use jiff::civil::{Date, DateTime};

/// All that reading a question needs to know beside its arguments.
#[derive(Clone, Copy)]
pub struct Today {
    pub date: Date,
    pub rows_per_search: usize,
}

impl From<&Context<'_>> for Today {
    fn from(context: &Context) -> Self {
        Self { date: context.today(), rows_per_search: context.app.settings.rows_per_search }
    }
}

impl AnyTrip {
    /// A round trip if the arguments say when it ends. `notes` gets what was assumed or left out.
    pub fn question(self, today: Today, notes: &mut Vec<Notice>) -> Result<Question, Problem> {
        let Self { place, departure, end, back, filters, travellers, money, extras } = self;
        let (common, options) = (Common::default(), Options::default());
        let end = end.if_any(&back)?;
        let out = OneWay { place, departure, filters, travellers, money, common, options, extras };
        question(out, end, end.map(|_| &back), today, notes)
    }
}

impl OneWay {
    /// `notes` gets what was assumed or left out.
    pub fn question(self, today: Today, notes: &mut Vec<Notice>) -> Result<Question, Problem> {
        question(self, None, None, today, notes)
    }
}

impl RoundTrip {
    /// `notes` gets what was assumed or left out.
    pub fn question(self, today: Today, notes: &mut Vec<Notice>) -> Result<Question, Problem> {
        let Self { place, departure, end, back, filters, travellers, money, common, options, extras } = self;
        let out = OneWay { place, departure, filters, travellers, money, common, options, extras };
        question(out, Some(&end), Some(&back), today, notes)
    }
}

fn question(
    out: OneWay,
    end: Option<&TripEnd>,
    back: Option<&Return>,
    today: Today,
    notes: &mut Vec<Notice>,
) -> Result<Question, Problem> {
    let OneWay { place, departure, filters, travellers, money, common, options, extras } = out;
    let flying = match departure.arrive_by.or(end.and_then(|end| end.back_by)) {
        Some(deadline) => longest_flight(&place.from_airport, &place.to_airport, deadline.date()),
        None => FlyingTimes::default(),
    };
    let timing = Timing::read(&departure, end, flying, today.date, notes)?;
    notes.extend(notes_on(&place.from_airport));
    notes.extend(notes_on(&place.to_airport));
    let origins = with_nearby(place.from_airport, place.nearby_km, notes);
    let destinations = place.to_airport;
    let routes = routes(&origins, &destinations, end.is_some(), notes)?;
    let grid = dates::skip(timing.grid(&routes, "to_airport")?, options.skip_combinations.as_deref())?;
    let terms = terms(&filters, back, &travellers, &money, notes)?;

    let mut question = Question {
        return_weekdays: timing.return_weekdays,
        limits: filters.limits_with_deadlines(&departure, end),
        sort: options.sort_by.unwrap_or_default(),
        exhaustive: options.exhaustive.unwrap_or_default(),
        max_searches: common.max_searches,
        rows: Rows { limit: options.limit, verbose: options.verbose.unwrap_or_default() },
        tuning: Tuning {
            returns_per_outbound: back.and_then(|back| back.returns_per_outbound),
            use_fallback: options.use_fallback,
        },
        ..Question::by_price(origins, destinations, routes, grid, terms, today.rows_per_search)
    };
    meet_deadlines(&mut question)?;
    if let Some(code) = common.progress {
        question.earlier = Earlier::read(&code, &question).ok_or_else(stale_progress)?;
    }
    question.earlier.marks.price = options.price_to_beat;
    check_duration(&question)?;
    extras::check(&extras, &question)?;
    Ok(question)
}

pub fn stale_progress() -> Problem {
    Problem::new("progress", "is for other places, dates or lengths. Remove it, or send continue_with unchanged")
}

fn longest_flight(origins: &[Place], destinations: &[Place], date: Date) -> FlyingTimes {
    let both_ways = |(from, to)| FlyingTimes {
        out: FlyingTime::between(from, to, date),
        back: FlyingTime::between(to, from, date),
    };
    let routes = origins.iter().cartesian_product(destinations).map(both_ways);
    routes.max_by_key(|times| times.out.nonstop + times.back.nonstop).unwrap_or_default()
}

/// Leaves out the dates on which no flight can land in time.
pub fn meet_deadlines(question: &mut Question) -> Result<(), Problem> {
    let limits = question.limits.clone();
    let too_late = |name: &str, deadline: DateTime| {
        let deadline = deadline.strftime("%F %R");
        Problem::new(
            name,
            format!("no flight on these dates can land by {deadline}. Leave earlier, or allow more time"),
        )
    };
    if let Some(deadline) = limits.arrive_by
        && !question.leave_in_time_to_arrive_by(deadline)
    {
        return Err(too_late("arrive_by", deadline));
    }
    if let Some(deadline) = limits.back_by
        && !question.leave_in_time_to_be_back_by(deadline)
    {
        return Err(too_late("back_by", deadline));
    }
    Ok(())
}

/// Says what each town and area among the places was taken to mean, and which codes we do not know.
pub fn notes_on(places: &[Place]) -> Vec<Notice> {
    let mut notices = Vec::new();
    for name in places.iter().filter_map(Place::stands_for).unique() {
        let taken = places.iter().filter(|place| place.stands_for().as_ref() == Some(&name)).collect_vec();
        let codes = taken.iter().map(|place| place.code).collect();
        let km = taken.iter().filter_map(|place| place.distance_km).collect();
        notices.push(Notice::PlaceTaken { name, codes, km });
    }
    for unknown in places.iter().filter(|place| place.name().is_none()) {
        notices.push(Notice::UnknownAirport { code: unknown.code });
    }
    notices
}

pub fn with_nearby(mut origins: Vec<Place>, km: Option<f64>, notes: &mut Vec<Notice>) -> Vec<Place> {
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
