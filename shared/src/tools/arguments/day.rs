//! Reads one date, in any spelling that has one reading.

use itertools::Itertools;
use jiff::{
    civil::{Date, DateTime, Time, Weekday},
    fmt::{strtime, temporal::Pieces},
};

const NOT_A_DATE: &str = "is not a date. Write it as YYYY-MM-DD";
const YEAR_FIRST: [&str; 3] = ["%Y/%m/%d", "%Y/%b/%d", "%Y/%B/%d"];
const YEAR_LAST: [&str; 6] = ["%d/%m/%Y", "%m/%d/%Y", "%d/%b/%Y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y"];
/// As in "the 14th of March".
const FILLERS: [&str; 6] = ["the", "of", "st", "nd", "rd", "th"];
const PUNCTUATION: &str = " ,-/.()\u{2010}\u{2011}\u{2013}年月日";
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// A time after the date is ignored: the date is the traveller's local one. The error follows the quoted text.
pub fn parse(text: &str) -> Result<Date, String> {
    let text = text.to_lowercase();
    let mut parts = parts_of(without_time(&text)).ok_or(NOT_A_DATE)?;
    let weekday = take_weekday(&mut parts);
    let readings = readings_of(&parts)?;

    let mut fitting = readings.clone();
    if let Some(weekday) = weekday {
        fitting.retain(|date| date.weekday() == weekday);
    }
    match fitting[..] {
        [date] => Ok(date),
        [] => {
            let facts = readings.iter().map(|date| date.strftime("%F is a %A")).join(" and ");
            Err(format!("has the wrong weekday: {facts}. Correct the weekday or the date"))
        }
        _ => {
            let choices = fitting.iter().map(|date| date.strftime("%F (%-d %B)")).join(" or ");
            Err(format!("is ambiguous. Write {choices}"))
        }
    }
}

/// A date and a local time. A date alone means the end of that day.
pub fn parse_with_time(text: &str) -> Result<DateTime, String> {
    let text = text.to_lowercase();
    let date = parse(&text)?;
    let rest = &text[without_time(&text).len()..];
    let time = match rest.trim_start_matches([' ', 'a', 't']) {
        "" => Some(Time::constant(23, 59, 0, 0)),
        clock => time_in(clock),
    };
    Ok(date.to_datetime(time.ok_or("has no time of day that can be read. Write it as YYYY-MM-DD")?))
}

pub fn weekdays() -> impl Iterator<Item = (&'static str, Weekday)> + Clone {
    WEEKDAYS.into_iter().zip(Weekday::Monday.cycle_forward())
}

/// From a lower-case name or the start of one, such as "tues" or "fridays".
pub fn weekday_named(word: &str) -> Option<Weekday> {
    if word.len() < 2 {
        return None;
    }
    let stem = word.trim_end_matches('.').trim_end_matches('s');
    let (_, weekday) = weekdays().filter(|(name, _)| name.starts_with(stem)).exactly_one().ok()?;
    Some(weekday)
}

fn without_time(text: &str) -> &str {
    for (at, _) in text.match_indices(['t', ' ']) {
        let (date, rest) = text.split_at(at);
        // "T0930" is a time, but a bare number after a space may be a year.
        let is_marked = rest.contains(':') || (rest.starts_with('t') && date.ends_with(|c: char| c.is_ascii_digit()));
        if is_marked && time_in(&rest[1..]).is_some() {
            return date.trim_end_matches(" at");
        }
    }
    text
}

/// "9:00", "9:00 pm", "09:00:00z" or "23:30:00-08:00". A zone is ignored.
fn time_in(text: &str) -> Option<Time> {
    let clock = ["am", "pm", "utc", "gmt"].iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text);
    let clock = clock.trim_end().replace(" +", "+");
    let padding = if clock.find(':') == Some(1) { "0" } else { "" };
    // After a comma, the next date of a list would pass for a fraction of a second.
    if clock.contains(',') {
        return None;
    }
    let time = Pieces::parse(&format!("2000-01-01T{padding}{clock}")).ok()?.time()?;
    let hour = match time.hour() {
        12 if text.ends_with("am") => 0,
        morning @ 1..=11 if text.ends_with("pm") => morning + 12,
        hour => hour,
    };
    time.with().hour(hour).build().ok()
}

/// The numbers and words of a date. `None` if it has a character that no date has.
fn parts_of(text: &str) -> Option<Vec<String>> {
    if !text.chars().all(|c| c.is_ascii_alphanumeric() || PUNCTUATION.contains(c)) {
        return None;
    }
    let mut parts = Vec::new();
    for word in text.split(|c| PUNCTUATION.contains(c)) {
        for (is_number, run) in &word.chars().chunk_by(char::is_ascii_digit) {
            let part: String = run.collect();
            if is_number && part.len() == 8 && part.starts_with("20") {
                parts.extend([&part[..4], &part[4..6], &part[6..]].map(String::from));
            } else if part == "sept" {
                parts.push("sep".into());
            } else if !FILLERS.contains(&part.as_str()) {
                parts.push(part);
            }
        }
    }
    Some(parts)
}

fn take_weekday(parts: &mut Vec<String>) -> Option<Weekday> {
    let at = parts.iter().position(|part| weekday_named(part).is_some())?;
    weekday_named(&parts.remove(at))
}

/// The days that the parts can mean: one, or two if the day and the month can change places.
fn readings_of(parts: &[String]) -> Result<Vec<Date>, &'static str> {
    if !parts.iter().all(|part| is_year(part) || is_small_number(part) || is_month_name(part)) {
        return Err(NOT_A_DATE);
    }
    let formats: &[&str] = match parts {
        [year, _, _] if is_year(year) => &YEAR_FIRST,
        [_, _, year] if is_year(year) => &YEAR_LAST,
        [_, _] | [_, _, _] if !parts.iter().any(|part| is_year(part)) => {
            return Err("has no four-digit year. Write it as YYYY-MM-DD");
        }
        _ => return Err(NOT_A_DATE),
    };
    let text = parts.join("/");
    let readings = formats.iter().filter_map(|format| Date::strptime(format, &text).ok()).unique().collect_vec();
    if readings.is_empty() { Err("is not a day of the calendar. Write it as YYYY-MM-DD") } else { Ok(readings) }
}

fn is_year(part: &str) -> bool {
    part.len() == 4 && part.parse::<u16>().is_ok()
}

fn is_small_number(part: &str) -> bool {
    part.len() <= 2 && part.parse::<u8>().is_ok()
}

fn is_month_name(part: &str) -> bool {
    strtime::parse("%b", part).is_ok() || strtime::parse("%B", part).is_ok()
}
