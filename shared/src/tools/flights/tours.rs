//! `search_multi_city`: open jaws, stopovers, day trips and tours.

use super::{
    arguments::{Common, Departure, Extras, Filters, Hour, InCurrency, Travellers},
    extras,
    question::{notes_on, stale_progress},
    terms::{hours, terms},
    timing::{FlyingTimes, HORIZON_DAYS, Timing},
};
use crate::{
    replies::{Reply, Shape},
    schedule::add_days,
    search::{
        Notice, Refusal,
        flights::{
            FlyingTime, Question, Sort,
            tours::{self, DONE_DATE_FORMAT, Layout, LegTimes, Misfit, TourLeg, TourWishes, are_the_same},
        },
    },
    tools::{
        arguments::{
            Flag, Int, Kind, OneOf, Places, Price, Problem, Required, Schema, Unlisted, arguments,
            dates::{Deadline, Nights},
            groups, items, read, read_within, to_repeat,
        },
        context::Context,
        definition::{Definition, Effect},
    },
};
use itertools::Itertools;
use jiff::civil::Date;
use serde_json::{Value, json};
use std::sync::LazyLock;

pub static TOURS: Definition = Definition {
    name: "search_multi_city",
    title: "Search a trip of several legs",
    description: "The cheapest way to fly 2 to 6 legs as separate one-way tickets: open jaws, stopovers, day trips and \
        tours, over flexible dates and stays. The first leg has dates; each later one has dates or nights_before. A \
        leg leaves at least four hours after the last one lands. There and back is also compared with an ordinary \
        return. max_price is for the tour; the other filters of search_oneway_flights apply to every leg.",
    input_schema: LazyLock::new(|| Schema::only::<Asked>(&LISTED)),
    shape: Shape::Tours,
    effect: Effect::Searches,
    offered: |product, _| product.has_flights(),
};

const LISTED: [&str; 13] = [
    "legs",
    "any_order",
    "sort_by",
    "limit",
    "price_to_beat",
    "max_stops",
    "max_price",
    "adults",
    "children",
    "seat_type",
    "currency",
    "max_searches",
    "progress",
];
const LISTED_IN_A_LEG: [&str; 8] = [
    "from_airport",
    "to_airport",
    "departure_date",
    "departure_date_from",
    "departure_date_to",
    "nights_before",
    "arrive_by",
    "departure_time_min",
];
const MOST_LEGS: usize = 6;
const MOST_STOPS_IN_ANY_ORDER: usize = 4;
const USUAL_ROWS: usize = 3;
/// Each needs a calendar, so more would take most of the largest default budget.
const MOST_ROUTES: usize = 48;

groups! {
    struct Asked {
        wishes: Wishes,
        filters: Filters,
        travellers: Travellers,
        money: InCurrency,
        common: Common,
        extras: Extras,
    }
}

arguments! {
    struct Wishes {
        /// The flights, in order.
        legs: Required<Legs>,
        /// Finds the cheapest order of up to four stops, each keeping its stay. The start and the end are fixed.
        any_order: Flag,
        /// Default price.
        sort_by: OneOf<Sort>,
        /// Tours returned, up to 10. Default 3.
        limit: Int<1, 10>,
        /// From continue_with.
        price_to_beat: Price,
        /// For the first leg.
        arrive_by: Unlisted<Deadline>,
        /// For the last leg.
        back_by: Unlisted<Deadline>,
    }
}

groups! {
    struct Leg {
        own: OwnOfLeg,
        departure: Departure,
    }
}

arguments! {
    struct OwnOfLeg {
        /// IATA code or name.
        from_airport: Required<Places>,
        /// Likewise.
        to_airport: Required<Places>,
        /// The stay before this leg, from the day the last one lands, as in [3, 4]. [0] is the same day.
        nights_before: Stay,
        /// Earliest local hour it leaves.
        departure_time_min: Hour,
        /// Latest hour it leaves.
        departure_time_max: Hour,
        /// Earliest hour it lands.
        arrival_time_min: Hour,
        /// Latest hour it lands.
        arrival_time_max: Hour,
    }
}

/// Nights, where 0 is meant.
pub struct Stay {
    nights: Vec<usize>,
    /// Beside dates, this is what a strict client fills in.
    is_bare_zero: bool,
}

impl Kind for Stay {
    type Value = Self;

    fn schema() -> Value {
        Nights::schema()
    }

