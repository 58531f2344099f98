//! Mails the alerts that are waiting. One is mailed twice only if the process dies between sending and recording it.

use super::{Letter, Post, PostError, leases::LEASE, letter::Unsent, store::json};
use crate::{
    clock::{Clock, after},
    db::{Database, DatabaseError, column},
};
use futures_util::future::join_all;
use jiff::Timestamp;
use std::ops::AddAssign;
use tokio_util::sync::CancellationToken;

const SENDERS: usize = 8;
/// After this many failures in a row, the server is taken to be down.
const MOST_FAILURES: usize = 2;
/// A sent mail that is not recorded would be sent again, so that is worth more tries.
const TRIES_TO_RECORD: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Delivery {
    pub mailed: usize,
    /// They wait for the next run.
    pub postponed: usize,
}

impl AddAssign for Delivery {
    fn add_assign(&mut self, more: Self) {
        self.mailed += more.mailed;
        self.postponed += more.postponed;
    }
}

/// Until none is waiting, the mail server is down, or `stop`.
pub async fn deliver(db: &Database, post: &dyn Post, clock: &Clock, stop: &CancellationToken) -> Delivery {
    let mut all = Delivery::default();
    for sent in join_all((0..SENDERS).map(|_| send_in_turn(db, post, clock, stop))).await {
        all += sent;
    }
    all
}

async fn send_in_turn(db: &Database, post: &dyn Post, clock: &Clock, stop: &CancellationToken) -> Delivery {
    let (mut delivery, mut failures) = (Delivery::default(), 0);
    while failures < MOST_FAILURES && !stop.is_cancelled() {
        let Ok(Some((alert, is_wanted))) = claim(db, clock.now()).await else { break };
        let outcome = if is_wanted { Some(post.send(&Letter::of(&alert)).await) } else { None };
        // Its lease runs out, and a later run takes it.
        if outcome == Some(Err(PostError::TryLater)) {
            delivery.postponed += 1;
            failures += 1;
            continue;
        }
        failures = 0;
        let mailed_at = (outcome == Some(Ok(()))).then(|| clock.now());
        delivery.mailed += usize::from(mailed_at.is_some());
        for _ in 0..TRIES_TO_RECORD {
            let sql = "UPDATE watch_alerts SET mail_after = NULL, mailed_at = $2 WHERE id = $1";
            if db.query(sql, &[&alert.id, &mailed_at]).await.is_ok() {
                break;
            }
        }
    }
    delivery
}

/// Leases the oldest, and says whether its owner still wants mail.
async fn claim(db: &Database, now: Timestamp) -> Result<Option<(Unsent, bool)>, DatabaseError> {
    let sql = "
        WITH next AS (
            SELECT id FROM watch_alerts WHERE mail_after <= $1 ORDER BY mail_after, id LIMIT 1 FOR UPDATE SKIP LOCKED
        )
        UPDATE watch_alerts AS alert SET mail_after = $2
        FROM next, watches JOIN watchers USING (account_id) JOIN accounts ON accounts.id = account_id
        WHERE alert.id = next.id AND watches.id = watch_id
        RETURNING alert.id, watch_id, at, news, title, currency, origin, email, unsubscribe_token, wants_mail";
    let Some(row) = db.first(sql, &[&now, &after(now, LEASE)]).await? else { return Ok(None) };
    let alert = Unsent {
        id: column(&row, "id")?,
        watch_id: column(&row, "watch_id")?,
        at: column(&row, "at")?,
        news: json(&row, "news")?,
        title: column(&row, "title")?,
        currency: column(&row, "currency")?,
        origin: column(&row, "origin")?,
        email: column(&row, "email")?,
        unsubscribe_token: column(&row, "unsubscribe_token")?,
    };
    Ok(Some((alert, column(&row, "wants_mail")?)))
}
