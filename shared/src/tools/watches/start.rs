//! `watch_fare`: stores a watch, and prices it now.

use super::{
    check::Turn,
    question,
    tools::{Owner, Wished, cannot_watch},
};
use crate::{
    accounts::StoredKey,
    db::DatabaseError,
    replies::Reply,
    schedule::add_days,
    search::{
        Answer, MailState, Notice, Refusal, Wallet, WatchProblem,
        flights::{Question, searches_dates_in_turn},
    },
    settings::Settings,
    tools::{
        arguments::{Problem, read},
        context::Context,
    },
    upstream::Listing,
    watches::{Found, MOST_WATCHES, NewWatch, State, Watch, Watcher, price_to_alert_at},
};
use jiff::civil::Date;
use serde_json::Value;

/// The tool's arguments, as they read on one day.
struct Wish {
    question: Question,
    target_price: Option<f64>,
    notes: Vec<Notice>,
}

impl Wish {
    fn read(arguments: &Value, day: Date, settings: &Settings) -> Result<Self, Refusal> {
        let Wished { trip, target } = read(arguments)?;
        let mut notes = Vec::new();
        let mut question = question::read(trip, day, settings, &mut notes)?;
        // "Under 400" is the target, under either name. A fare must meet both, if both are given.
        let max_price = question.limits.max_price.take();
        let target_price = target.target_price.into_iter().chain(max_price).min().map(|price| price.figure());
        if searches_dates_in_turn(&question) {
            notes.push(Notice::WatchedInTurn);
        }
        Ok(Self { question, target_price, notes })
    }
}

pub async fn watch_fare(context: &Context<'_>, arguments: &Value) -> Result<Reply, Refusal> {
    let Wish { question, target_price, mut notes } = Wish::read(arguments, context.today(), &context.app.settings)?;
    let new = question::to_store(&question, target_price, &context.occasion.site.canonical_origin)?;

    let owner = Owner::of(context)?;
    let watcher = Watcher::enrol(owner.accounts, owner.watches.account_id, context.occasion.now).await?;
    let mut watcher = watcher
        .filter(|watcher| matches!(watcher.key, StoredKey::Key(_)))
        .ok_or_else(|| cannot_watch(WatchProblem::NoStoredKey))?;
    let wallet = context.wallet(None);
    let (watch, is_new) = find_or_insert(context, arguments, &owner, &watcher, &new, &wallet).await?;
    // From here on requests may have been sent, so a refusal must report them.
    let unavailable = |_: DatabaseError| {
        Answer::refused(vec![Notice::CannotWatch { problem: WatchProblem::Unavailable }], wallet.spend())
    };
    if is_new {
        watcher.requests_a_round += new.requests_a_check;
        let mut turn =
            Turn { app: context.app, db: owner.watches.db, watcher: &mut watcher, watch: &watch, is_first: true };
        let state = turn.check(question, &wallet, &context.app.calendars).await.map_err(unavailable)?;
        if state != State::Active {
            owner.watches.stop(&watch.id).await.map_err(unavailable)?;
            return Err(why_not_started(state, &wallet));
        }
    } else if let Some(first_wish) = as_first_asked(context, arguments, &watch, &new) {
        // The reply must name the last date that this watch covers, not the last that a new one could.
        notes = first_wish.notes;
    }

    let mut watches = owner.watches.all().await.map_err(unavailable)?;
    watches.retain(|other| other.id == watch.id);
    let mut answer = owner.answer(context, watches, wallet.spend()).await.map_err(unavailable)?;
    let list = &answer.found;
    if let (Some(watch), Some(pace)) = (list.watches.first(), list.pace) {
        answer.notices.push(Notice::Watching {
            is_new,
            requests_a_check: watch.requests_a_check,
            days_between_checks: pace.days_apart,
            requests_a_month: watch.requests_a_check * pace.checks_a_month(),
            alerts_at: price_to_alert_at(watch),
        });
        if is_new {
            answer.notices.extend(news_of_first_check(watch));
        }
    }
    if list.mail != MailState::On {
        answer.notices.push(Notice::NoMail { state: list.mail });
    }
    Ok(context.reply(&answer.after(notes)))
}

