//! A question's days and trip lengths, from its dates or from the deadlines and weekdays that imply them.

use super::arguments::{Departure, TripEnd};
use crate::{
    schedule::{Grid, Length, add_days},
    search::{
        Notice,
        flights::{FlyingTime, Route},
    },
    tools::arguments::{
        Problem,
        dates::{self, When},
    },
};
use itertools::Itertools;
use jiff::{
    SignedDuration,
    civil::{Date, DateTime, Weekday},
};

pub const HORIZON_DAYS: i64 = 330;
/// Far more than the largest budget can price, and still quick to walk through.
const MOST_CELLS: usize = 1_000_000;
/// Few flights leave before this hour.
const FIRST_FLIGHTS: SignedDuration = SignedDuration::from_hours(5);

pub struct Timing {
    pub days: Vec<Date>,
    pub lengths: Vec<Length>,
    pub return_weekdays: Vec<Weekday>,
}

/// Of the question's longest route.
#[derive(Clone, Copy, Default)]
pub struct FlyingTimes {
    pub out: FlyingTime,
    pub back: FlyingTime,
}

impl Timing {
    /// `end` is `None` for a one-way. `notes` gets what was assumed or left out.
    pub fn read(
        departure: &Departure,
        end: Option<&TripEnd>,
        flying: FlyingTimes,
        today: Date,
        notes: &mut Vec<Notice>,
    ) -> Result<Self, Problem> {
        let back_by = end.and_then(|end| end.back_by);
        for (name, deadline) in [("arrive_by", departure.arrive_by), ("back_by", back_by)] {
            if let Some(deadline) = deadline.filter(|deadline| deadline.date() < today) {
                return Err(Problem::new(name, format!("{} is in the past. Today is {today} (UTC)", deadline.date())));
            }
        }
        let last_return = back_by.map(|deadline| last_day_to_leave(deadline, flying.back));
        let mut when = departure.when();
        if when.is_unset()
            && let Some(days) = implied_days(departure, end, last_return, flying.out)
        {
            let (first, last) = (days.start().max(&today), days.end().max(&today));
            notes.push(Notice::DatesImplied { first: *first, last: *last });
            (when.from, when.to) = (Some(*first), Some(*last));
        }
        if let (Some(first), None, Some(deadline)) = (when.from, when.to, departure.arrive_by.or(back_by)) {
            when.to = Some(deadline.date().max(first));
        }
        let days = when.days(today, HORIZON_DAYS, notes)?;
        let Some(end) = end else {
            return Ok(Self { days, lengths: vec![Length::OneWay], return_weekdays: Vec::new() });
        };
        let lengths = lengths(departure, end, last_return, &days, notes)?;
        Ok(Self { days, lengths, return_weekdays: end.return_weekdays.clone().unwrap_or_default() })
    }

    /// `places` names the argument to blame for too many combinations.
    pub fn grid(&self, routes: &[Route], places: &str) -> Result<Grid, Problem> {
        let names = routes.iter().map(|route| route.name.clone()).collect();
        let grid = Grid::new(names, &self.days, self.lengths.clone(), &self.return_weekdays);
        match grid.size() {
            0 => {
                let complaint = "no trip of these lengths ends on one of them. Change nights or the weekdays";
                Err(Problem::new("return_weekdays", complaint))
            }
            cells @ MOST_CELLS.. => {
                let made = format!("these places, dates and lengths make {cells} combinations");
                Err(Problem::new(places, format!("{made}, and must make under {MOST_CELLS}. Ask for fewer")))
            }
            _ => Ok(grid),
        }
    }
}

impl Departure {
    pub fn when(&self) -> When {
        When {
            prefix: "departure",
            date: self.departure_date,
            from: self.departure_date_from,
            to: self.departure_date_to,
            list: self.departure_dates.clone(),
            weekdays: self.departure_weekdays.clone(),
        }
    }
}

/// The last day whose first nonstop lands in time.
fn last_day_to_leave(deadline: DateTime, flying: FlyingTime) -> Date {
    deadline.saturating_sub(flying.nonstop + FIRST_FLIGHTS).date()
}

/// With a deadline and no dates, the traveller means to fly just before it.
fn implied_days(
    departure: &Departure,
    end: Option<&TripEnd>,
    last_return: Option<Date>,
    outbound: FlyingTime,
) -> Option<std::ops::RangeInclusive<Date>> {
    if let Some(deadline) = departure.arrive_by {
        let last = last_day_to_leave(deadline, outbound);
        return Some(add_days(last, -1)..=last);
    }
    let nights = end?.nights.as_ref()?;
    let (fewest, most) = (*nights.first()? as i64, *nights.last()? as i64);
    Some(add_days(last_return?, -most - 1)..=add_days(last_return?, -fewest))
}

fn lengths(
    departure: &Departure,
    end: &TripEnd,
    last_return: Option<Date>,
    days: &[Date],
    notes: &mut Vec<Notice>,
) -> Result<Vec<Length>, Problem> {
    if let Some(same_day) = end.return_date.filter(|date| days == [*date]) {
        return Err(Problem::new(
            "return_date",
            format!("{same_day} is not after the first date. search_multi_city prices day trips"),
        ));
    }
    if end.nights.is_some() || end.return_date.is_some() {
        return dates::lengths("return_date", end.return_date, end.nights.clone(), days, notes);
    }
    let names_its_weekdays = departure.departure_weekdays.is_some() || days.len() == 1;
    match (&end.return_weekdays, last_return) {
        (Some(weekdays), _) if names_its_weekdays => {
            let nights = nights_until_next(days, weekdays);
            notes.push(Notice::NightsImplied { nights: nights.clone() });
            Ok(nights.into_iter().map(Length::Nights).collect())
        }
        (None, Some(last)) => {
            notes.push(Notice::ReturnImplied { return_date: last });
            dates::lengths("back_by", Some(last), None, days, notes)
        }
        _ => dates::lengths("return_date", None, None, days, notes),
    }
}

/// From each of the days to the next of each of these weekdays.
fn nights_until_next(days: &[Date], weekdays: &[Weekday]) -> Vec<usize> {
    let mut nights = Vec::new();
    for (leaves, returns) in days.iter().map(|day| day.weekday()).unique().cartesian_product(weekdays) {
        nights.push(match leaves.until(*returns) {
            0 => 7,
            days => days as usize,
        });
    }
    nights.into_iter().sorted().dedup().collect()
}
