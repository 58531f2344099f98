//! There and back: the ordinary return ticket for the winning dates, which is often cheaper than two one-ways.

use super::{Tour, TourWishes, paths::connects, tickets::Clocks};
use crate::{
    fanout::Run,
    model::Terms,
    schedule::{Grid, Length},
    search::flights::{Flights, Offer, PaidCalendars, Plan, Question, Route, carry_out, cheapest},
};

/// `None` for a day trip, which the upstream has no return ticket for.
pub(super) fn question_for(tour: &Tour, one_ways: &Question) -> Option<Question> {
    let [out, back] = tour.offers[..] else { return None };
    let route = one_ways.route(out.cell);
    let origins = vec![one_ways.origins[route.origin].clone()];
    let destinations = vec![one_ways.destinations[route.destination].clone()];
    let routes = Route::all(&origins, &destinations, true);
    let grid = Grid::new(vec![route.name.clone()], &[out.cell.date], vec![Length::Until(back.cell.date)], &[]);
    let terms = Terms { inbound: Some(one_ways.terms.outbound.clone()), ..one_ways.terms.clone() };
    (grid.size() > 0).then(|| Question {
        limits: one_ways.limits.clone(),
        // Its band is not worth a request.
        shortlist: Some(1),
        ..Question::by_price(origins, destinations, routes, grid, terms, one_ways.rows_per_search)
    })
}

pub(super) async fn search(question: Question, paid: PaidCalendars<'_>, run: &mut Run<'_>) -> Flights {
    let mut plan = Plan::of(&question, paid);
    let findings = carry_out(&question, &mut plan, paid, run).await;
    Flights { question, method: plan.method, findings, continuation: None }
}

/// The cheapest that keeps the times and the stay that were asked for.
pub(super) fn cheapest_that_fits<'a>(flights: &'a Flights, wishes: &TourWishes) -> Option<Offer<'a>> {
    let [out, back] = &wishes.orders.first()?[..] else { return None };
    let mut clocks = Clocks::default();
    let mut fits = |offer: &Offer| {
        let (outbound, inbound) = (&offer.fare.outbound, offer.fare.inbound.as_ref()?);
        let (_, lands) = clocks.moments_of(outbound)?;
        let (leaves, _) = clocks.moments_of(inbound)?;
        let keeps_the_times = out.times.allow(outbound) && back.times.allow(inbound);
        Some(keeps_the_times && connects(lands, leaves, back.nights_before.as_deref()))
    };
    cheapest(flights.findings.offers().filter(|offer| fits(offer) == Some(true)))
}
