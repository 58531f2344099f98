//! Who pays for a call, with one cap and one deadline for all of its listings. Every run is opened and closed here.

use super::{Answer, FreeSearches, KeyProblem, Notice, Refusal, Spend, Spent};
use crate::{
    accounts::Allowance,
    credentials::{Credentials, MissingKey, Payer},
    fanout::{Billing, Budget, BudgetSource, Call, Meter, Run},
    lock::lock,
    upstream::{ApiKey, Fingerprint, Listing},
};
use sha2::{Digest, Sha256};
use std::sync::{Arc, Mutex};

pub struct Wallet<'a> {
    credentials: &'a Credentials,
    call: &'a Call<'a>,
    /// On a local server, `RAPIDAPI_KEY` is the caller's own.
    is_local: bool,
    /// `max_searches`.
    cap: Option<usize>,
    spent: Mutex<Vec<Spent>>,
}

/// What a plan would like to send to one listing.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub calendars: usize,
    pub combinations: usize,
    /// With calendars, bought or reused, most combinations need no search.
    pub is_scouted: bool,
    /// Further searches of the same combinations, which their first answers may call for.
    pub second_looks: usize,
    /// Lowers the default budget, for a search that has no use for all of it.
    pub at_most: Option<usize>,
    /// The part of the cap that a later listing needs.
    pub kept_for_later: usize,
}

impl<'a> Wallet<'a> {
    pub fn new(credentials: &'a Credentials, call: &'a Call<'a>, is_local: bool, cap: Option<usize>) -> Self {
        Self { credentials, call, is_local, cap, spent: Mutex::default() }
    }

    pub fn cap(&self) -> Option<usize> {
        self.cap
    }

    /// How many free searches are left, if the allowance is what would pay.
    pub fn free_searches_left(&self, listing: Listing) -> Option<usize> {
        self.credentials.allowance(listing).map(|allowance| allowance.left())
    }

