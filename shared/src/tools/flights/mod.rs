//! `search_oneway_flights` and `search_roundtrip_flights`.

pub(super) mod arguments;
mod calendar;
mod party;
pub(super) mod question;
pub(super) mod reply;
pub(super) mod rows;
pub(super) mod summaries;

use super::{
    Definition,
    arguments::{Schema, read},
    context::{Context, Demand},
    reply::{Reply, output_schema},
};
use crate::{
    flights::{self, Plan},
    upstream::Listing,
};
use arguments::{OneWay, RoundTrip};
use question::Asked;
use serde_json::Value;
use std::sync::LazyLock;

pub(super) static ONE_WAY: Definition = Definition {
    name: "search_oneway_flights",
    title: "Search one-way flights",
    description: "Live one-way fares from Google Flights, for one date or many and for several origins and \
        destinations, in one call. Wide questions are scouted with price calendars and the promising dates \
        confirmed live. Each fare has a booking link and, where Google gives a range, a low, typical or high \
        verdict. Prices cover the whole party; bags are unknown.",
    input_schema: LazyLock::new(Schema::of::<OneWay>),
    output_schema: LazyLock::new(flights_schema),
    offered: |product, _| product.has_flights(),
    answer: |context, arguments| {
        Box::pin(async move {
            let (arguments, given) = read::<OneWay>(arguments)?;
            answer(context, Asked::one_way(arguments, given, context)?).await
        })
    },
};

pub(super) static ROUND_TRIP: Definition = Definition {
    name: "search_roundtrip_flights",
    title: "Search round-trip flights",
    description: "Live round-trip fares from Google Flights, each with one total and one booking link. One call \
        covers many dates, trip lengths, origins and destinations, such as 5-7 nights in Rome or Athens on any day \
        in May. Each fare has, where Google gives a range, a low, typical or high verdict. Prices cover the whole \
        party; bags are unknown.",
    input_schema: LazyLock::new(Schema::of::<RoundTrip>),
    output_schema: LazyLock::new(flights_schema),
    offered: |product, _| product.has_flights(),
    answer: |context, arguments| {
        Box::pin(async move {
            let (arguments, given) = read::<RoundTrip>(arguments)?;
            answer(context, Asked::round_trip(arguments, given, context)?).await
        })
    },
};

fn flights_schema() -> Value {
    output_schema(
        &["query", "highlights", "by_destination", "price_calendar", "search_coverage"].map(|key| (key, "object")),
    )
}

async fn answer(context: &Context<'_>, asked: Asked) -> Result<Reply, Reply> {
    let question = &asked.question;
    let mut plan = Plan::of(question);
    // The allowance counts requests, so a scout can fit where a scan does not.
    if let Some(free) = context.credentials.allowance(Listing::Flights).filter(|_| asked.max_searches.is_none())
        && (plan.calendars() > 0 || question.grid.size() > free.left())
    {
        plan = plan.leanest().filter(|scout| scout.calendars() + 1 < question.grid.size()).unwrap_or(plan);
    }
    let demand = Demand { calendars: plan.calendars(), cells: question.grid.size(), max_searches: asked.max_searches };
    let mut run = context.run(Listing::Flights, demand).await?;
    let findings = flights::search(question, &mut plan, &mut run).await;
    reply::write(context, &asked, plan.method, &findings, &run.finish().await)
}
