//! `compare_hotel_rates`: one stay, priced on each source that the caller has a key for.

use super::{
    arguments::{Destination, Filters, OneStay, Party, SeenFrom},
    rows::property_row,
};
use crate::{
    fanout::Report,
    stays::{self, Quote, Ranking, Reason},
    text::counted,
    tools::{
        Definition,
        arguments::{Choice, List, OneOf, Problem, Schema, arguments, read},
        context::Context,
        coverage, refusals,
        reply::{Found, Reply, output_schema},
        usage,
    },
    upstream::{
        Listing, Refusal,
        stays::{HomeFilters, HomeSearch, HotelOrder, HotelSearch, Stay, Target},
    },
};
use futures_util::future::join_all;
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::sync::LazyLock;

const TOP_ROWS: usize = 3;

pub static COMPARE: Definition = Definition {
    name: "compare_hotel_rates",
    title: "Compare Booking.com and Airbnb",
    description: "Prices one stay on Booking.com and Airbnb at once, with the lowest and median total of each \
        source's first page. A source with no key is listed in providers_skipped, and a failed one as degraded. \
        caveats has what differs between the sources. limit is per source. It needs the caller's own key.",
    input_schema: LazyLock::new(Schema::of::<Asked>),
    output_schema: LazyLock::new(|| output_schema(&[("providers", "array"), ("providers_skipped", "array")])),
    offered: |product, settings| product.has_hotels() && settings.offers_compare,
    answer: |context, arguments| Box::pin(answer(context, arguments)),
};

type Asked = ((Destination, OneStay), (Party, (Sources, SeenFrom)));

arguments! {
    struct Sources {
        /// Default both.
        providers: List<OneOf<Listing>, 8>,
        /// Applied to Booking.com only.
        filters: Filters,
    }
}

impl Choice for Listing {
    const NAMES: &[(&str, Self)] = &[("booking", Self::Booking), ("airbnb", Self::Airbnb)];
    const ALIASES: &[(&str, Self)] = &[("booking.com", Self::Booking)];
}

/// A source that was sent a request.
struct Source {
    quote: Quote,
    report: Report,
}

async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Reply> {
    let (((place, dates), (party, (sources, SeenFrom { price_as_seen_from: seen_from }))), given) =
        read::<Asked>(arguments)?;
    let (stay, guests) = (dates.stay(context.today())?, party.guests());
    let listings =
        sources.providers.unwrap_or(vec![Listing::Booking, Listing::Airbnb]).into_iter().unique().collect_vec();
    let booking_only =
        ["filters", "price_as_seen_from"].into_iter().filter(|name| given.contains_key(*name)).collect_vec();
    if let Some(name) = booking_only.first().filter(|_| !listings.contains(&Listing::Booking)) {
        return Err(Problem::new(name, "applies to Booking.com only. Remove it, or add booking to providers").into());
    }

    // Airbnb cannot sort a whole destination by price, so both sources give their usual first page.
    let filters = sources.filters.into_iter().flatten().unique().collect();
    let target = Target::Destination {
        name: place.destination.clone(),
        filters,
        budget_per_night: None,
        order: HotelOrder::Best,
    };
    let (target, destination, no_filters) = (&target, &place.destination, &HomeFilters::default());
    let price = |listing: Listing| async move {
        let mut run = context.own_run(listing)?;
        let quote = match listing {
            Listing::Airbnb => {
                stays::search_one(
                    &mut run,
                    HomeSearch { destination, stay, guests, filters: no_filters },
                    guests.currency,
                )
                .await
            }
            _ => stays::search_one(&mut run, HotelSearch { target, stay, guests, seen_from }, guests.currency).await,
        };
        Some(Source { quote, report: run.finish().await })
    };
    let answers = join_all(listings.iter().copied().map(price)).await;

    let (mut called, mut skipped) = (Vec::new(), Vec::new());
    for (listing, source) in listings.iter().zip(&answers) {
        match source.as_ref().map(|source| (source, source.report.refusal)) {
            None => skipped.push((*listing, "no_key")),
            Some((_, Some(Refusal::WrongKey))) => skipped.push((*listing, "key_rejected")),
            Some((_, Some(Refusal::NotSubscribed))) => skipped.push((*listing, "not_subscribed")),
            Some((source, _)) => called.push(source),
        }
    }
    let reports = answers.iter().flatten().map(|source| &source.report).collect_vec();
    let mut reply = match reports.first() {
        None => refusals::no_key(context, listings[0]),
        Some(report) if called.is_empty() => refusals::before_any_answer(context, report).unwrap_or_default(),
        Some(_) => Reply::default(),
    };
    reply.tally.requested = listings.len();
    reply.set("caveats", caveats(&called, &booking_only));
    reply.set("destination", destination);
    reply.set("checkin_date", stay.checkin_date);
    reply.set("checkout_date", stay.checkout_date);
    reply.set("nights", stay.nights());
    reply.set("adults", guests.adults);
    reply.set("children", guests.children);
    reply.set("currency", guests.currency);
    reply.set("fetched_at", context.now);
    let rows = |source: &Source, most| source.rows(stay, most, party.is_verbose());
    reply.set("providers", called.iter().map(|source| source.summary(context, rows(source, TOP_ROWS))).collect_vec());
    let skip = |&(listing, reason): &(Listing, &str)| json!({ "provider": listing.id(), "reason": reason, "subscribe_url": context.site.signup_url(listing) });
    reply.set("providers_skipped", skipped.iter().map(skip).collect_vec());
    let total = called.iter().map(|source| source.quote.properties().len()).sum();
    reply.set_results(&called.iter().flat_map(|source| rows(source, place.rows())).collect_vec(), total);
    usage::report(&mut reply, context, &reports);
    if !called.is_empty() {
        for source in &called {
            refusals::explain(&mut reply, context, &source.report);
        }
        conclude(&mut reply, &called, &skipped);
    }
    Ok(reply)
}

