//! The reasons and states that notices carry.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KeyProblem {
    /// The request had no credential.
    NoneSent,
    /// The account has no key.
    NoneStored,
    /// The free allowance does not cover this tool.
    NotFree,
    /// The connect token is dead, or the stored key no longer opens.
    Disconnected,
    Rejected,
    /// Rejected, and shorter than any real key.
    CutShort,
    NotSubscribed,
    /// The operator's key is at fault, which the caller cannot fix.
    ServerKeyRefused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AllowanceEnd {
    /// This account has used today's.
    Spent,
    /// All accounts together have.
    TotalCap,
    /// The counter could not be reached.
    Unavailable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WatchProblem {
    NotSignedIn,
    /// The sign-in or the connect URL is from before our pages spoke of watches.
    OldApproval,
    NoStoredKey,
    TooMany,
    /// The account's watches have used their half of its plan.
    ShareUsed,
    /// The database could not be reached.
    Unavailable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MailState {
    On,
    Unsubscribed,
    /// This server sends no mail.
    NotSetUp,
}

/// What is known of one leg of a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LegState {
    /// It has a live fare.
    Ok,
    Failed,
    /// Only a calendar has priced it.
    Estimated,
    NoFlights,
    /// It has fares, and none passed the filters.
    FilteredOut,
    NotSearched,
}

/// Why searches were left unsent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Budget,
    /// The budget was what the free allowance had left.
    FreeBudget,
    AllowanceSpent,
    PerMinuteLimit,
    PlanQuota,
    /// A default call takes only a share of what the plan has left.
    PlanShare,
    Deadline,
    ServerBusy,
    GatewayRefused,
    UpstreamRefused,
    FailuresInARow,
    UpstreamFailing,
    /// More searches would have taken longer than they were worth.
    StoppedShort,
}
