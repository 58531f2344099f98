//! Dates, weekdays and trip lengths, and the rules that turn them into a question's days.

use super::{
    Int, Kind, List, Problem, Text, blame, choose, day, items, lists::read_joined, scalar, scalar_within,
    split_at_words,
};
use crate::{
    schedule::{Grid, LONGEST_SKIP_CODE, Length, add_days, days_between},
    search::Notice,
};
use itertools::Itertools;
use jiff::civil::{Date, DateTime, Weekday};
use serde_json::{Value, json};

pub const MOST_DATES: usize = 500;
const MOST_LENGTHS: usize = 31;
const MOST_NIGHTS: usize = 330;

pub struct Day;

impl Kind for Day {
    type Value = Date;

    fn schema() -> Value {
        Text::schema()
    }

    fn read(value: &Value) -> Result<Option<Date>, String> {
        day::parse(&scalar(value)?).map(Some)
    }
}

/// A local date and time.
pub struct Deadline;

impl Kind for Deadline {
    type Value = DateTime;

    fn schema() -> Value {
        Text::schema()
    }

    fn read(value: &Value) -> Result<Option<DateTime>, String> {
        let read = day::parse_with_time(&scalar(value)?);
        read.map(Some).map_err(|complaint| complaint.replace("as YYYY-MM-DD", "as 2027-05-03T09:00, with its date"))
    }
}

/// Not a plain [`List`], because one date can hold commas, slashes and spaces.
pub struct Days;

impl Kind for Days {
    type Value = Vec<Date>;

    fn schema() -> Value {
        List::<Day, MOST_DATES>::schema()
    }

    fn read(value: &Value) -> Result<Option<Vec<Date>>, String> {
        let mut days = Vec::new();
        for piece in items(value).iter().flat_map(dates_in) {
            let read = read_joined::<Day>(&piece, &[&[' ']]).or_else(|_| read_joined::<Day>(&piece, &[&['/']]));
            days.extend(read.map_err(|fault| blame(value, fault))?);
            if days.len() > MOST_DATES {
                return Err(format!("has more than {MOST_DATES} items"));
            }
        }
        Ok(if days.is_empty() { None } else { Some(days) })
    }
}

/// Cuts a list into its dates. A comma ends a date only once it has a year: "Sun, March 14, 2027" is one.
fn dates_in(item: &Value) -> Vec<Value> {
    let Some(text) = item.as_str() else { return vec![item.clone()] };
    let has_year = |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= 4);
    let mut dates = Vec::new();
    for piece in text.split([';', '|', '\n']).flat_map(split_at_words) {
        let mut parts = Vec::new();
        for part in piece.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            parts.push(part);
            if has_year(part) {
                dates.push(parts.join(", ").into());
                parts.clear();
            }
        }
        if !parts.is_empty() {
            dates.push(parts.join(", ").into());
        }
    }
    dates
}

pub struct DayOfWeek;

impl Kind for DayOfWeek {
    type Value = Weekday;

    fn schema() -> Value {
        Text::schema()
    }

    /// Numbers are refused: weeks start on different days.
    fn read(value: &Value) -> Result<Option<Weekday>, String> {
        match day::weekday_named(&scalar(value)?.to_lowercase()) {
            Some(weekday) => Ok(Some(weekday)),
            None => choose(value, day::weekdays(), &[]).map(Some),
        }
    }
}

pub type DaysOfWeek = List<DayOfWeek, 31>;

/// 5, or "5-7".
struct NightsSpan;

impl Kind for NightsSpan {
    type Value = (usize, usize);

    fn schema() -> Value {
        json!({ "type": "integer" })
    }

