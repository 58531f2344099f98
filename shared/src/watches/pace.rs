//! How often an account's watches can be checked on half of its plan. It is pure.

/// Plans renew monthly, and we count over the longest month, sliding.
pub const DAYS: usize = 31;

/// The requests that an account's watches may send in any 31 days.
#[derive(Clone, Copy)]
pub struct Share {
    pub requests: usize,
}

impl Share {
    pub fn of_quota(quota: usize) -> Self {
        Self { requests: quota / 2 }
    }

    /// A quarter is kept for the live searches that confirm a drop.
    pub fn for_quiet_checks(self) -> usize {
        self.requests * 3 / 4
    }

    /// `requests_a_round` checks each of the account's watches once.
    pub fn pace(self, requests_a_round: usize) -> Pace {
        let days_apart = (DAYS * requests_a_round).div_ceil(self.for_quiet_checks().max(1));
        Pace { days_apart: days_apart.clamp(1, DAYS) }
    }
}

#[derive(Clone, Copy)]
pub struct Pace {
    pub days_apart: usize,
}

impl Pace {
    pub fn checks_a_month(self) -> usize {
        DAYS.div_ceil(self.days_apart)
    }
}