    fn read(value: &Value) -> Result<Option<Self>, String> {
        Ok(Nights::read(value)?.map(|nights| Self { nights, is_bare_zero: Nights::is_placeholder(value) }))
    }

    fn is_placeholder(value: &Value) -> bool {
        value == false
    }
}

pub struct Legs;

impl Kind for Legs {
    type Value = Vec<Leg>;

    fn schema() -> Value {
        json!({ "type": "array", "items": Schema::only::<Leg>(&LISTED_IN_A_LEG) })
    }

    fn read(value: &Value) -> Result<Option<Vec<Leg>>, String> {
        let items = items(value);
        match items.len() {
            0 => return Ok(None),
            1 => return Err("has one leg. Add another, or call search_oneway_flights".into()),
            2..=MOST_LEGS => {}
            legs => {
                return Err(format!("has {legs} legs, and at most {MOST_LEGS} can be searched. Split the trip in two"));
            }
        }
        let legs = (1..)
            .zip(&items)
            .map(|(leg, item)| read_within(item).map_err(|problem| format!("has a fault in leg {leg}, {problem}")));
        legs.try_collect().map(Some)
    }
}

pub async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let mut notes = Vec::new();
    let (question, wishes) = question(read(arguments)?, arguments, context, &mut notes)?;
    let wallet = context.wallet(question.max_searches);
    let answer = tours::search(question, wishes, &wallet, &context.app.calendars).await?;
    Ok(context.reply(&answer.after(notes)))
}

fn question(
    Asked { mut wishes, filters, travellers, money, common, extras }: Asked,
    arguments: &Value,
    context: &Context,
    notes: &mut Vec<Notice>,
) -> Result<(Question, TourWishes), Problem> {
    let today = context.today();
    let any_order = wishes.any_order.unwrap_or_default();
    if let [first, .., last] = &mut wishes.legs[..] {
        first.departure.arrive_by = first.departure.arrive_by.or(wishes.arrive_by);
        last.departure.arrive_by = last.departure.arrive_by.or(wishes.back_by);
    }
    let mut legs: Vec<TourLeg> =
        (1..).zip(wishes.legs).map(|(number, leg)| leg.dated(number, today, notes)).try_collect()?;
    check_shape(&legs, any_order)?;
    let is_there_and_back =
        matches!(&legs[..], [out, back] if are_the_same(&out.from, &back.to) && are_the_same(&out.to, &back.from));
    legs[0].times.lands_on_the_day = is_there_and_back && legs[1].nights_before.as_deref() == Some(&[0]);
    if common.max_searches.is_some_and(|cap| cap < legs.len()) {
        return Err(Problem::new("max_searches", format!("cannot price every leg. Give at least {}", legs.len())));
    }
    let done = done_before(common.progress.as_deref())?;
    if let Some(starts) = &mut legs[0].dates {
        starts.retain(|date| !done.contains(date));
        if starts.is_empty() {
            return Err(stale_progress());
        }
    }
    let places = legs.iter().flat_map(|leg| [&leg.from, &leg.to]).flatten().unique_by(|place| place.argument());
    notes.extend(notes_on(&places.cloned().collect_vec()));

    let layout = Layout::new(&legs, any_order, add_days(today, HORIZON_DAYS)).map_err(explained)?;
    let grid = layout.grid();
    let Layout { origins, destinations, routes, orders, gaps } = layout;
    let terms = terms(&filters, None, &travellers, &money, notes)?;
    let mut question = Question {
        limits: filters.limits(),
        sort: wishes.sort_by.unwrap_or(Sort::Price),
        max_searches: common.max_searches,
        ..Question::by_price(origins, destinations, routes, grid, terms, context.app.settings.rows_per_search)
    };
    question.rows.limit = wishes.limit;
    extras::check(&extras, &question)?;
    let wishes = TourWishes {
        orders,
        gaps,
        rows: wishes.limit.unwrap_or(USUAL_ROWS),
        is_there_and_back,
        price_to_beat: wishes.price_to_beat,
        done,
        arguments: to_repeat(arguments),
    };
    Ok((question, wishes))
}