/// The watch for this question, and whether it is new. An old one takes the new target.
async fn find_or_insert(
    context: &Context<'_>,
    arguments: &Value,
    owner: &Owner<'_>,
    watcher: &Watcher,
    new: &NewWatch,
    wallet: &Wallet<'_>,
) -> Result<(Watch, bool), Refusal> {
    // Each time round, another call has taken a slot, and there are only so many.
    for _ in 0..=MOST_WATCHES {
        let watches = owner.watches.all().await?;
        let whole = watches.iter().find(|watch| asks_the_same(context, watch, new));
        let cut_short = || watches.iter().find(|watch| as_first_asked(context, arguments, watch, new).is_some());
        if let Some(same) = whole.or_else(cut_short) {
            if let Some(target) = new.target_price.filter(|target| Some(*target) != same.target_price) {
                owner.watches.set_target(&same.id, target).await?;
            }
            return Ok((same.clone(), false));
        }
        if watches.iter().filter(|watch| watch.state != State::Ended).count() >= MOST_WATCHES {
            break;
        }
        check_share(context, watcher, new)?;
        wallet.require_room(Listing::Flights)?;
        if let Some(watch) = owner.watches.insert(new, context.occasion.now, add_days(context.today(), 1)).await? {
            return Ok((watch, true));
        }
    }
    Err(cannot_watch(WatchProblem::TooMany))
}

/// A watch loses dates as they pass, so it is also compared as it reads today.
fn asks_the_same(context: &Context, watch: &Watch, new: &NewWatch) -> bool {
    let today = question::read_stored(&watch.question, context.today(), &context.app.settings);
    watch.question_digest == new.question_digest
        || today.is_ok_and(|today| question::digest(&today) == new.question_digest)
}

/// Dates too far ahead to search are left out, so the same arguments reach further on each later day. This is how
/// they read on the day that `watch` began, if they then came to that watch, and it still has dates to come.
fn as_first_asked(context: &Context, arguments: &Value, watch: &Watch, new: &NewWatch) -> Option<Wish> {
    if watch.last_date < context.today() || watch.last_date >= new.last_date {
        return None;
    }
    let wish = Wish::read(arguments, watch.started_on, &context.app.settings).ok()?;
    (question::digest(&wish.question) == watch.question_digest).then_some(wish)
}

/// Every watch must get a check at least once a month.
fn check_share(context: &Context, watcher: &Watcher, new: &NewWatch) -> Result<(), Problem> {
    let room = watcher.share(&context.app.settings).for_quiet_checks().saturating_sub(watcher.requests_a_round);
    if new.requests_a_check <= room {
        return Ok(());
    }
    let complaint = format!(
        "this watch takes {} requests a check, and beside the account's others, half of its plan has room for {room}. \
         Ask for fewer places or lengths, stop a watch, or upgrade the plan",
        new.requests_a_check,
    );
    Err(Problem::new("to_airport", complaint))
}

fn why_not_started(state: State, wallet: &Wallet) -> Refusal {
    let spend = wallet.spend();
    let reason = match (spend.listings.iter().find_map(|spent| spent.refusal()), state) {
        (Some(refusal), _) => refusal,
        (None, State::ShareUsed) => Notice::CannotWatch { problem: WatchProblem::ShareUsed },
        (None, _) => Notice::PlanSpent { listing: Listing::Flights },
    };
    Answer::refused(vec![reason], spend)
}

fn news_of_first_check(watch: &Watch) -> Option<Notice> {
    match &watch.checks.last()?.found {
        Found::Live(fare) if watch.alerted_price.is_some() => Some(Notice::AlreadyAtTarget { price: fare.price }),
        Found::Live(_) => None,
        Found::Estimate(_) | Found::NoFares | Found::Failed { .. } => Some(Notice::NoFirstPrice),
    }
}
