//! What is known of each leg by itself, for when no tour is whole.

use super::layout::Step;
use crate::{
    model::Amount,
    places::Code,
    schedule::{Cell, Series},
    search::{
        LegState,
        flights::{Findings, Offer, Question, State, cheapest},
    },
};
use itertools::Itertools;
use jiff::civil::Date;

pub struct LegFindings<'a> {
    pub from: Vec<Code>,
    pub to: Vec<Code>,
    pub state: LegState,
    pub cheapest: Option<Offer<'a>>,
    pub lowest_estimate: Option<(Amount, Date)>,
}

impl<'a> LegFindings<'a> {
    pub(super) fn of(step: &Step, question: &Question, findings: &'a Findings) -> Self {
        let cell = |(route, date): (&usize, &Date)| Cell { series: Series { route: *route, length: 0 }, date: *date };
        let cells = step.routes.iter().cartesian_product(&step.dates).map(cell).collect_vec();
        let states = cells.iter().map(|cell| findings.state(*cell)).collect_vec();
        let cheapest = cheapest(findings.offers().filter(|offer| cells.contains(&offer.cell)));
        let estimates = cells.iter().filter_map(|cell| Some((*findings.estimates.get(cell)?, cell.date)));
        let lowest_estimate = if cheapest.is_none() { estimates.min() } else { None };

        let state = if cheapest.is_some() {
            LegState::Ok
        } else if states.contains(&State::Failed) {
            LegState::Failed
        } else if states.iter().any(|state| matches!(state, State::FilteredOut(_))) {
            LegState::FilteredOut
        } else if states.iter().any(|state| matches!(state, State::Estimated(_))) && !states.contains(&State::NoFlights)
        {
            LegState::Estimated
        } else if states.contains(&State::NoFlights) {
            LegState::NoFlights
        } else {
            LegState::NotSearched
        };
        let routes = || step.routes.iter().map(|route| &question.routes[*route]);
        Self {
            from: routes().map(|route| question.origins[route.origin].code).unique().collect(),
            to: routes().map(|route| question.destinations[route.destination].code).unique().collect(),
            state,
            cheapest,
            lowest_estimate,
        }
    }
}
