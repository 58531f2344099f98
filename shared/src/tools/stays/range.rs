//! The reply for several stays: figures for each, and the full list for the cheapest.

use super::{rows::property_row, single::Listed};
use crate::{
    fanout::Report,
    money::Price,
    schedule::{Cell, Grid},
    stays::{Quote, Reason},
    tools::{
        arguments::{Given, dates},
        context::Context,
        coverage::Coverage,
        refusals,
        reply::{Found, MOST_BYTES, Reply},
        usage,
    },
    upstream::stays::{Property, Stay},
};
use itertools::Itertools;
use serde_json::{Map, Value, json, value::to_raw_value};
use std::collections::{BTreeMap, BTreeSet};

/// What each stay keeps of its cheapest row, as the reply gets tighter. The first keeps all.
const ROW_DETAIL: [&[&str]; 3] = [&[], &["name", "matched_name", "price", "review_score", "link"], &["name", "price"]];

pub fn stay_of(grid: &Grid, cell: Cell) -> Stay {
    Stay { checkin_date: cell.date, checkout_date: grid.end(cell).unwrap_or(cell.date) }
}

pub struct Range<'a> {
    pub grid: &'a Grid,
    pub quotes: BTreeMap<Cell, Quote>,
    pub listed: Listed,
    pub by_name: bool,
    pub given: &'a Given,
}

/// A priced stay.
struct Winner<'a> {
    total: Price,
    stay: Stay,
    property: &'a Property,
    quote: &'a Quote,
}

