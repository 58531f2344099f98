//! Answers a question about Airbnb's homes, for one stay.

use super::{
    Quote, Ranking, StayState,
    quote::quote_alone,
    review::{coverage_of, notices_about},
};
use crate::{
    model::{Currency, Guests, Stay},
    search::{Answer, Notice, Refusal, Rows, Wallet},
    upstream::{
        Listing,
        stays::{HomeFilters, HomeSearch},
    },
};
use std::iter::once;

pub struct HomeQuestion {
    pub destination: String,
    pub stay: Stay,
    pub guests: Guests,
    pub currency: Currency,
    pub filters: HomeFilters,
    pub ranking: Ranking,
    pub rows: Rows,
}

pub struct Homes {
    pub question: HomeQuestion,
    pub quote: Quote,
}

pub async fn search_homes(question: HomeQuestion, wallet: &Wallet<'_>) -> Result<Answer<Homes>, Refusal> {
    let listing = Listing::Airbnb;
    let HomeQuestion { ref destination, stay, guests, currency, ref filters, .. } = question;
    let mut run = wallet.open_own(listing).ok_or_else(|| wallet.key_needed(listing))?;
    let quote =
        quote_alone(&mut run, stay, HomeSearch { destination, stay, guests, currency, filters }, currency).await;
    let spent = wallet.close(run).await;

    let coverage = coverage_of(once(&quote), 1);
    let mut notices = notices_about(once(&quote), listing, currency);
    match quote.state() {
        StayState::NoAvailability => notices.push(Notice::NoProperties { listing, has_filters: filters.are_set() }),
        StayState::NoPrice => notices.push(Notice::NoPrices { listing }),
        _ => {}
    }
    notices.extend(coverage.notices(&spent));
    Answer { found: Homes { question, quote }, coverage, spend: wallet.spend(), notices }.unless_refused()
}
