//! The upstream's texts for times and durations.

use itertools::Itertools;
use jiff::civil::{Date, DateTime, Time};

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// A local time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatedTime {
    Dated(DateTime),
    /// Rows from the upstream's second source have no dates.
    ClockOnly(Time),
}

/// Reads "4:55 PM on Tue, Oct 13" or "4:55 PM". There is no year, so it takes the one nearest to `near`.
///
/// Every row has up to four of these, and `strptime` would be a fifth of a call's work.
pub fn stated_time(text: &str, near: Date) -> Option<StatedTime> {
    let mut words = text.split_ascii_whitespace();
    let first = words.next()?;
    let clock = if first.is_ascii() {
        clock_time(first, words.next()?)?
    } else {
        // Google sets a narrow no-break space before "PM".
        let (digits, half_of_day) = first.split_once(char::is_whitespace)?;
        clock_time(digits, half_of_day)?
    };
    if words.next().is_none() {
        return Some(StatedTime::ClockOnly(clock));
    }
    let (_weekday, month, day) = words.collect_tuple()?;
    let month = MONTHS.iter().position(|name| *name == month)? as i8 + 1;
    let year = match month - near.month() {
        ..-6 => near.year() + 1,
        7.. => near.year() - 1,
        _ => near.year(),
    };
    let date = Date::new(year, month, day.parse().ok()?).ok()?;
    Some(StatedTime::Dated(date.to_datetime(clock)))
}

fn clock_time(digits: &str, half_of_day: &str) -> Option<Time> {
    let (hour, minute) = digits.split_once([':'])?;
    let hour @ 1..=12 = hour.parse::<i8>().ok()? else { return None };
    let hour = match half_of_day {
        "AM" => hour % 12,
        "PM" => hour % 12 + 12,
        _ => return None,
    };
    Time::new(hour, minute.parse().ok()?, 0, 0).ok()
}

/// Reads "11 hr 40 min".
pub fn duration_seconds(text: &str) -> Option<u32> {
    let mut total = 0u32;
    for (amount, unit) in text.split_whitespace().tuples() {
        let unit_seconds = match unit.chars().next()? {
            'd' => 86_400,
            'h' => 3600,
            'm' => 60,
            _ => return None,
        };
        total = total.checked_add(amount.parse::<u32>().ok()?.checked_mul(unit_seconds)?)?;
    }
    (total > 0).then_some(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use jiff::civil::{date, time};

    #[test]
    fn times_take_the_nearest_year() {
        let read = |text| stated_time(text, date(2027, 12, 31));
        assert_eq!(read("12:05\u{202f}AM on Sat, Jan 1"), Some(StatedTime::Dated(date(2028, 1, 1).at(0, 5, 0, 0))));
        assert_eq!(read("4:55 PM on Fri, Dec 31"), Some(StatedTime::Dated(date(2027, 12, 31).at(16, 55, 0, 0))));
        assert_eq!(read("12:35 PM"), Some(StatedTime::ClockOnly(time(12, 35, 0, 0))));
        assert_eq!(read("13:35 PM"), None);
        assert_eq!(read("4:55 PM on Fri, Feb 31"), None);
    }

    #[test]
    fn durations_add_their_parts() {
        assert_eq!(duration_seconds("11 hr 40 min"), Some(42_000));
        assert_eq!(duration_seconds("1 day 2 hr"), Some(93_600));
        assert_eq!(duration_seconds("Unknown"), None);
    }
}