fn conclude(reply: &mut Reply, called: &[&Source], skipped: &[(Listing, &str)]) {
    for (listing, reason) in skipped {
        reply.admit(format!(
            "{} was not searched ({reason}); providers_skipped has the link to subscribe.",
            listing.id()
        ));
    }
    for source in called {
        if let Some(cause) = source.cause_of_failure() {
            reply.admit(format!(
                "{} gave no answer ({cause}), which does not mean that it has no rooms.",
                source.report.listing.id()
            ));
        }
        coverage::retry_after(reply, &source.report);
    }
    reply.conclude(if called.iter().any(|source| source.quote.reason() == Reason::Ok) {
        Found::Rows
    } else if called.iter().all(|source| source.quote.page().is_none()) {
        Found::OnlyFailures
    } else {
        Found::NothingAnywhere
    });
}

/// What to read before calling one source cheaper.
fn caveats(called: &[&Source], booking_only: &[&str]) -> Vec<String> {
    let mut caveats =
        vec!["Figures cover each source's first page in its usual order, not all that it sells.".to_owned()];
    if called.len() > 1 {
        caveats.push(
            "Booking.com rates out of 10 and Airbnb out of 5, on different habits; the scores do not convert.".into(),
        );
        caveats.push("Booking.com totals include taxes. Airbnb totals include fees, and may not include taxes.".into());
        if !booking_only.is_empty() {
            caveats.push(format!("{} applied to Booking.com only.", booking_only.join(" and ")));
        }
    }
    let currencies =
        called.iter().filter(|source| source.quote.reason() == Reason::Ok).map(|source| source.quote.currency).dedup();
    if let Some((one, other)) = currencies.collect_tuple() {
        caveats.push(format!(
            "The sources answered in {one} and {other}, so their totals are not comparable. Nothing was converted."
        ));
    }
    for source in called {
        if let shifted @ 1.. = source.quote.properties().iter().filter(|property| property.is_for_other_dates).count() {
            let (name, listings) = (source.report.listing.id(), counted(shifted, "listing"));
            caveats.push(format!("{name} priced {listings} for other dates, which count in no figure."));
        }
    }
    caveats
}

impl Source {
    fn rating_scale(&self) -> u8 {
        if self.report.listing == Listing::Airbnb { 5 } else { 10 }
    }

    fn cause_of_failure(&self) -> Option<String> {
        match (self.quote.reason(), self.report.refusal) {
            (_, Some(Refusal::QuotaSpent)) => Some("quota_exhausted".into()),
            (Reason::NotSearched, _) => Some(coverage::cause(&self.report)),
            _ => self.quote.failure().map(String::from),
        }
    }

    fn rows(&self, stay: Stay, most: usize, verbose: bool) -> Vec<Map<String, Value>> {
        let rows = self.quote.ranked(Ranking::LowestTotal).take(most).map(|property| {
            let mut row = property_row(property, stay, &self.quote, verbose);
            row.extend([
                ("provider".into(), self.report.listing.id().into()),
                ("rating_scale".into(), self.rating_scale().into()),
            ]);
            row
        });
        rows.collect()
    }

    fn summary(&self, context: &Context, top: Vec<Map<String, Value>>) -> Value {
        let quote = &self.quote;
        let of_cheapest = |key: &str| quote.cheapest().and_then(|_| top.first()?.get(key));
        let failure = self.cause_of_failure();
        json!({
            "provider": self.report.listing.id(),
            "search_status": if failure.is_some() { "degraded" } else { quote.reason().status() },
            "search_reason": failure.map_or(json!(quote.reason()), Value::from),
            "count": quote.page().map(|_| quote.totals().len()),
            "cheapest_total": quote.cheapest().map(|(total, _)| total),
            "cheapest_name": of_cheapest("name"),
            "cheapest_link": of_cheapest("link"),
            "median_total": quote.median(),
            "currency": quote.page().map(|_| quote.currency),
            "rating_scale": self.rating_scale(),
            "taxes_included": (self.report.listing == Listing::Booking).then_some(true),
            "retrieved_at": quote.page().map(|_| context.now),
            "top": top,
        })
    }
}
