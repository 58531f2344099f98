//! The reply for one stay.

use super::rows::property_row;
use crate::{
    fanout::Report,
    stays::{Quote, Ranking, Reason},
    text::counted,
    tools::{
        context::Context,
        coverage, refusals,
        reply::{Found, Reply},
        usage,
    },
    upstream::stays::Stay,
};
use itertools::Itertools;

/// How a stay's properties are shown.
#[derive(Clone, Copy)]
pub struct Listed {
    pub ranking: Ranking,
    pub limit: usize,
    pub verbose: bool,
}

impl Listed {
    pub fn write(self, reply: &mut Reply, stay: Stay, quote: &Quote) {
        let rows = quote
            .ranked(self.ranking)
            .take(self.limit)
            .map(|property| property_row(property, stay, quote, self.verbose));
        reply.set_results(&rows.collect_vec(), quote.properties().len());
        if let shifted @ 1.. = quote.properties().iter().filter(|property| property.is_for_other_dates).count() {
            let listings = counted(shifted, "listing");
            reply.say(format!(
                "The upstream priced {listings} for other dates. Those rank last and count in no figure."
            ));
        }
    }
}

/// `nothing` is what to say if the search was answered without a price.
pub fn write(
    context: &Context,
    mut reply: Reply,
    stay: Stay,
    quote: &Quote,
    listed: Listed,
    report: &Report,
    nothing: String,
) -> Result<Reply, Reply> {
    if quote.page().is_none()
        && let Some(refusal) = refusals::before_any_answer(context, report)
    {
        return Err(refusal);
    }
    reply.tally.requested = 1;
    reply.set("reason", quote.reason());
    reply.set("fetched_at", context.now);
    listed.write(&mut reply, stay, quote);
    if listed.ranking != Ranking::LowestTotal && quote.properties().len() > 1 {
        reply
            .set("cheapest", quote.cheapest().map(|(_, property)| property_row(property, stay, quote, listed.verbose)));
    }
    usage::report(&mut reply, context, &[report]);
    let found = match quote.reason() {
        Reason::Ok => Found::Rows,
        Reason::NoAvailability | Reason::NoPrice => {
            reply.say(nothing);
            Found::NothingAnywhere
        }
        Reason::SearchFailed => {
            reply.admit(format!("Cause: {}.", quote.failure().unwrap_or_default().trim_end_matches('.')));
            Found::OnlyFailures
        }
        Reason::NotSearched => {
            reply.admit(format!("The stay was not searched: {}.", coverage::cause(report)));
            coverage::retry_after(&mut reply, report);
            Found::NothingSoFar
        }
    };
    reply.conclude(found);
    Ok(reply)
}
