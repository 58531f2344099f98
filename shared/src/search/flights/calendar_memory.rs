//! The calendars that each payer has lately paid for, so that a follow-up question does not pay again.

use crate::{
    lock::lock,
    model::{Amount, Currency},
    places::Code,
    upstream::{
        Fingerprint,
        flights::{Calendar, CalendarSearch},
    },
};
use jiff::civil::Date;
use lru::LruCache;
use std::{collections::BTreeMap, num::NonZeroUsize, sync::Mutex, time::Duration};
use tokio::time::Instant;

const KEPT_FOR: Duration = Duration::from_secs(15 * 60);
/// A series holds only dates that can be searched, so at most 16 KB, and a month of them under 3 KB.
const MOST_SERIES: NonZeroUsize = NonZeroUsize::new(2000).unwrap();

pub struct CalendarMemory(Mutex<LruCache<Key, BTreeMap<Date, Kept>>>);

/// One payer's part of the memory.
#[derive(Clone, Copy)]
pub struct PaidCalendars<'a> {
    memory: &'a CalendarMemory,
    payer: Fingerprint,
}

pub(super) struct Recalled {
    pub calendar: Calendar,
    /// Of its oldest price.
    pub age: Duration,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    payer: Fingerprint,
    from: Code,
    to: Code,
    nights: Option<usize>,
    adults: usize,
    currency: Currency,
}

#[derive(Clone, Copy)]
struct Kept {
    price: Option<Amount>,
    at: Instant,
}

impl Default for CalendarMemory {
    fn default() -> Self {
        Self(Mutex::new(LruCache::sparse(MOST_SERIES)))
    }
}

impl CalendarMemory {
    pub fn of(&self, payer: Fingerprint) -> PaidCalendars<'_> {
        PaidCalendars { memory: self, payer }
    }
}

impl PaidCalendars<'_> {
    fn key(&self, search: &CalendarSearch) -> Key {
        let CalendarSearch { from, to, nights, adults, currency, .. } = *search;
        Key { payer: self.payer, from, to, nights, adults, currency }
    }

    pub(super) fn keep(&self, search: &CalendarSearch, calendar: &Calendar) {
        let now = Instant::now();
        let mut memory = lock(&self.memory.0);
        let days = memory.get_or_insert_mut(self.key(search), BTreeMap::new);
        days.retain(|_, kept| now - kept.at < KEPT_FOR);
        for (&date, &price) in calendar.range(search.first..=search.last) {
            days.insert(date, Kept { price, at: now });
        }
    }

    /// `None` unless every one of `dates` is remembered.
    pub(super) fn recall(&self, search: &CalendarSearch, dates: impl Iterator<Item = Date>) -> Option<Recalled> {
        let mut memory = lock(&self.memory.0);
        let days = memory.get(&self.key(search))?;
        let mut recalled = Recalled { calendar: Calendar::new(), age: Duration::ZERO };
        for date in dates {
            let kept = days.get(&date)?;
            recalled.calendar.insert(date, kept.price);
            recalled.age = recalled.age.max(kept.at.elapsed());
        }
        (recalled.age < KEPT_FOR).then_some(recalled)
    }
}
