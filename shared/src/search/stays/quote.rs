//! What one stay's search found, and its figures.

use crate::{
    fanout::{Job, Outcome, Patience, Purpose, Run, Unsent},
    model::{Currency, Money, Property, Stay},
    places::Whereabouts,
    upstream::{
        Failure, Search,
        stays::{HotelOrder, Page},
    },
};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use std::cmp::Reverse;

/// What became of a stay's search. It describes our process, and is no guess about the hotels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StayState {
    /// Priced.
    Ok,
    /// Answered with properties, but no price.
    NoPrice,
    /// Answered with no property.
    NoAvailability,
    SearchFailed,
    NotSearched,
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

/// What to do with a page that has no price in the currency asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OtherCurrency {
    /// Its prices would be ranked against or added to others, so it has failed.
    Fails,
    /// It is shown by itself, in its own currency.
    Stands,
}

pub struct Quote {
    pub stay: Stay,
    /// That of every price in it.
    pub currency: Currency,
    outcome: Outcome<Page>,
    /// Properties that were priced in another currency.
    pub(super) dropped: usize,
    pub(super) strays: Option<Strays>,
}

/// Properties whose links put them in another country than the destination.
pub(super) struct Strays {
    pub place: String,
    pub count: usize,
    pub were_dropped: bool,
}

/// One quote for each stay, in order. `search_for` is given the stay's position too.
pub async fn quotes_for<S: Search<Answer = Page>>(
    run: &mut Run<'_>,
    stays: &[Stay],
    search_for: impl Fn(usize, Stay) -> S,
    currency: Currency,
) -> Vec<Quote> {
    let job = |(position, stay): (usize, &Stay)| Job { search: search_for(position, *stay), purpose: Purpose::Live };
    let jobs = stays.iter().enumerate().map(job).collect_vec();
    let outcomes = run.send(&jobs, Patience::Hedge).await;
    stays
        .iter()
        .zip(outcomes)
        .map(|(stay, outcome)| Quote::new(*stay, outcome, currency, OtherCurrency::Fails))
        .collect()
}

/// The quote for a stay that is shown by itself.
pub async fn quote_alone(
    run: &mut Run<'_>,
    stay: Stay,
    search: impl Search<Answer = Page>,
    currency: Currency,
) -> Quote {
    let mut outcomes = run.send(&[Job { search, purpose: Purpose::Live }], Patience::Hedge).await;
    let outcome = outcomes.pop().unwrap_or(Outcome::NotSent(Unsent::Stopped));
    Quote::new(stay, outcome, currency, OtherCurrency::Stands)
}

impl Quote {
    fn new(stay: Stay, outcome: Outcome<Page>, asked: Currency, other_currency: OtherCurrency) -> Self {
        let Outcome::Answered(mut page) = outcome else {
            return Self { stay, currency: asked, outcome, dropped: 0, strays: None };
        };
        let stated = page.properties.iter().filter_map(|property| Some(property.total?.currency));
        let most_fitting = stated.find_or_first(|currency| *currency == asked).unwrap_or(asked);
        let currency = if other_currency == OtherCurrency::Stands { most_fitting } else { asked };

        let received = page.properties.len();
        page.properties.retain(|property| property.total.is_none_or(|total| total.currency == currency));
        let dropped = received - page.properties.len();
        let outcome = if most_fitting == currency {
            Outcome::Answered(page)
        } else {
            Outcome::Failed(Failure::lasting(&format!("the prices came in {most_fitting}, not {asked}")))
        };
        Self { stay, currency, outcome, dropped, strays: None }
    }

    /// A stray row can be the cheapest. Where most rows stray, it may be we who have misread the name, so they stay.
    pub fn without_strays(mut self, whereabouts: Option<&Whereabouts>) -> Self {
        let (Outcome::Answered(page), Some(whereabouts)) = (&mut self.outcome, whereabouts) else { return self };
        let is_stray = |property: &Property| property.country().is_some_and(|country| whereabouts.rules_out(country));
        let count = page.properties.iter().filter(|property| is_stray(property)).count();
        let were_dropped = 2 * count <= page.properties.len();
        if were_dropped {
            page.properties.retain(|property| !is_stray(property));
        }
        self.strays = (count > 0).then(|| Strays { place: whereabouts.name.clone(), count, were_dropped });
        self
    }

    pub fn page(&self) -> Option<&Page> {
        match &self.outcome {
            Outcome::Answered(page) => Some(page),
            _ => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.outcome {
            Outcome::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// It was answered, or would fail in the same way again.
    pub fn is_final(&self) -> bool {
        self.page().is_some() || self.failure().is_some_and(Failure::is_lasting)
    }

    /// Planned, and then not run.
    pub fn is_lost(&self) -> bool {
        matches!(self.outcome, Outcome::NotSent(reason) if reason.is_loss())
    }

    pub fn properties(&self) -> &[Property] {
        self.page().map_or(&[], |page| &page.properties)
    }

    pub fn state(&self) -> StayState {
        match &self.outcome {
            Outcome::NotSent(_) => StayState::NotSearched,
            Outcome::Failed(_) => StayState::SearchFailed,
            Outcome::Answered(page) if page.properties.is_empty() => StayState::NoAvailability,
            Outcome::Answered(_) if self.priced_count() == 0 => StayState::NoPrice,
            Outcome::Answered(_) => StayState::Ok,
        }
    }

    pub fn priced_count(&self) -> usize {
        self.properties().iter().filter_map(Property::comparable_total).count()
    }

    pub fn median(&self) -> Option<Money> {
        let totals = self.properties().iter().filter_map(Property::comparable_total);
        let totals = totals.sorted_by_key(|total| total.amount).collect_vec();
        let upper = *totals.get(totals.len() / 2)?;
        let lower = totals[(totals.len() - 1) / 2];
        Some(lower.plus(upper)?.per(2))
    }

    pub fn cheapest(&self) -> Option<&Property> {
        let priced = self.properties().iter().filter_map(|property| Some((property.comparable_total()?, property)));
        priced.min_by_key(|(total, _)| total.amount).map(|(_, property)| property)
    }

    pub fn lowest_total(&self) -> Option<Money> {
        self.cheapest()?.total
    }

    /// Properties with no comparable total come last. Ties keep the upstream's order.
    pub fn ranked(&self, ranking: Ranking) -> Vec<&Property> {
        let total = |property: &Property| property.comparable_total().map(|total| total.amount);
        let rating = |property: &Property| property.rating.map(|rating| (rating * 1000.0) as u64);
        let mut properties = self.properties().iter().collect_vec();
        match ranking {
            Ranking::AsListed => {}
            Ranking::LowestTotal => properties.sort_by_key(|property| total(property)),
            Ranking::HighestTotal => properties.sort_by_key(|property| Reverse(total(property))),
            Ranking::HighestRating => properties.sort_by_key(|property| Reverse(rating(property))),
        }
        properties.sort_by_key(|property| total(property).is_none());
        properties
    }
}
