//! `find_destinations`: where to go, or where to meet.

use super::{
    arguments::{Common, Departure, Extras, Filters, InCurrency, Return, Travellers, TripEnd},
    extras,
    question::{meet_deadlines, notes_on, stale_progress, with_nearby},
    terms::terms,
    timing::{FlyingTimes, Timing},
};
use crate::{
    model::Terms,
    places::{self, Candidate, Climate, Place},
    replies::{Reply, Shape},
    search::{
        Notice, Refusal,
        flights::{
            FareLimits, MOST_A_SIDE, Question, RECORD_KM_AN_HOUR,
            destinations::{self, DestinationWishes, Done, USUAL_BUDGET, routes_between},
            nonstop_hours,
        },
    },
    tools::{
        arguments::{
            Bound, Choice, Int, Kind, OneOf, Places, Problem, Required, Schema, Unlisted, arguments, groups, items,
            places_in, read, scalar, to_repeat,
        },
        context::Context,
        definition::{Definition, Effect},
    },
};
use itertools::Itertools;
use serde_json::{Value, json};
use std::sync::LazyLock;

pub static DESTINATIONS: Definition = Definition {
    name: "find_destinations",
    title: "Find where to go",
    description: "The cheapest places to fly to from an origin: anywhere, in a region, or among named places. With \
        meet_from, the cheapest place for people from several origins to meet. It prices some 30 destinations over \
        flexible dates, or 80 on fixed ones, in about 40 upstream requests. Rows are the cheapest live fares, however \
        slow, unless max_stops or max_duration_hours limits them. With no nights or return it is one-way. It also \
        takes the filters of search_roundtrip_flights. search_trips adds hotels for the places found.",
    input_schema: LazyLock::new(|| Schema::only::<Asked>(&LISTED)),
    shape: Shape::Destinations,
    effect: Effect::Searches,
    offered: |product, _| product.has_flights(),
};

const LISTED: [&str; 21] = [
    "from_airport",
    "destinations",
    "exclude_destinations",
    "meet_from",
    "min_temperature_c",
    "limit",
    "departure_date",
    "departure_date_from",
    "departure_date_to",
    "departure_weekdays",
    "nights",
    "return_date",
    "return_weekdays",
    "max_stops",
    "max_price",
    "max_duration_hours",
    "adults",
    "children",
    "currency",
    "max_searches",
    "progress",
];
const USUAL_ROWS: usize = 6;
/// More round trips than this would take a reply past 14 KB.
const USUAL_FARES: usize = 9;
const MOST_PARTIES: usize = 6;
/// Thirty areas, each with its main places.
const MOST_PLACES_OF_AREAS: usize = 240;

groups! {
    struct Asked {
        wishes: Wishes,
        departure: Departure,
        end: TripEnd,
        back: Return,
        filters: Filters,
        travellers: Travellers,
        money: InCurrency,
        common: Common,
        extras: Extras,
    }
}

arguments! {
    struct Wishes {
        /// IATA code or name. Several are one traveller's alternatives.
        from_airport: Required<Places>,
        /// Regions, countries or places to choose among, as in "Europe" or "Spain; Crete". Default anywhere.
        destinations: Areas,
        /// Countries or places to leave out.
        exclude_destinations: Areas,
        /// The other travellers' origins, one each. All fly on the same dates with the same party, and max_price is for the sum.
        meet_from: Parties,
        /// Lowest monthly mean of day and night. Warm starts near 17, and beach weather near 20.
        min_temperature_c: Bound<40>,
        /// Destinations confirmed live, up to 20. Default 6, and fewer with meet_from.
        limit: Int<1, 20>,
        /// Adds up to four airports within this distance of the origin.
        nearby_km: Bound<1000>,
        /// Destinations are in price order.
        sort_by: Unlisted<OneOf<ByPrice>>,
    }
}

#[derive(Clone, Copy)]
pub struct ByPrice;

impl Choice for ByPrice {
    const NAMES: &[(&str, Self)] = &[("price", Self)];
    const ALIASES: &[(&str, Self)] = &[("cheapest", Self)];
}

/// Places and areas. Each area keeps all of its main places, which only stand for it.
pub struct Areas;

impl Kind for Areas {
    type Value = Vec<Place>;

    fn schema() -> Value {
        Places::schema()
    }

