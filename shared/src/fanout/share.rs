//! How much of a plan one default call may take.

/// A call takes one part in this many of what is left.
const PARTS: usize = 3;

pub(super) struct Share {
    /// What a call may always take, if the plan has it.
    least: usize,
    /// What the plan was thought to have left when the run began.
    remembered: Option<i64>,
    /// The same, going by this run's own answers, which know of upgrades and of other instances.
    observed: Option<i64>,
    billed: i64,
}

impl Share {
    pub fn new(least: usize, remembered: Option<i64>) -> Self {
        Self { least, remembered, observed: None, billed: 0 }
    }

    pub fn note_billed(&mut self) {
        self.billed += 1;
    }

    /// The lowest figure counts every request answered so far, and perhaps some still out. So each sum is a floor.
    pub fn note_lowest_remaining(&mut self, lowest: i64) {
        // The gateway's figure may stick at 0 in overage.
        if lowest == 0 && self.began_in_overage() {
            return;
        }
        self.observed = self.observed.max(Some(lowest + self.billed));
    }

    /// `None` while the quota is unknown.
    pub fn requests(&self) -> Option<usize> {
        match usize::try_from(self.left_at_start()?) {
            Ok(left) => Some(left.div_ceil(PARTS).max(self.least).min(left)),
            Err(_) => Some(self.least),
        }
    }

    pub fn is_all_that_was_left(&self) -> bool {
        self.left_at_start().is_some_and(|left| (0..=self.least as i64).contains(&left))
    }

    pub fn began_in_overage(&self) -> bool {
        self.left_at_start().is_some_and(|left| left < 0)
    }

    fn left_at_start(&self) -> Option<i64> {
        self.observed.or(self.remembered)
    }
}
