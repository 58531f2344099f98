//! Whether price watches can run, and whether their alerts can be mailed. No watch is checked, and no mail is sent.

use super::checker::{Checker, fetch, note};
use serde_json::Value;

impl Checker {
    pub(super) async fn watches(&mut self, health: &Value, cron_secret: Option<&str>) {
        match health["watches_enabled"].as_bool() {
            Some(true) => note("Price watches are on."),
            Some(false) if health["connect_enabled"] == true => {
                return note("Price watches are off: nothing would run them. Set CRON_SECRET, and deploy again.");
            }
            Some(false) => return note("Price watches are off: they need sign-in, and on Vercel CRON_SECRET too."),
            None => return note("The server says nothing of price watches. It may be an older release."),
        }
        let has_mail = health["mail_enabled"] == true;
        note(if has_mail {
            "Mail is set up."
        } else {
            "Mail is off, so alerts wait in list_watches and at /connect. To turn it on, set SMTP_URL and MAIL_FROM."
        });
        match cron_secret {
            Some(secret) => self.cron(secret.trim(), has_mail).await,
            None => note("With CRON_SECRET set here too, this also tries /cron/watches and any mail server."),
        }
    }

    /// `check` has already refused a URL on which the secret would travel in the clear.
    async fn cron(&mut self, secret: &str, has_mail: bool) {
        let probe = fetch(self.get("/cron/watches?probe=mail").bearer_auth(secret)).await;
        let mail_answers = probe.json["mail_server_answers"].as_bool();
        let fix = match probe.status {
            0 => format!("Nothing answers there: {}", probe.text),
            401 => "The deployment has another CRON_SECRET, or none. Use the same one in both places.".into(),
            status => format!("It answered {status}. Deploy vercel.json as it is."),
        };
        if self.expect(mail_answers.is_some(), "/cron/watches takes CRON_SECRET", &fix) && has_mail {
            let fix = "Check the host, port, user and password in SMTP_URL. Alerts wait until it answers.";
            self.expect(mail_answers == Some(true), "The mail server answers", fix);
        }
    }
}
