//! What a tool has to work with.

use crate::{
    App,
    clock::utc_date,
    credentials::Credentials,
    fanout::Call,
    replies::{Occasion, Presentable, Reply},
    search::{Answer, Wallet},
    settings::Site,
};
use jiff::{Timestamp, civil::Date};

pub struct Context<'a> {
    pub app: &'a App,
    pub credentials: &'a Credentials,
    pub occasion: Occasion<'a>,
    call: Call<'a>,
}

impl<'a> Context<'a> {
    pub fn new(app: &'a App, site: &'a Site, credentials: &'a Credentials, call: Call<'a>) -> Self {
        let now = app.clock.now();
        let occasion = Occasion {
            site,
            has_sign_in: app.accounts.is_some(),
            call_id: format!("{:016x}", rand::random::<u64>()),
            now: Timestamp::from_second(now.as_second()).unwrap_or(now),
        };
        Self { app, credentials, occasion, call }
    }

    pub fn today(&self) -> Date {
        utc_date(self.occasion.now)
    }

    /// `cap` is the most requests that the call may send.
    pub fn wallet(&self, cap: Option<usize>) -> Wallet<'_> {
        Wallet::new(self.credentials, &self.call, self.app.settings.is_local, cap)
    }

    pub fn reply<Found: Presentable>(&self, answer: &Answer<Found>) -> Reply {
        Reply::new(answer, &self.occasion)
    }
}
