//! Prices the candidates by their calendars: many at one length, then the cheapest of them at the other lengths.

use super::{DestinationWishes, totals::Totals};
use crate::search::flights::{
    Question,
    plan::{CalendarWindow, requests_for, take_within},
    searcher::{CALENDARS_BEFORE_QUOTA_IS_KNOWN, Searcher},
};
use itertools::Itertools;
use std::collections::VecDeque;

/// The windows of one destination, length and span of dates. A total needs every traveller's.
struct Batch {
    destination: usize,
    length: usize,
    windows: Vec<CalendarWindow>,
}

impl Batch {
    fn requests(&self) -> usize {
        requests_for(&self.windows)
    }
}

/// `for_live` says how much of a given room the live searches need.
pub(super) async fn buy(
    searcher: &mut Searcher<'_, '_>,
    wishes: &DestinationWishes,
    windows: Vec<CalendarWindow>,
    for_live: impl Fn(usize) -> usize,
) {
    let question = searcher.question;
    let middle_length = (question.grid.lengths().len() - 1) / 2;
    let (mut first, mut later): (VecDeque<Batch>, VecDeque<Batch>) =
        batches(question, windows).into_iter().partition(|batch| batch.length == middle_length);

    let mut spent = 0;
    let share = |room: usize, spent: usize| room.saturating_sub(for_live(room + spent));
    if !searcher.run.knows_quota() {
        let most = share(searcher.run.room(), spent).min(CALENDARS_BEFORE_QUOTA_IS_KNOWN);
        spent += searcher.buy_calendars(take(&mut first, most)).await;
    }
    let room = share(searcher.run.room(), spent);
    if first.iter().chain(&later).map(Batch::requests).sum::<usize>() <= room {
        first.append(&mut later);
    }
    let other_lengths_of_the_rows = later.iter().filter(|batch| batch.destination < wishes.rows).map(Batch::requests);
    let kept_back = other_lengths_of_the_rows.sum::<usize>().min((room + spent) / 3).min(room);
    spent += searcher.buy_calendars(take(&mut first, room - kept_back)).await;

    let lowest = Totals::new(question, wishes, &searcher.findings).lowest_expected();
    // A length that the weekdays rule out may have left a destination with no first calendar.
    let price = |batch: &Batch| lowest.get(&batch.destination).map(|lowest| lowest.price.amount);
    later.make_contiguous().sort_by_key(|batch| (price(batch).is_none(), price(batch), batch.destination));
    searcher.buy_calendars(take(&mut later, share(searcher.run.room(), spent))).await;
}

/// What the first candidate's first total takes.
pub(super) fn least_to_buy(question: &Question, windows: &[CalendarWindow]) -> usize {
    batches(question, windows.to_vec()).first().map_or(0, Batch::requests)
}

/// In the order of the candidates.
fn batches(question: &Question, mut windows: Vec<CalendarWindow>) -> Vec<Batch> {
    let key = |window: &CalendarWindow| {
        (question.routes[window.series.route].destination, window.first, window.series.length)
    };
    windows.sort_by_key(key);
    let by_batch = windows.into_iter().chunk_by(key);
    let batch = |((destination, _, length), windows)| Batch { destination, length, windows: Vec::from_iter(windows) };
    by_batch.into_iter().map(batch).collect()
}

fn take(batches: &mut VecDeque<Batch>, requests: usize) -> Vec<CalendarWindow> {
    let taken = take_within(batches, requests, Batch::requests);
    taken.into_iter().flat_map(|batch| batch.windows).collect()
}
