//! Stays: what each search found, and its figures. One stay is one request, since hotels have no calendar.

use crate::{
    fanout::{Cut, Job, Outcome, Patience, Purpose, Run},
    money::{Currency, Price},
    upstream::{
        Search,
        stays::{HotelOrder, Page, Property},
    },
};
use itertools::Itertools;
use serde::Serialize;
use std::cmp::Reverse;

/// What became of a stay's search. It describes our process, and is no guess about the hotels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Ok,
    NoAvailability,
    NoPrice,
    SearchFailed,
    NotSearched,
}

impl Reason {
    pub fn status(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::NoAvailability | Self::NoPrice => "empty",
            Self::SearchFailed => "degraded",
            Self::NotSearched => "not_searched",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    AsListed,
    LowestTotal,
    HighestTotal,
    HighestRating,
}

impl From<HotelOrder> for Ranking {
    fn from(order: HotelOrder) -> Self {
        match order {
            HotelOrder::Best => Self::AsListed,
            HotelOrder::Price => Self::LowestTotal,
            HotelOrder::Rating => Self::HighestRating,
        }
    }
}

/// One stay's search.
pub struct Quote {
    outcome: Outcome<Page>,
    /// The one asked for, unless no price came in it.
    pub currency: Currency,
}

/// One quote for each search, in order.
pub async fn search<S: Search<Answer = Page>>(
    run: &mut Run<'_>,
    searches: impl IntoIterator<Item = S>,
    currency: Currency,
) -> Vec<Quote> {
    let jobs = searches.into_iter().map(|search| Job { search, purpose: Purpose::Live }).collect_vec();
    run.send(&jobs, Patience::Hedge).await.into_iter().map(|outcome| Quote::new(outcome, currency)).collect()
}

pub async fn search_one(run: &mut Run<'_>, one: impl Search<Answer = Page>, currency: Currency) -> Quote {
    search(run, [one], currency).await.pop().unwrap_or(Quote { outcome: Outcome::NotSent(Cut::Stopped), currency })
}

impl Quote {
    fn new(outcome: Outcome<Page>, asked: Currency) -> Self {
        let mut quote = Self { outcome, currency: asked };
        let stated = quote
            .properties()
            .iter()
            .filter(|property| property.total.is_some())
            .map(|property| property.currency.unwrap_or(asked));
        quote.currency = stated.find_or_first(|currency| *currency == asked).unwrap_or(asked);
        quote
    }

    pub fn page(&self) -> Option<&Page> {
        if let Outcome::Answered(page) = &self.outcome { Some(page) } else { None }
    }

    pub fn failure(&self) -> Option<&str> {
        if let Outcome::Failed(reason) = &self.outcome { Some(reason) } else { None }
    }

    /// Planned, and then not run.
    pub fn is_lost(&self) -> bool {
        matches!(self.outcome, Outcome::NotSent(cut) if cut.is_loss())
    }

    pub fn properties(&self) -> &[Property] {
        self.page().map_or(&[], |page| &page.properties)
    }

    pub fn reason(&self) -> Reason {
        match &self.outcome {
            Outcome::NotSent(_) => Reason::NotSearched,
            Outcome::Failed(_) => Reason::SearchFailed,
            Outcome::Answered(page) if page.properties.is_empty() => Reason::NoAvailability,
            Outcome::Answered(_) if self.totals().is_empty() => Reason::NoPrice,
            Outcome::Answered(_) => Reason::Ok,
        }
    }

    /// A total that can stand beside the others: for the dates asked, and in their currency.
    fn comparable(&self, property: &Property) -> Option<Price> {
        let same_currency = property.currency.is_none_or(|currency| currency == self.currency);
        property.total.filter(|_| same_currency && !property.is_for_other_dates)
    }

    /// Lowest first.
    pub fn totals(&self) -> Vec<Price> {
        self.properties().iter().filter_map(|property| self.comparable(property)).sorted().collect()
    }

    pub fn median(&self) -> Option<Price> {
        let totals = self.totals();
        Some(totals.get(totals.len().checked_sub(1)? / 2)?.plus(totals[totals.len() / 2]).per(2))
    }

    pub fn cheapest(&self) -> Option<(Price, &Property)> {
        let priced = self.properties().iter().filter_map(|property| Some((self.comparable(property)?, property)));
        priced.min_by_key(|(total, _)| *total)
    }

    /// Properties with no comparable total come last. Ties keep the upstream's order.
    pub fn ranked(&self, ranking: Ranking) -> impl Iterator<Item = &Property> {
        self.properties().iter().sorted_by_key(|property| {
            let total = self.comparable(property);
            let rating = property.rating.map(|rating| (rating * 1000.0) as u64);
            let only = |wanted| ranking == wanted;
            (
                total.is_none(),
                total.filter(|_| only(Ranking::LowestTotal)),
                Reverse(total.filter(|_| only(Ranking::HighestTotal))),
                Reverse(rating.filter(|_| only(Ranking::HighestRating))),
            )
        })
    }
}
