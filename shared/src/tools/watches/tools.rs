//! The watch tools' definitions, and the two that spend nothing.

use crate::{
    accounts::Accounts,
    db::DatabaseError,
    replies::{Reply, Shape, WatchList},
    search::{Answer, Coverage, MailState, Notice, Refusal, Spend, WatchProblem},
    settings::{Product, Settings},
    tools::{
        arguments::{Arguments, Price, Problem, Reader, Required, Schema, Text, arguments, groups, read},
        context::Context,
        definition::{Definition, Effect},
        flights::AnyTrip,
    },
    watches::{Watch, Watcher, Watches},
};
use serde_json::Value;
use std::sync::LazyLock;

pub static WATCH_FARE: Definition = Definition {
    name: "watch_fare",
    title: "Watch a fare",
    description: "Watches a flight question, and alerts by mail and in list_watches when a live fare drops. It prices \
        the question now. Later checks spend the signed-in account's stored key, at most daily and at most half of its \
        plan. With no nights or return_date it is one-way. Repeating a watch only changes its target.",
    input_schema: LazyLock::new(|| Schema::only::<Wished>(&LISTED)),
    shape: Shape::Watches,
    effect: Effect::Starts,
    offered: can_watch,
};

pub static LIST_WATCHES: Definition = Definition {
    name: "list_watches",
    title: "List watches",
    description: "The signed-in account's price watches, each with its state, last check, price history and alerts. \
        It sends no upstream request.",
    input_schema: LazyLock::new(Schema::of::<Nothing>),
    shape: Shape::Watches,
    effect: Effect::Lists,
    offered: can_watch,
};

pub static STOP_WATCH: Definition = Definition {
    name: "stop_watch",
    title: "Stop a watch",
    description: "Stops one of the signed-in account's price watches, and deletes its history and alerts. It sends no \
        upstream request.",
    input_schema: LazyLock::new(Schema::of::<Stopped>),
    shape: Shape::Watches,
    effect: Effect::Deletes,
    offered: can_watch,
};

const LISTED: [&str; 13] = [
    "from_airport",
    "to_airport",
    "departure_date",
    "departure_date_from",
    "departure_date_to",
    "nights",
    "return_date",
    "max_stops",
    "adults",
    "children",
    "seat_type",
    "currency",
    "target_price",
];

fn can_watch(product: Product, settings: &Settings) -> bool {
    product.has_flights() && settings.can_watch()
}

groups! {
    struct Wished {
        trip: AnyTrip,
        target: Target,
    }
}

arguments! {
    struct Target {
        /// Alerts at or under this total. Unset, it alerts at a tenth below the price now.
        target_price: Price,
    }
}

arguments! {
    struct Stopped {
        /// From list_watches.
        watch_id: Required<Text>,
    }
}

pub struct Nothing;

impl Arguments for Nothing {
    fn declare(_: &mut Schema) {}

    fn read(_: &mut Reader) -> Option<Self> {
        Some(Self)
    }
}

/// The account that a call may watch for.
pub struct Owner<'a> {
    pub accounts: &'a Accounts,
    pub watches: Watches<'a>,
}

impl<'a> Owner<'a> {
    pub fn of(context: &'a Context) -> Result<Self, Refusal> {
        match (&context.app.accounts, &context.credentials.account) {
            (Some(accounts), Some(account)) if account.may_watch => {
                Ok(Self { accounts, watches: Watches { db: &accounts.db, account_id: &account.id } })
            }
            (Some(_), Some(_)) => Err(cannot_watch(WatchProblem::OldApproval)),
            _ => Err(cannot_watch(WatchProblem::NotSignedIn)),
        }
    }

    /// The answer that shows these watches.
    pub async fn answer(
        &self,
        context: &Context<'_>,
        watches: Vec<Watch>,
        spend: Spend,
    ) -> Result<Answer<WatchList>, DatabaseError> {
        let watcher = Watcher::load(self.accounts, self.watches.account_id, context.occasion.now).await?;
        let mail = match (&context.app.settings.watching.mail, &watcher) {
            (None, _) => MailState::NotSetUp,
            (Some(_), Some(watcher)) if !watcher.wants_mail => MailState::Unsubscribed,
            (Some(_), _) => MailState::On,
        };
        let mut list = WatchList { pace: None, requests_used: None, requests_allowed: None, mail, watches };
        if let Some(watcher) = &watcher {
            let share = watcher.share(&context.app.settings);
            list.pace = Some(share.pace(watcher.requests_a_round));
            list.requests_used = Some(watcher.spent);
            list.requests_allowed = Some(share.requests);
        }
        let coverage = Coverage { has_results: !list.watches.is_empty(), known: 1, ..Coverage::default() };
        Ok(Answer { found: list, coverage, spend, notices: Vec::new() })
    }
}

pub fn cannot_watch(problem: WatchProblem) -> Refusal {
    Notice::CannotWatch { problem }.into()
}

impl From<DatabaseError> for Refusal {
    fn from(_: DatabaseError) -> Self {
        cannot_watch(WatchProblem::Unavailable)
    }
}

pub async fn list_watches(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Nothing = read(arguments)?;
    let owner = Owner::of(context)?;
    Ok(context.reply(&owner.answer(context, owner.watches.all().await?, Spend::default()).await?))
}

pub async fn stop_watch(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Stopped { watch_id } = read(arguments)?;
    let owner = Owner::of(context)?;
    if !owner.watches.stop(&watch_id).await? {
        let complaint = format!(
            "{watch_id:?} is not one of this account's watches. It may be stopped already; list_watches has the others"
        );
        return Err(Problem::new("watch_id", complaint).into());
    }
    let mut answer = owner.answer(context, owner.watches.all().await?, Spend::default()).await?;
    answer.coverage.has_results = true;
    Ok(context.reply(&answer.after(vec![Notice::WatchStopped { watch_id }])))
}