    fn read(value: &Value) -> Result<Option<Vec<Place>>, String> {
        let everywhere = ["anywhere", "everywhere", "any", "all", "world", "the world", "worldwide"];
        if scalar(value).is_ok_and(|text| everywhere.contains(&text.to_lowercase().as_str())) {
            return Ok(None);
        }
        let mut found = Vec::new();
        for item in items(value) {
            found.extend(places_in(value, item)?);
            if found.len() > MOST_PLACES_OF_AREAS {
                return Err("has too many places. Name a wider region instead".into());
            }
        }
        Ok(Some(found).filter(|found| !found.is_empty()))
    }
}

/// Each traveller's origins: one place, or the airports that a town stands for.
pub struct Parties;

impl Kind for Parties {
    type Value = Vec<Vec<Place>>;

    fn schema() -> Value {
        json!({ "type": "array", "items": { "type": "string" } })
    }

    fn read(value: &Value) -> Result<Option<Vec<Vec<Place>>>, String> {
        let mut parties = Vec::new();
        for item in items(value) {
            let places = places_in(value, item)?;
            parties.extend(places.chunk_by(Place::is_same_area_as).map(<[Place]>::to_vec));
            if parties.len() >= MOST_PARTIES {
                return Err(format!("has more than {} origins", MOST_PARTIES - 1));
            }
        }
        Ok(Some(parties).filter(|parties| !parties.is_empty()))
    }
}

pub async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let mut notes = Vec::new();
    let (question, wishes) = question(read(arguments)?, arguments, context, &mut notes)?;
    let wallet = context.wallet(question.max_searches);
    let answer = destinations::search(question, wishes, &wallet, &context.app.calendars).await?;
    Ok(context.reply(&answer.after(notes)))
}

fn question(
    asked: Asked,
    arguments: &Value,
    context: &Context,
    notes: &mut Vec<Notice>,
) -> Result<(Question, DestinationWishes), Problem> {
    let Asked { wishes, departure, end, back, filters, travellers, money, common, extras } = asked;
    // Rows are in price order whether or not that was asked for.
    let (None | Some(ByPrice)) = wishes.sort_by;
    let end = end.if_any(&back)?;
    let timing = Timing::read(&departure, end, FlyingTimes::default(), context.today(), notes)?;
    let terms = terms(&filters, end.map(|_| &back), &travellers, &money, notes)?;
    let limits = filters.limits_with_deadlines(&departure, end);

    let mut parties = vec![with_nearby(wishes.from_airport.clone(), wishes.nearby_km, notes)];
    parties.extend(wishes.meet_from.iter().flatten().cloned());
    let origins = parties.concat();
    notes.extend(notes_on(&origins));
    let traveller_of = parties.iter().enumerate().flat_map(|(party, places)| vec![party; places.len()]).collect_vec();
    if common.max_searches.is_some_and(|cap| cap < parties.len()) {
        let complaint = format!("cannot price a flight from each origin. Give at least {}", parties.len());
        return Err(Problem::new("max_searches", complaint));
    }

    let done = common.progress.as_deref().map_or(Some(Done::default()), Done::parse).ok_or_else(stale_progress)?;
    let mut candidates = candidates(&wishes, &parties, &terms, &limits, &done)?;
    let months = timing.days.iter().map(|day| day.month()).dedup().collect_vec();
    if let Some(least) = wishes.min_temperature_c {
        notes.extend(keep_warm_ones(&mut candidates, &months, least)?);
    }
    let are_chosen_by_us = candidates.iter().any(|candidate| !candidate.is_named);
    let in_reach = MOST_A_SIDE * common.max_searches.unwrap_or(USUAL_BUDGET);
    let further_candidates = candidates.len().saturating_sub(in_reach);
    let places = candidates.into_iter().take(in_reach).map(|candidate| candidate.place).collect_vec();
    notes.extend(notes_on(&places));

    let routes = routes_between(&origins, &traveller_of, &places, end.is_some());
    let grid = timing.grid(&routes, "nights")?;
    let mut question = Question {
        limits,
        max_searches: common.max_searches,
        ..Question::by_price(origins, places, routes, grid, terms, context.app.settings.rows_per_search)
    };
    question.rows.limit = wishes.limit;
    question.tuning.returns_per_outbound = back.returns_per_outbound;
    if let Some(least) = wishes.min_temperature_c
        && months.len() > 1
    {
        keep_warm_months(&mut question, least);
    }
    meet_deadlines(&mut question)?;
    extras::check(&extras, &question)?;
    let wishes = DestinationWishes {
        traveller_of,
        travellers: parties.len(),
        rows: wishes.limit.unwrap_or((USUAL_FARES / parties.len()).min(USUAL_ROWS)),
        further_candidates,
        are_chosen_by_us,
        min_temperature_c: wishes.min_temperature_c,
        among: names_of(wishes.destinations.as_deref()),
        excluded: names_of(wishes.exclude_destinations.as_deref()),
        done,
        arguments: to_repeat(arguments),
    };
    Ok((question, wishes))
}

