//! An alert as a mail. Others' text is put on one line, and the HTML template escapes it.

use super::News;
use crate::text::excerpt;
use askama::Template;
use jiff::Timestamp;

const LONGEST_TITLE: usize = 150;

pub struct Letter {
    /// Unique to the alert.
    pub id: String,
    pub to: String,
    pub subject: String,
    pub text: String,
    pub html: String,
    pub unsubscribe_url: String,
}

/// An alert, with what its mail needs of its watch and its account.
pub(super) struct Unsent {
    pub id: i64,
    pub watch_id: String,
    pub at: Timestamp,
    pub news: News,
    pub title: String,
    pub currency: String,
    pub origin: String,
    pub email: String,
    pub unsubscribe_token: String,
}

/// What both parts say.
#[derive(Template)]
#[template(path = "alert.html")]
struct Wording {
    headline: String,
    title: String,
    lines: Vec<String>,
    button: &'static str,
    link: String,
    account_url: String,
    unsubscribe_url: String,
}

impl Letter {
    pub(super) fn of(alert: &Unsent) -> Self {
        let wording = Wording::of(alert);
        let Wording { headline, title, lines, button, link, account_url, unsubscribe_url } = &wording;
        let text = format!(
            "{headline}\n{title}\n\n{}\n\n{button}: {link}\n\nSee or stop your watches: {account_url}\n\
             No more mail: {unsubscribe_url}\n",
            lines.join("\n"),
        );
        Self {
            id: format!("{}.{}", alert.watch_id, alert.id),
            to: alert.email.clone(),
            subject: format!("{headline}: {title}"),
            text,
            html: wording.render().unwrap_or_default(),
            unsubscribe_url: unsubscribe_url.clone(),
        }
    }
}

impl Wording {
    fn of(alert: &Unsent) -> Self {
        let account_url = format!("{}/connect", alert.origin);
        let mut wording = Self {
            headline: "Watch paused".into(),
            title: excerpt(&alert.title, LONGEST_TITLE),
            lines: Vec::new(),
            button: "Your account",
            link: account_url.clone(),
            unsubscribe_url: format!("{}/connect/unsubscribe?token={}", alert.origin, alert.unsubscribe_token),
            account_url,
        };
        match &alert.news {
            News::Paused { state } => wording.lines.push(state.explained().into()),
            News::Drop { fare } => {
                wording.headline = format!("Now {} {}", fare.price, alert.currency);
                wording.lines.push(format!("{}, {}", fare.route, fare.dates()));
                wording.lines.extend(fare.airlines.clone());
                match fare.stops {
                    Some(0) => wording.lines.push("Nonstop".into()),
                    Some(stops) => wording.lines.push(format!("Stops in all: {stops}")),
                    None => {}
                }
                let found_at = alert.at.strftime("%H:%M UTC on %-d %B");
                wording.lines.push(format!(
                    "This was a live fare for the whole party at {found_at}. \
                     Fares change within hours, and bags may cost more."
                ));
                (wording.button, wording.link) = ("See this fare", fare.link.clone());
            }
        }
        wording.lines = wording.lines.iter().map(|line| excerpt(line, 300)).collect();
        wording
    }
}
