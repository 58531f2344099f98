//! What is wrong with an argument.

use crate::search::{Answer, Notice, Refusal, Spend};
use std::fmt::{self, Display, Formatter};

#[derive(Debug)]
pub struct Problem {
    argument: String,
    complaint: String,
}

impl Problem {
    /// `complaint` follows the argument's name, and has the value and the fix.
    pub fn new(argument: &str, complaint: impl Display) -> Self {
        Self { argument: argument.into(), complaint: complaint.to_string() }
    }

    pub(super) fn refusal(problems: Vec<Self>) -> Refusal {
        let notice = |Self { argument, complaint }| Notice::InvalidArgument { argument, problem: complaint };
        Answer::refused(problems.into_iter().map(notice).collect(), Spend::default())
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.argument, self.complaint)
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Problem::refusal(vec![problem])
    }
}