impl Leg {
    /// Legs count from 1.
    fn dated(self, number: usize, today: Date, notes: &mut Vec<Notice>) -> Result<TourLeg, Problem> {
        let Self { own, departure } = self;
        let at_fault = |problem: Problem| in_leg(number, format!("has a fault, {problem}"));
        let has_dates = !departure.when().is_unset();
        let nights_before = own.nights_before.filter(|stay| !stay.is_bare_zero || (!has_dates && number > 1));
        let nights_before = nights_before.map(|stay| stay.nights);
        let dates = match (number, &nights_before) {
            (1, Some(_)) => {
                return Err(in_leg(
                    1,
                    "has nights_before, but no stay comes before it. Put it on the leg after the stay",
                ));
            }
            (2.., None) if !has_dates && departure.arrive_by.is_none() => {
                return Err(in_leg(number, "has neither dates nor nights_before. Give one"));
            }
            (_, Some(_)) if !has_dates => None,
            _ => {
                let out = FlyingTime::between(&own.from_airport[0], &own.to_airport[0], today);
                let flying = FlyingTimes { out, ..FlyingTimes::default() };
                Some(Timing::read(&departure, None, flying, today, notes).map_err(at_fault)?.days)
            }
        };
        let times = LegTimes {
            departs: hours("departure_time", own.departure_time_min, own.departure_time_max).map_err(at_fault)?,
            arrives: hours("arrival_time", own.arrival_time_min, own.arrival_time_max).map_err(at_fault)?,
            arrive_by: departure.arrive_by,
            lands_on_the_day: false,
        };
        let (from, to, weekdays) = (own.from_airport, own.to_airport, departure.departure_weekdays);
        Ok(TourLeg { from, to, dates, weekdays, nights_before, times })
    }
}

fn in_leg(leg: usize, complaint: impl std::fmt::Display) -> Problem {
    Problem::new("legs", format!("leg {leg} {complaint}"))
}

fn check_shape(legs: &[TourLeg], any_order: bool) -> Result<(), Problem> {
    let stops = legs.len() - 1;
    let mut routes: usize = legs.iter().map(|leg| leg.from.len() * leg.to.len()).sum();
    if any_order {
        if stops > MOST_STOPS_IN_ANY_ORDER {
            let complaint = format!(
                "takes at most {MOST_STOPS_IN_ANY_ORDER} stops, and these legs have {stops}. Remove it or a stop"
            );
            return Err(Problem::new("any_order", complaint));
        }
        let has_fixed_stop = legs[1..stops].iter().any(|leg| leg.dates.is_some());
        if has_fixed_stop || legs[1..].iter().any(|leg| leg.nights_before.is_none()) {
            let complaint =
                "needs nights_before on every leg after the first, and dates only on the first and the last";
            return Err(Problem::new("any_order", complaint));
        }
        let pairs = (0..legs.len()).cartesian_product(0..legs.len());
        let is_flown = |(from, to): &(usize, usize)| *from != to + 1 && (*from, *to) != (0, stops);
        routes = pairs.filter(is_flown).map(|(from, to)| legs[from].from.len() * legs[to].to.len()).sum();
    }
    if routes > MOST_ROUTES {
        let complaint = format!(
            "these places make {routes} routes, and at most {MOST_ROUTES} can be searched. Name one city for each stop"
        );
        return Err(Problem::new("legs", complaint));
    }
    Ok(())
}

fn explained(misfit: Misfit) -> Problem {
    match misfit {
        Misfit::SameCity { leg } => in_leg(leg, "starts and ends in one city. Remove it, or choose another city"),
        Misfit::NoDate { leg, earliest, latest: None } => in_leg(
            leg,
            format!(
                "leaves before leg {} can have landed, which is on {earliest} at the earliest. Change the dates",
                leg - 1
            ),
        ),
        Misfit::NoDate { leg, earliest, latest: Some(latest) } => in_leg(
            leg,
            format!(
                "has no date that fits its stay, which ends from {earliest} to {latest}. Change its dates, weekdays or nights_before"
            ),
        ),
        Misfit::CannotLandInTime { leg } => {
            in_leg(leg, "cannot land by its deadline. Leave earlier, or allow more time")
        }
        Misfit::TooFarAhead { leg } => {
            in_leg(leg, format!("would leave more than {HORIZON_DAYS} days ahead, which cannot be searched yet"))
        }
        Misfit::TooFarApart { leg, km } => in_leg(
            leg,
            format!(
                "leaves {km:.0} km from where leg {} lands, on the same day. Add a night, or a leg between them",
                leg - 1
            ),
        ),
    }
}

/// `progress` is the start dates that are settled.
fn done_before(progress: Option<&str>) -> Result<Vec<Date>, Problem> {
    let dates = progress.into_iter().flat_map(|text| text.split('-'));
    dates.map(|date| Date::strptime(DONE_DATE_FORMAT, date).or(Err(stale_progress()))).collect()
}