/// As the caller named them: an area once, and not each of its places.
fn names_of(places: Option<&[Place]>) -> Vec<String> {
    places.into_iter().flatten().filter_map(|place| place.stands_for().or(place.name())).unique().collect()
}

fn candidates(
    wishes: &Wishes,
    parties: &[Vec<Place>],
    terms: &Terms,
    limits: &FareLimits,
    done: &Done,
) -> Result<Vec<Candidate>, Problem> {
    let has_nonstop_leg = terms.legs().any(|leg| leg.max_stops == Some(0));
    let mut found = places::candidates(parties, wishes.destinations.as_deref().unwrap_or_default(), has_nonstop_leg);
    let is_home = |party: &Vec<Place>, place: &Place| party.iter().any(|home| home.shares_city_with(place));
    found.retain(|candidate| !parties.iter().all(|party| is_home(party, &candidate.place)));
    if found.is_empty() {
        let lack =
            if has_nonstop_leg { "no nonstop route that we know of" } else { "no other airport that we know of" };
        return Err(Problem::new(
            "destinations",
            format!("there is {lack} to price. Name the cities, or a wider region"),
        ));
    }

    let excluded = wishes.exclude_destinations.as_deref().unwrap_or_default();
    found.retain(|candidate| {
        !excluded.iter().any(|area| candidate.place.airports.iter().any(|code| area.takes_in(*code)))
    });
    some_left(&found, "exclude_destinations", "leaves no destination. Exclude fewer")?;
    if let Some(hours) = limits.max_duration_hours {
        let is_in_reach =
            |home: &Place, place: &Place| home.km_to(place).is_none_or(|km| km <= hours * RECORD_KM_AN_HOUR);
        let is_likely = |home: &Place, place: &Place| home.km_to(place).is_none_or(|km| nonstop_hours(km) <= hours);
        found.retain(|Candidate { place, is_named }| {
            let suits = |home: &Place| if *is_named { is_in_reach(home, place) } else { is_likely(home, place) };
            parties.iter().all(|party| party.iter().any(suits))
        });
        some_left(
            &found,
            "max_duration_hours",
            &format!("no destination is within {hours} hours. Raise or remove it"),
        )?;
    }
    found.retain(|candidate| !done.has(candidate.place.code));
    some_left(&found, "progress", "has every candidate, so earlier replies are the whole answer")?;
    Ok(found)
}

fn some_left(candidates: &[Candidate], argument: &str, complaint: &str) -> Result<(), Problem> {
    if candidates.is_empty() { Err(Problem::new(argument, complaint)) } else { Ok(()) }
}

/// A place that was named is left out only if its own temperature is known.
fn keep_warm_ones(candidates: &mut Vec<Candidate>, months: &[i8], least: f64) -> Result<Option<Notice>, Problem> {
    let (mut too_cold, mut unknown) = (0, 0);
    candidates.retain(|candidate| {
        match Climate::near(&candidate.place).filter(|climate| climate.is_its_own() || !candidate.is_named) {
            Some(climate) if months.iter().any(|month| climate.in_month(*month) >= least) => return true,
            Some(_) => too_cold += 1,
            None if candidate.is_named => return true,
            None => unknown += 1,
        }
        false
    });
    let complaint =
        format!("no destination averages {least} °C, day and night, in those months. Lower it, or widen destinations");
    some_left(candidates, "min_temperature_c", &complaint)?;
    Ok((too_cold + unknown > 0).then_some(Notice::ChosenByTemperature { too_cold, unknown }))
}

fn keep_warm_months(question: &mut Question, least: f64) {
    let climates = question.destinations.iter().map(Climate::near).collect_vec();
    let is_warm =
        |destination: usize, month: i8| climates[destination].is_none_or(|climate| climate.in_month(month) >= least);
    let months = question.grid.dates().into_iter().map(|date| date.month()).dedup().collect_vec();
    // A named place that only a distant city calls cold keeps all of its dates.
    let is_ever_warm = (0..climates.len()).map(|place| months.iter().any(|month| is_warm(place, *month))).collect_vec();
    let routes = &question.routes;
    question.grid.keep(|cell, _| {
        let destination = routes[cell.series.route].destination;
        is_warm(destination, cell.date.month()) || !is_ever_warm[destination]
    });
}
