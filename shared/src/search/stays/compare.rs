//! Prices one stay on each source that the caller has a key for.

use super::{
    Quote, StayState,
    quote::quote_alone,
    review::{coverage_of, ignored_filters, notices_about},
};
use crate::{
    model::{Currency, Guests, Stay},
    places::Whereabouts,
    search::{Answer, KeyProblem, Notice, Rows, Spent, Wallet},
    upstream::{
        Listing,
        stays::{HomeFilters, HomeSearch, HotelOrder, HotelSearch, Target},
    },
};
use futures_util::future::join_all;

pub struct ComparisonQuestion {
    pub destination: String,
    pub stay: Stay,
    pub guests: Guests,
    pub currency: Currency,
    pub sources: Vec<Listing>,
    /// These two apply to Booking.com alone.
    pub filters: Vec<&'static str>,
    pub seen_from: Option<&'static str>,
    pub rows: Rows,
}

impl ComparisonQuestion {
    /// The arguments that were given and that Airbnb cannot honour.
    pub fn booking_only_arguments(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        if !self.filters.is_empty() {
            names.push("filters");
        }
        if self.seen_from.is_some() {
            names.push("price_as_seen_from");
        }
        names
    }
}

pub struct Comparison {
    pub question: ComparisonQuestion,
    pub priced: Vec<PricedSource>,
    pub skipped: Vec<SkippedSource>,
}

/// A source whose key worked, whatever then became of its search.
pub struct PricedSource {
    pub listing: Listing,
    pub quote: Quote,
    pub spent: Spent,
}

pub struct SkippedSource {
    pub listing: Listing,
    pub problem: KeyProblem,
}

pub async fn compare(question: ComparisonQuestion, wallet: &Wallet<'_>) -> Answer<Comparison> {
    let sources = join_all(question.sources.iter().map(|listing| price_on(*listing, &question, wallet))).await;
    let (mut priced, mut skipped) = (Vec::new(), Vec::new());
    for source in sources {
        match source {
            Ok(source) => priced.push(source),
            Err(source) => skipped.push(source),
        }
    }
    let comparison = Comparison { question, priced, skipped };
    let quotes = comparison.priced.iter().map(|source| &source.quote);
    let coverage = coverage_of(quotes, comparison.question.sources.len());
    let notices = comparison.notices();
    Answer { found: comparison, coverage, spend: wallet.spend(), notices }
}

/// Airbnb cannot sort a whole destination by price, so both sources give their usual first page.
async fn price_on(
    listing: Listing,
    question: &ComparisonQuestion,
    wallet: &Wallet<'_>,
) -> Result<PricedSource, SkippedSource> {
    let ComparisonQuestion { ref destination, stay, guests, currency, seen_from, .. } = *question;
    let mut run = wallet.open_own(listing).ok_or(SkippedSource { listing, problem: wallet.missing_key() })?;
    let quote = if listing == Listing::Airbnb {
        let filters = &HomeFilters::default();
        quote_alone(&mut run, stay, HomeSearch { destination, stay, guests, currency, filters }, currency).await
    } else {
        let (name, filters) = (destination.clone(), question.filters.clone());
        let target = &Target::Destination { name, filters, budget_per_night: None, order: HotelOrder::Best };
        let quote =
            quote_alone(&mut run, stay, HotelSearch { target, stay, guests, currency, seen_from }, currency).await;
        quote.without_strays(Whereabouts::of(destination).as_ref())
    };
    let spent = wallet.close(run).await;
    match spent.key_problem() {
        Some(problem) => Err(SkippedSource { listing, problem }),
        None => Ok(PricedSource { listing, quote, spent }),
    }
}

impl Comparison {
    fn notices(&self) -> Vec<Notice> {
        if let ([], Some(&SkippedSource { listing, problem })) = (&self.priced[..], self.skipped.first()) {
            return vec![Notice::KeyNeeded { listing, problem }];
        }
        let mut notices = Vec::new();
        for &SkippedSource { listing, problem } in &self.skipped {
            notices.push(Notice::SourceSkipped { listing, problem });
        }
        for PricedSource { listing, quote, spent } in &self.priced {
            let (listing, quotes) = (*listing, std::iter::once(quote));
            notices.extend(spent.refusal());
            if let Some(failure) = quote.failure() {
                notices.push(Notice::SourceFailed { listing, reason: failure.to_string() });
            } else if quote.state() == StayState::NotSearched {
                let budget = spent.report.budget.planned;
                notices.push(Notice::SourceNotSearched { listing, cause: spent.cause(), budget });
            }
            notices.extend(spent.rate_limit());
            notices.extend(ignored_filters(quotes.clone(), &self.question.filters));
            notices.extend(notices_about(quotes, listing, self.question.currency));
        }
        notices
    }
}