    /// Refuses unless a key pays for this listing: the caller's, or the operator's `RAPIDAPI_KEY`.
    fn require_key(&self, listing: Listing) -> Result<&'a ApiKey, Refusal> {
        match (self.credentials.own_key(listing), &self.credentials.payer) {
            (Some(found), _) => Ok(&found.key),
            (None, Payer::Server(key)) => Ok(key),
            (None, _) => Err(self.key_needed(listing).into()),
        }
    }

    /// Refuses a call that no key pays for, and a default call on a plan that is known to have nothing left.
    pub fn require_room(&self, listing: Listing) -> Result<(), Refusal> {
        let key = self.require_key(listing)?;
        if self.cap.is_some() {
            return Ok(());
        }
        match self.call.known_plan(key, listing) {
            Some(plan) if plan.is_spent && !self.is_callers_key(listing) => {
                Err(Notice::KeyNeeded { listing, problem: KeyProblem::ServerKeyRefused }.into())
            }
            Some(plan) if plan.is_spent => Err(Notice::PlanSpent { listing }.into()),
            Some(plan) if plan.left == 0 => Err(Notice::PlanAtQuota { listing }.into()),
            _ => Ok(()),
        }
    }

    /// Who pays for flights. Nothing that one payer bought may be served to another.
    pub fn payer(&self) -> Fingerprint {
        match self.credentials.allowance(Listing::Flights) {
            Some(allowance) => self.payer_with(Some(&allowance.trial.key)),
            None => self.payer_with(self.require_key(Listing::Flights).ok()),
        }
    }

    /// The key alone would not do: all free accounts spend the operator's.
    fn payer_with(&self, key: Option<&ApiKey>) -> Fingerprint {
        let key = key.map(ApiKey::fingerprint).unwrap_or_default();
        Sha256::new().chain_update(self.credentials.caller()).chain_update(key).finalize().into()
    }

    fn billing(&self, key: &ApiKey, meter: Option<Arc<dyn Meter>>) -> Billing {
        Billing { key: key.clone(), payer: self.payer_with(Some(key)), meter }
    }

    /// A run on whoever pays, the free allowance included.
    pub async fn open(&self, listing: Listing, demand: Demand) -> Result<Run<'a>, Refusal> {
        let budget = self.budget(listing, demand);
        if let Some(allowance) = self.credentials.allowance(listing) {
            return self.open_free(listing, demand, budget, allowance).await;
        }
        let billing = self.billing(self.require_key(listing)?, None);
        Ok(Run::new(self.call, listing, billing, budget))
    }

    /// One search on a key that the caller brought, for tools that never spend the operator's.
    pub fn open_own(&self, listing: Listing) -> Option<Run<'a>> {
        let billing = self.billing(&self.credentials.own_key(listing)?.key, None);
        Some(Run::new(self.call, listing, billing, Budget::explicit(Budget::ONE_AND_A_RETRY)))
    }

    /// Settles the run's accounts, and adds it to what the call has spent.
    pub async fn close(&self, run: Run<'_>) -> Spent {
        let report = run.finish().await;
        let listing = report.listing;
        let is_callers_key = self.is_callers_key(listing);
        if let (Some(denial), false) = (report.denial, is_callers_key) {
            tracing::error!(?denial, listing = listing.id(), "RapidAPI refused the operator's key");
        }
        let spent = Spent {
            report,
            is_callers_key,
            key_looks_cut_short: self.credentials.own_key(listing).is_some_and(|found| found.key.looks_cut_short()),
            allowance: self.credentials.allowance(listing).map(|allowance| free_searches(allowance)),
        };
        lock(&self.spent).push(spent.clone());
        spent
    }

    pub fn spend(&self) -> Spend {
        let mut listings = lock(&self.spent).clone();
        // Listings that ran side by side end in any order.
        listings.sort_by_key(|spent| spent.report.listing);
        let allowance = listings.iter().find_map(|spent| spent.allowance);
        Spend { listings, cap: self.cap, allowance }
    }

    pub(super) fn key_needed(&self, listing: Listing) -> Notice {
        Notice::KeyNeeded { listing, problem: self.missing_key() }
    }

    /// Why the caller has no key of their own.
    pub(super) fn missing_key(&self) -> KeyProblem {
        match self.credentials.payer {
            Payer::Nobody(MissingKey::Disconnected) => KeyProblem::Disconnected,
            Payer::Nobody(MissingKey::NoStoredKey) => KeyProblem::NoneStored,
            Payer::Free { .. } => KeyProblem::NotFree,
            _ => KeyProblem::NoneSent,
        }
    }

    fn is_callers_key(&self, listing: Listing) -> bool {
        let is_local_key = self.is_local && matches!(self.credentials.payer, Payer::Server(_));
        is_local_key || self.credentials.own_key(listing).is_some()
    }

    fn budget(&self, listing: Listing, demand: Demand) -> Budget {
        if let Some(cap) = self.cap {
            let already_sent: usize = lock(&self.spent).iter().map(|spent| spent.report.sent).sum();
            return Budget::explicit(cap.saturating_sub(already_sent + demand.kept_for_later));
        }
        let limits = self.call.limits();
        let usual = if self.is_callers_key(listing) {
            Budget::for_own_key(limits, demand.calendars, demand.combinations + demand.second_looks)
        } else {
            Budget::with_spare(limits.default_budget, BudgetSource::Default)
        };
        match demand.at_most {
            Some(most) => Budget::with_spare(usual.planned.min(most), usual.source),
            None => usual,
        }
    }

    /// The allowance is reserved before anything is sent: all of a scan, or a scout's calendars and one search.
    async fn open_free(
        &self,
        listing: Listing,
        demand: Demand,
        usual: Budget,
        allowance: &Arc<Allowance>,
    ) -> Result<Run<'a>, Refusal> {
        let needed = if demand.is_scouted { demand.calendars + 1 } else { demand.combinations };
        // With a cap the caller has asked for a sample, which the first wave reserves for itself.
        let to_reserve = if self.cap.is_some() { 0 } else { needed.min(usual.planned) };
        let budget = Budget { planned: usual.planned.min(allowance.left()), source: BudgetSource::Trial, ..usual };
        let billing = self.billing(&allowance.trial.key, Some(allowance.clone()));
        let mut run = Run::new(self.call, listing, billing, budget);
        if to_reserve.max(1) <= allowance.left() && run.secure(to_reserve).await {
            return Ok(run);
        }
        let free = free_searches(allowance);
        let reason = match free.left {
            0 => free.spent_notice(listing),
            left => Notice::AllowanceTooSmall {
                listing,
                needed,
                left,
                combinations: demand.combinations,
                uses_calendars: demand.is_scouted,
            },
        };
        Err(Answer::refused(vec![reason], Spend { allowance: Some(free), ..Spend::default() }))
    }
}

fn free_searches(allowance: &Allowance) -> FreeSearches {
    let used = allowance.used();
    FreeSearches {
        used: used.by_account,
        left: allowance.left(),
        day_cap: allowance.trial.day_cap,
        is_unreadable: used.unreadable,
    }
}