    fn read(value: &Value) -> Result<Option<(usize, usize)>, String> {
        let text = scalar(value)?;
        let (least, most) =
            text.split_once(['-', '\u{2013}']).or_else(|| text.split_once(" to ")).unwrap_or((&text, &text));
        let number = |text: &str| Int::<0, MOST_NIGHTS>::read(&text.into()).ok().flatten();
        let span = number(least).zip(number(most)).filter(|(least, most)| least <= most);
        span.map(Some).ok_or_else(|| format!("is not a whole number of nights from 1 to {MOST_NIGHTS}"))
    }
}

/// Trip lengths, sorted. A 0 in a list is kept for [`lengths`] to judge.
pub struct Nights;

impl Kind for Nights {
    type Value = Vec<usize>;

    fn schema() -> Value {
        List::<NightsSpan, 0>::schema()
    }

    fn read(value: &Value) -> Result<Option<Vec<usize>>, String> {
        let Some(spans) = List::<NightsSpan, MOST_NIGHTS>::read(value)? else { return Ok(None) };
        match spans.into_iter().flat_map(|(least, most)| least..=most).sorted().dedup().collect_vec() {
            nights if nights.len() > MOST_LENGTHS => Err(format!("has more than {MOST_LENGTHS} trip lengths")),
            nights => Ok(Some(nights)),
        }
    }
}

/// From an earlier reply's `continue_with`.
pub struct SkipCode;

impl Kind for SkipCode {
    type Value = String;

    fn schema() -> Value {
        Text::schema()
    }

    fn read(value: &Value) -> Result<Option<String>, String> {
        scalar_within(value, LONGEST_SKIP_CODE).map(Some)
    }
}

/// The ways to say when a trip or stay starts. Its arguments are named after `prefix`: "departure" or "checkin".
pub struct When {
    pub prefix: &'static str,
    pub date: Option<Date>,
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub list: Option<Vec<Date>>,
    pub weekdays: Option<Vec<Weekday>>,
}

impl When {
    pub fn is_unset(&self) -> bool {
        self.date.is_none() && self.from.is_none() && self.to.is_none() && self.list.is_none()
    }

    /// The days to search, in order. Those before `today` or past `horizon` are dropped, with a note.
    pub fn days(self, today: Date, horizon: i64, notes: &mut Vec<Notice>) -> Result<Vec<Date>, Problem> {
        let last = add_days(today, horizon);
        let Given { argument, first, end, mut days } = self.given(today, last)?;
        let asked = if first == end { first.to_string() } else { format!("{first} to {end}") };
        days.retain(|day| (today..=last).contains(day));
        if days.is_empty() {
            let fault = if end < today { "is in the past" } else { "is outside the dates that can be searched" };
            let mut fix = format!("Today is {today} (UTC); choose dates from then to {last}");
            if let Some(day) = next_such_day(first, today) {
                fix += &format!(". The next such date is {day}");
            }
            return Err(Problem::new(&argument, format!("{asked} {fault}. {fix}")));
        }
        if first < today {
            notes.push(Notice::PastDatesLeftOut { today });
        }
        if end > last {
            notes.push(Notice::FarDatesLeftOut { last, days_ahead: horizon });
        }
        if let Some(weekdays) = &self.weekdays {
            days.retain(|day| weekdays.contains(&day.weekday()));
        }
        if days.is_empty() {
            let complaint = format!("none of them falls in {asked}. Change the weekdays or the dates");
            return Err(Problem::new(&self.name("weekdays"), complaint));
        }
        Ok(days)
    }

