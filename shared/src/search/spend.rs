//! What a call cost, and what stopped its spending.

use super::{AllowanceEnd, Cause, KeyProblem, Notice};
use crate::{
    fanout::{BudgetSource, Ledger, Report, Unsent},
    upstream::{Denial, Listing},
};

#[derive(Clone, Default)]
pub struct Spend {
    /// In the order of use.
    pub listings: Vec<Spent>,
    /// `max_searches`.
    pub cap: Option<usize>,
    /// Set where the free allowance paid, or would have.
    pub allowance: Option<FreeSearches>,
}

/// A call's use of one listing.
#[derive(Clone)]
pub struct Spent {
    pub report: Report,
    /// False for the operator's key, whose plan is none of the caller's business.
    pub is_callers_key: bool,
    pub(super) key_looks_cut_short: bool,
    pub(super) allowance: Option<FreeSearches>,
}

/// An account's free allowance today.
#[derive(Clone, Copy)]
pub struct FreeSearches {
    pub used: usize,
    pub left: usize,
    pub day_cap: usize,
    pub(super) is_unreadable: bool,
}

impl FreeSearches {
    /// Why none is left.
    pub(super) fn spent_notice(self, listing: Listing) -> Notice {
        let reason = if self.is_unreadable {
            AllowanceEnd::Unavailable
        } else if self.used >= self.day_cap {
            AllowanceEnd::Spent
        } else {
            AllowanceEnd::TotalCap
        };
        Notice::AllowanceSpent { listing, reason, day_cap: self.day_cap }
    }
}

impl Spend {
    /// All listings together.
    pub fn ledger(&self) -> Ledger {
        let mut total = Ledger::default();
        for spent in &self.listings {
            total.add(&spent.report.ledger);
        }
        total
    }

    /// The most that the call planned to send.
    pub fn budget(&self) -> usize {
        let planned = self.listings.iter().map(|spent| spent.report.budget.planned);
        match (self.cap, self.listings.len()) {
            (Some(cap), 2..) => cap,
            _ => planned.sum(),
        }
    }
}

impl Spent {
    /// What the caller can do about it, if the gateway, the plan or the allowance stopped this run.
    pub fn refusal(&self) -> Option<Notice> {
        let report = &self.report;
        let listing = report.listing;
        if let Some(problem) = self.key_problem() {
            return Some(Notice::KeyNeeded { listing, problem });
        }
        if report.denial == Some(Denial::QuotaSpent) {
            return Some(Notice::PlanSpent { listing });
        }
        match report.unsent {
            Some(Unsent::Overage) if report.ledger.used() == 0 => Some(Notice::PlanAtQuota { listing }),
            // Another call took what was left.
            Some(Unsent::Allowance) if report.sent == 0 => self.allowance.map(|free| free.spent_notice(listing)),
            _ => None,
        }
    }

    pub(super) fn key_problem(&self) -> Option<KeyProblem> {
        match self.report.denial? {
            _ if !self.is_callers_key => Some(KeyProblem::ServerKeyRefused),
            Denial::WrongKey if self.key_looks_cut_short => Some(KeyProblem::CutShort),
            Denial::WrongKey => Some(KeyProblem::Rejected),
            Denial::NotSubscribed => Some(KeyProblem::NotSubscribed),
            Denial::QuotaSpent | Denial::RateLimited { .. } => None,
        }
    }

    pub(super) fn cause(&self) -> Cause {
        let report = &self.report;
        if report.denial.is_some() {
            return Cause::GatewayRefused;
        }
        match report.unsent {
            Some(Unsent::Pace) => Cause::PerMinuteLimit,
            Some(Unsent::Overage) => Cause::PlanQuota,
            Some(Unsent::Budget) if report.budget.source == BudgetSource::Trial => Cause::FreeBudget,
            Some(Unsent::Allowance) => Cause::AllowanceSpent,
            Some(Unsent::Deadline) => Cause::Deadline,
            Some(Unsent::Memory) => Cause::ServerBusy,
            Some(Unsent::Stopped) => Cause::UpstreamRefused,
            Some(Unsent::Failing) => Cause::FailuresInARow,
            None if report.gave_up => Cause::FailuresInARow,
            None if report.ledger.failed + report.ledger.abandoned > 0 => Cause::UpstreamFailing,
            None if report.ledger.used() < report.budget.planned => Cause::StoppedShort,
            Some(Unsent::Budget) | None if report.is_plan_share && self.is_callers_key => Cause::PlanShare,
            Some(Unsent::Budget) | None => Cause::Budget,
        }
    }

    /// A caller who named no number has not agreed to overage, and so is told of it.
    pub(super) fn overage(&self) -> Option<Notice> {
        let report = &self.report;
        let is_news = report.in_overage && report.budget.stops_at_quota() && self.is_callers_key;
        is_news.then_some(Notice::InOverage { listing: report.listing })
    }

    pub fn stopped_at_quota(&self) -> bool {
        self.report.unsent == Some(Unsent::Overage)
    }

    pub fn ran_out_of_time(&self) -> bool {
        self.report.unsent == Some(Unsent::Deadline)
    }

    /// When the key's minute has room again, if it turned searches away.
    pub(super) fn rate_limit(&self) -> Option<Notice> {
        let wait = self.report.retry_after?;
        Some(Notice::RateLimited { retry_after_seconds: wait.as_secs_f64().ceil() as u64 })
    }
}