impl Range<'_> {
    pub fn write(&self, context: &Context, mut reply: Reply, report: &Report, nothing: String) -> Result<Reply, Reply> {
        let answered = self.quotes.values().filter(|quote| quote.page().is_some()).count();
        if answered == 0
            && let Some(refusal) = refusals::before_any_answer(context, report)
        {
            return Err(refusal);
        }
        let winners = self.winners();
        let cheapest = winners.first();
        reply.set("fetched_at", context.now);
        reply.set("cheapest_overall", cheapest.map(|winner| self.describe(winner)));
        // The lowest total is nearly always the shortest stay.
        if self.grid.cells().map(|cell| self.grid.nights(cell)).dedup().nth(1).is_some() {
            let each_length =
                winners.iter().unique_by(|winner| winner.stay.nights()).sorted_by_key(|winner| winner.stay.nights());
            let entry = |winner: &Winner| (winner.stay.nights().to_string(), self.describe_briefly(winner));
            reply.set("cheapest_by_nights", each_length.map(entry).collect::<Map<_, _>>());
        }
        reply.set("results_for_stay", cheapest.map(|winner| dates_of(winner.stay)));
        match cheapest {
            Some(winner) => self.listed.write(&mut reply, winner.stay, winner.quote),
            None if answered > 0 => reply.say(nothing),
            None => {}
        }
        let coverage = self.coverage(&mut reply, context, report);
        reply.set("search_coverage", coverage);
        usage::report(&mut reply, context, &[report]);
        self.write_stays(&mut reply);

        let failed = self.quotes.values().any(|quote| quote.failure().is_some());
        reply.conclude(match cheapest {
            Some(_) => Found::Rows,
            None if answered == self.grid.size() => Found::NothingAnywhere,
            None if answered == 0 && failed => Found::OnlyFailures,
            None => Found::NothingSoFar,
        });
        Ok(reply)
    }

    fn reason(&self, cell: Cell) -> Reason {
        self.quotes.get(&cell).map_or(Reason::NotSearched, Quote::reason)
    }

    /// Lowest total first, then earliest.
    fn winners(&self) -> Vec<Winner<'_>> {
        let priced = self.quotes.iter().filter_map(|(cell, quote)| {
            let (total, property) = quote.cheapest()?;
            Some(Winner { total, stay: stay_of(self.grid, *cell), property, quote })
        });
        priced.sorted_by_key(|winner| (winner.total, winner.stay)).collect()
    }

    fn describe(&self, winner: &Winner) -> Value {
        let mut entry = dates_of(winner.stay);
        entry["total"] = json!(winner.total);
        entry["price_per_night"] = json!(winner.total.per(winner.stay.nights()));
        entry["currency"] = json!(winner.quote.currency);
        entry["property"] = property_row(winner.property, winner.stay, winner.quote, self.listed.verbose).into();
        entry
    }

    fn describe_briefly(&self, winner: &Winner) -> Value {
        let mut entry = self.describe(winner);
        entry["property"] = with_only(&entry["property"], if self.listed.verbose { &[] } else { ROW_DETAIL[1] });
        entry
    }

    /// Every stay in full if that fits. If not, their rows are shortened, and then the unsearched are left out.
    fn write_stays(&self, reply: &mut Reply) {
        let room = MOST_BYTES.saturating_sub(reply.size());
        let (all, brief, briefest) = (ROW_DETAIL[0], ROW_DETAIL[1], ROW_DETAIL[2]);
        // No entry is under 200 bytes, so more than this cannot fit.
        let most_entries = room / 200 + 1;
        let was_searched = |cell: Cell| self.reason(cell) != Reason::NotSearched;
        let cells = self.grid.cells().sorted_by_key(|cell| stay_of(self.grid, *cell)).enumerate();
        let may_be_shown = cells.filter(|(place, cell)| *place < most_entries || was_searched(*cell));
        let mut entries = may_be_shown.map(|(_, cell)| (was_searched(cell), self.entry(cell))).collect_vec();
        let rows = entries.iter_mut().map(|(_, entry)| entry["cheapest"].take()).collect_vec();
        let mut last_step = 0;
        for (step, (keys, with_unsearched)) in
            [(all, true), (brief, true), (briefest, true), (brief, false), (briefest, false)].into_iter().enumerate()
        {
            for ((_, entry), row) in entries.iter_mut().zip(&rows) {
                entry["cheapest"] = with_only(row, keys);
            }
            let shown = entries.iter().filter(|(searched, _)| with_unsearched || *searched).map(|(_, entry)| entry);
            let shown = shown.take(if with_unsearched { most_entries } else { usize::MAX }).collect_vec();
            let json = to_raw_value(&shown).unwrap_or_default();
            let is_settled = json.get().len() <= room || (self.listed.verbose && shown.len() == self.grid.size());
            reply.set("stays", json);
            last_step = step;
            if is_settled {
                break;
            }
        }
        match last_step {
            0 => {}
            1 | 2 => reply.say("To keep the reply small, each stay's cheapest row is shortened."),
            _ => reply
                .say("To keep the reply small, stays lists only the stays that were searched, with shortened rows."),
        }
    }

    /// Counts are null, not 0, where nothing is known: 0 would read as "no rooms".
    fn entry(&self, cell: Cell) -> Value {
        let (stay, reason) = (stay_of(self.grid, cell), self.reason(cell));
        let quote = self.quotes.get(&cell).filter(|quote| quote.page().is_some());
        let cheapest = quote.and_then(|quote| Some((quote.cheapest()?, quote)));
        let total = cheapest.map(|((total, _), _)| total);
        let mut entry = json!({
            "checkin_date": stay.checkin_date,
            "checkout_date": stay.checkout_date,
            "nights": stay.nights(),
            "search_status": reason.status(),
            "reason": reason,
            "property_count": quote.map(|quote| quote.properties().len()),
            "priced_count": quote.map(|quote| quote.totals().len()),
            "cheapest_total": total,
            "price_per_night": total.map(|total| total.per(stay.nights())),
            "median_total": quote.and_then(Quote::median),
            "currency": cheapest.map(|(_, quote)| quote.currency),
            "cheapest": cheapest.map(|((_, property), quote)| property_row(property, stay, quote, self.listed.verbose)),
        });
        if self.by_name {
            entry["availability"] = json!(super::hotels::availability(reason));
        }
        entry
    }

    fn coverage(&self, reply: &mut Reply, context: &Context, report: &Report) -> Value {
        let was_searched = |cell| self.reason(cell) != Reason::NotSearched;
        let searched = self
            .quotes
            .keys()
            .filter(|cell| was_searched(**cell))
            .map(|cell| stay_of(self.grid, *cell))
            .sorted()
            .collect_vec();
        let summary = Coverage {
            requested: self.grid.size(),
            searched: searched.len(),
            failures: self
                .quotes
                .iter()
                .filter_map(|(cell, quote)| Some((self.grid.label(*cell), quote.failure()?.into())))
                .collect(),
            lost: self.quotes.values().filter(|quote| quote.is_lost()).count(),
            unsearched: self.grid.size() - searched.len(),
        };
        let mut coverage = summary.report(reply, context, report);
        coverage["checkin_dates_searched"] =
            json!(searched.iter().map(|stay| stay.checkin_date).collect::<BTreeSet<_>>());
        coverage["stays_searched"] = json!(searched);
        let missing = |cell| matches!(self.reason(cell), Reason::SearchFailed | Reason::NotSearched);
        if let Some(remainder) = self.grid.remainder(missing, |routes| routes) {
            coverage["continue_with"] = dates::narrowed(self.given, "checkin", &remainder).into();
        }
        coverage
    }
}

fn dates_of(stay: Stay) -> Value {
    json!({ "checkin_date": stay.checkin_date, "checkout_date": stay.checkout_date, "nights": stay.nights() })
}

/// No keys means all of them.
fn with_only(row: &Value, keys: &[&str]) -> Value {
    let Some(fields) = row.as_object().filter(|_| !keys.is_empty()) else { return row.clone() };
    fields.iter().filter(|(key, _)| keys.contains(&key.as_str())).map(|(key, value)| (key, value.clone())).collect()
}