    /// A range may be of any length, so only its days from `today` to `last` are listed.
    fn given(&self, today: Date, last: Date) -> Result<Given, Problem> {
        let [date, from, to, list] = ["date", "date_from", "date_to", "dates"].map(|suffix| self.name(suffix));
        let mut range = match (self.from, self.to) {
            (Some(first), Some(end)) if first > end => {
                return Err(Problem::new(&to, format!("{end} is before {from} ({first}). Swap them")));
            }
            (Some(first), None) => return Err(Problem::new(&to, format!("is needed with {from} ({first})"))),
            (None, Some(end)) => return Err(Problem::new(&from, format!("is needed with {to} ({end})"))),
            (first, end) => first.zip(end),
        };
        let mut listed = self.list.as_ref().map(|days| days.iter().copied().sorted().dedup().collect_vec());
        // Models often state one day in more than one of these ways.
        if let Some(day) = self.date {
            range.take_if(|range| *range == (day, day));
            listed.take_if(|days| *days == [day]);
        }
        let ways = format!("Give one of {date}, {from} with {to}, or {list}");
        match (self.date, range, listed) {
            (Some(day), None, None) => Ok(Given { argument: date, first: day, end: day, days: vec![day] }),
            (None, None, Some(days)) => Ok(Given { argument: list, first: days[0], end: days[days.len() - 1], days }),
            (None, Some((first, end)), None) => {
                let start = first.max(today);
                let days = (0..=days_between(start, end.min(last))).map(|day| add_days(start, day)).collect();
                Ok(Given { argument: from, first, end, days })
            }
            (None, None, None) => Err(Problem::new(&date, format!("no date was given. {ways}"))),
            _ => Err(Problem::new(&date, format!("the dates were given in more than one way. {ways}"))),
        }
    }

    fn name(&self, suffix: &str) -> String {
        format!("{}_{suffix}", self.prefix)
    }
}

/// The dates as one argument gave them.
struct Given {
    argument: String,
    first: Date,
    end: Date,
    days: Vec<Date>,
}

/// A past date is most often the right day in the wrong year. `None` for a date that is not past.
fn next_such_day(date: Date, today: Date) -> Option<Date> {
    if date >= today {
        return None;
    }
    let years = today.year()..=today.year() + 1;
    years.filter_map(|year| date.with().year(year).build().ok()).find(|day| *day >= today)
}

/// Trip lengths from a fixed last day, whose argument is `end_name`, or from `nights`.
pub fn lengths(
    end_name: &'static str,
    end: Option<Date>,
    nights: Option<Vec<usize>>,
    days: &[Date],
    notes: &mut Vec<Notice>,
) -> Result<Vec<Length>, Problem> {
    let first = days.first().copied().unwrap_or(Date::MAX);
    match (end, nights) {
        (Some(end), _) if end <= first => {
            Err(Problem::new(end_name, format!("{end} is not after the first date ({first}). Choose a later day")))
        }
        (Some(end), _) if days_between(first, end) > MOST_NIGHTS as i64 => Err(Problem::new(
            end_name,
            format!("{end} is more than {MOST_NIGHTS} nights after {first}. Choose an earlier day"),
        )),
        (Some(end), Some(nights))
            if nights != [0] && (days.len() > 1 || nights != [days_between(first, end) as usize]) =>
        {
            Err(Problem::new(
                "nights",
                format!("{nights:?} and {end_name} ({end}) are two ways to end the trip. Give one"),
            ))
        }
        (Some(end), _) => {
            if days.last() >= Some(&end) {
                notes.push(Notice::LateDatesLeftOut { argument: end_name, end });
            }
            Ok(vec![Length::Until(end)])
        }
        (None, Some(nights)) if nights.contains(&0) => Err(Problem::new(
            "nights",
            "0 cannot be searched. Give at least 1 night; search_multi_city prices day trips",
        )),
        (None, Some(nights)) => Ok(nights.into_iter().map(Length::Nights).collect()),
        (None, None) => {
            Err(Problem::new("nights", format!("either it (at least 1 night, not 0) or {end_name} is required")))
        }
    }
}

/// Applies `skip_combinations`.
pub fn skip(grid: Grid, code: Option<&str>) -> Result<Grid, Problem> {
    let Some(code) = code else { return Ok(grid) };
    let complaint = "is for other places, dates or lengths, or one of its dates has passed. Remove it, or send continue_with unchanged";
    grid.without(code).ok_or_else(|| Problem::new("skip_combinations", complaint))
}
