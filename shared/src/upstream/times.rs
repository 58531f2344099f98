//! The upstream's texts for times and durations.

use itertools::Itertools;
use jiff::{
    civil::{Date, DateTime, Time},
    fmt::strtime::BrokenDownTime,
};

/// Reads "4:55 PM on Tue, Oct 13", a local time with no year, taking the year that puts it nearest to `near`.
pub fn local_time(text: &str, near: Date) -> Option<DateTime> {
    // Google sets a narrow no-break space before "PM".
    let text = text.split_whitespace().join(" ");
    let parts = BrokenDownTime::parse("%I:%M %p on %a, %b %d", &text).ok()?;
    let (month, day) = (parts.month()?, parts.day()?);
    let date = (near.year() - 1..=near.year() + 1)
        .filter_map(|year| Date::new(year, month, day).ok())
        .min_by_key(|date| date.duration_since(near).abs())?;
    Some(date.to_datetime(parts.to_time().ok()?))
}

/// Reads "9:35 AM".
pub fn clock_time(text: &str) -> Option<Time> {
    Time::strptime("%I:%M %p", text.split_whitespace().join(" ")).ok()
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
    use jiff::civil::date;

    #[test]
    fn times_take_the_nearest_year() {
        let read = |text| local_time(text, date(2027, 12, 31));
        assert_eq!(read("12:05\u{202f}AM on Sat, Jan 1"), Some(date(2028, 1, 1).at(0, 5, 0, 0)));
        assert_eq!(read("4:55 PM on Fri, Dec 31"), Some(date(2027, 12, 31).at(16, 55, 0, 0)));
        assert_eq!(read("9:35 AM"), None);
    }

    #[test]
    fn durations_add_their_parts() {
        assert_eq!(duration_seconds("11 hr 40 min"), Some(42_000));
        assert_eq!(duration_seconds("1 day 2 hr"), Some(93_600));
        assert_eq!(duration_seconds("Unknown"), None);
    }
}
