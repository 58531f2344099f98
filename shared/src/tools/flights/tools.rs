//! `search_oneway_flights` and `search_roundtrip_flights`.

use super::arguments::{OneWay, RoundTrip};
use crate::{
    replies::{Reply, Shape},
    search::{
        Notice, Refusal,
        flights::{self, Question},
    },
    tools::{
        arguments::{Schema, read},
        context::Context,
        definition::{Definition, Effect},
    },
};
use serde_json::Value;
use std::sync::LazyLock;

pub static ONE_WAY: Definition = Definition {
    name: "search_oneway_flights",
    title: "Search one-way flights",
    description: "Live one-way fares from Google Flights, for one date or many and for several origins and \
        destinations, in one call. Wide questions are scouted with price calendars and the promising dates \
        confirmed live. Each fare has a booking link and, where Google gives a range, a low, typical or high \
        verdict. Prices cover the whole party; bags are unknown.",
    input_schema: LazyLock::new(Schema::of::<OneWay>),
    shape: Shape::Flights,
    effect: Effect::Searches,
    offered: |product, _| product.has_flights(),
};

pub static ROUND_TRIP: Definition = Definition {
    name: "search_roundtrip_flights",
    title: "Search round-trip flights",
    description: "Live round-trip fares from Google Flights, each with one total and one booking link. One call \
        covers many dates, trip lengths, origins and destinations, such as 5-7 nights in Rome or Athens on any day \
        in May. Each fare has, where Google gives a range, a low, typical or high verdict. Prices cover the whole \
        party; bags are unknown.",
    input_schema: LazyLock::new(Schema::of::<RoundTrip>),
    shape: Shape::Flights,
    effect: Effect::Searches,
    offered: |product, _| product.has_flights(),
};

pub async fn one_way(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let mut notes = Vec::new();
    let question = read::<OneWay>(arguments)?.question(context.into(), &mut notes)?;
    answer(context, question, notes).await
}

pub async fn round_trip(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let mut notes = Vec::new();
    let question = read::<RoundTrip>(arguments)?.question(context.into(), &mut notes)?;
    answer(context, question, notes).await
}

async fn answer(context: &Context<'_>, question: Question, notes: Vec<Notice>) -> Result<Reply, Refusal> {
    let wallet = context.wallet(question.max_searches);
    let answer = flights::search(question, &wallet, &context.app.calendars).await?;
    Ok(context.reply(&answer.after(notes)))
}
