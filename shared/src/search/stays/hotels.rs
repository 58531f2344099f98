//! Answers a question about Booking.com's hotels: in a destination or by name, for one stay or for many.

use super::{
    HotelQuery, HotelQuestion, Quote, StayState,
    quote::quotes_for,
    review::{coverage_of, ignored_filters, notices_about},
};
use crate::{
    model::Property,
    places::Whereabouts,
    schedule::Cell,
    search::{Answer, Demand, Notice, Refusal, Wallet},
    text::excerpt,
    upstream::{
        Listing,
        stays::{HotelOrder, HotelSearch, Target},
    },
};
use itertools::Itertools;
use std::collections::BTreeMap;

const MOST_NAMES: usize = 5;

pub struct Hotels {
    pub question: HotelQuestion,
    /// The stays that were planned. The others were not searched.
    pub quotes: BTreeMap<Cell, Quote>,
    /// Asks for what is missing.
    pub continuation: Option<HotelQuery>,
}

pub async fn search_hotels(question: HotelQuestion, wallet: &Wallet<'_>) -> Result<Answer<Hotels>, Refusal> {
    let HotelQuestion { ref target, ref grid, guests, currency, seen_from, .. } = question;
    let demand = Demand { combinations: grid.size(), ..Demand::default() };
    let mut run = wallet.open(Listing::Booking, demand).await?;
    let room = if question.is_single { 1 } else { run.room_for(grid.size()) };
    let cells = grid.sample(room, |_| true);
    let stays = cells.iter().map(|cell| question.stay(*cell)).collect_vec();
    let search_for = |_, stay| HotelSearch { target, stay, guests, currency, seen_from };
    let quotes = quotes_for(&mut run, &stays, search_for, currency).await;
    let spent = wallet.close(run).await;
    let whereabouts = match target {
        Target::Destination { name, .. } => Whereabouts::of(name),
        Target::Hotel { .. } => None,
    };
    let quotes = quotes.into_iter().map(|quote| quote.without_strays(whereabouts.as_ref()));

    let mut hotels = Hotels { question, quotes: cells.into_iter().zip(quotes).collect(), continuation: None };
    let mut coverage = coverage_of(hotels.quotes.values(), hotels.question.grid.size());
    if !hotels.question.is_single {
        hotels.continuation = hotels.query_for_the_rest();
        coverage.can_continue = hotels.continuation.is_some();
    }
    let mut notices = hotels.notices();
    notices.extend(notices_about(hotels.quotes.values(), Listing::Booking, currency));
    notices.extend(coverage.notices(&spent));
    Answer { found: hotels, coverage, spend: wallet.spend(), notices }.unless_refused()
}

impl Hotels {
    pub fn state(&self, cell: Cell) -> StayState {
        self.quotes.get(&cell).map_or(StayState::NotSearched, Quote::state)
    }

    /// The stays that another call could answer. Where every search has just failed, there is no reason to think so.
    fn query_for_the_rest(&self) -> Option<HotelQuery> {
        if self.best_state() == StayState::SearchFailed {
            return None;
        }
        let finished = self.quotes.iter().filter(|(_, quote)| quote.is_final()).map(|(cell, _)| *cell).collect_vec();
        self.question.query_without(&finished)
    }

    /// The most that any stay's search found.
    pub fn best_state(&self) -> StayState {
        self.quotes.values().map(Quote::state).min().unwrap_or(StayState::NotSearched)
    }

    /// The priced stays: lowest total first, then earliest.
    pub fn priced(&self) -> Vec<&Quote> {
        let priced = self.quotes.values().filter_map(|quote| Some((quote.lowest_total()?.amount, quote)));
        priced.sorted_by_key(|(total, quote)| (*total, quote.stay)).map(|(_, quote)| quote).collect()
    }

    /// Each hotel that a name was matched to.
    pub fn matched_names(&self) -> Vec<String> {
        let name = |hotel: &Property| {
            let matched = hotel.matched.as_ref()?.name.as_ref();
            Some(excerpt(matched.or(hotel.name.as_ref())?, 200))
        };
        self.quotes.values().flat_map(Quote::properties).filter_map(name).unique().collect()
    }

    fn notices(&self) -> Vec<Notice> {
        let listing = Listing::Booking;
        let mut notices = Vec::new();
        match &self.question.target {
            Target::Destination { filters, budget_per_night, order, .. } => {
                notices.extend(ignored_filters(self.quotes.values(), filters));
                let has_filters = !filters.is_empty() || budget_per_night.is_some();
                match self.best_state() {
                    StayState::Ok if *order != HotelOrder::Price => notices.push(Notice::NotInPriceOrder),
                    StayState::NoPrice => notices.push(Notice::NoPrices { listing }),
                    StayState::NoAvailability => notices.push(Notice::NoProperties { listing, has_filters }),
                    _ => {}
                }
            }
            Target::Hotel { name, free_cancellation, .. } => {
                let names = self.matched_names();
                let hotel = names.first().unwrap_or(name).clone();
                if names.len() > 1 {
                    notices.push(Notice::SeveralHotelsMatched { names: names.into_iter().take(MOST_NAMES).collect() });
                }
                match self.best_state() {
                    StayState::NoPrice if *free_cancellation => notices.push(Notice::NoRefundableRate { hotel }),
                    StayState::NoPrice => notices.push(Notice::SoldOut { hotel }),
                    StayState::NoAvailability => notices.push(Notice::NoSuchHotel),
                    _ => {}
                }
            }
        }
        notices
    }
}
