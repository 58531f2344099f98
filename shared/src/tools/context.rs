//! What a tool has to work with, and how it gets a run that somebody pays for.

use super::{allowance, refusals, reply::Reply};
use crate::{
    App,
    clock::utc_date,
    credentials::{Credentials, Payer},
    fanout::{Budget, BudgetSource, Call, Purse, Run},
    settings::Site,
    upstream::Listing,
};
use jiff::{Timestamp, civil::Date};

pub struct Context<'a> {
    pub app: &'a App,
    pub site: &'a Site,
    pub credentials: &'a Credentials,
    pub call: Call<'a>,
    /// Ties a reply to its log line.
    pub id: String,
    pub now: Timestamp,
}

/// The size of a plan.
#[derive(Clone, Copy)]
pub struct Demand {
    pub calendars: usize,
    pub cells: usize,
    pub max_searches: Option<usize>,
}

impl<'a> Context<'a> {
    pub fn new(app: &'a App, site: &'a Site, credentials: &'a Credentials, call: Call<'a>) -> Self {
        let now = app.clock.now();
        let now = Timestamp::from_second(now.as_second()).unwrap_or(now);
        Self { app, site, credentials, call, id: format!("{:016x}", rand::random::<u64>()), now }
    }

    pub fn today(&self) -> Date {
        utc_date(self.now)
    }

    /// On a local server, `RAPIDAPI_KEY` is the caller's own.
    pub fn pays_own_way(&self, listing: Listing) -> bool {
        self.credentials.own_key(listing).is_some()
            || (matches!(self.credentials.payer, Payer::Server(_)) && self.app.settings.is_local)
    }

    /// The caller's key, or the operator's `RAPIDAPI_KEY`. Never the allowance.
    pub fn purse(&self, listing: Listing) -> Result<Purse, Reply> {
        let key = match (self.credentials.own_key(listing), &self.credentials.payer) {
            (Some(found), _) => &found.key,
            (None, Payer::Server(key)) => key,
            (None, _) => return Err(refusals::no_key(self, listing)),
        };
        Ok(Purse { key: key.clone(), meter: None })
    }

    pub fn budget(&self, listing: Listing, demand: Demand) -> Budget {
        let limits = self.call.limits();
        match demand.max_searches {
            Some(requests) => Budget::explicit(requests),
            None if self.pays_own_way(listing) => Budget::for_own_key(limits, demand.calendars, demand.cells),
            None => Budget::with_spare(limits.default_budget, BudgetSource::Default),
        }
    }

    /// A run on whoever pays, the free allowance included. That is reserved before anything is sent: all of a scan,
    /// or a scout's calendars and one live search.
    pub async fn run(&self, listing: Listing, demand: Demand) -> Result<Run<'_>, Reply> {
        let Some(free) = self.credentials.allowance(listing) else {
            return Ok(self.call.run(listing, self.purse(listing)?, self.budget(listing, demand)));
        };
        let usual = self.budget(listing, demand);
        let budget = Budget { planned: usual.planned.min(free.left()), source: BudgetSource::Trial, ..usual };
        let whole = if demand.calendars > 0 { demand.calendars + 1 } else { demand.cells };
        // With `max_searches` the caller has asked for a sample, which the first wave reserves for itself.
        let needed = demand.max_searches.map_or(whole.min(usual.planned), |_| 0);
        let mut run = self.call.run(listing, Purse { key: free.trial.key.clone(), meter: Some(free.clone()) }, budget);
        if needed.max(1) <= free.left() && run.secure(needed).await {
            Ok(run)
        } else if free.left() == 0 {
            Err(allowance::exhausted(self, listing, free))
        } else {
            Err(allowance::too_large(self, listing, free, demand, whole))
        }
    }

    /// One search on a key that the caller brought, for tools that never spend the operator's.
    pub fn own_run(&self, listing: Listing) -> Option<Run<'_>> {
        let purse = Purse { key: self.credentials.own_key(listing)?.key.clone(), meter: None };
        Some(self.call.run(listing, purse, Budget::explicit(Budget::ONE_AND_A_RETRY)))
    }
}
