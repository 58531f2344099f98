//! What the account page says once, after a form. It travels in a cookie, so Back and reload do not repeat it.

use super::browser::{Browser, Slot};
use axum::response::{Redirect, Response};
use serde::{Deserialize, Serialize};

const BANNER: Slot = Slot::new("fp_banner", 60);

#[derive(Serialize, Deserialize)]
pub enum Banner {
    KeySaved,
    /// The check found something that the person should read.
    KeySavedWithDoubt,
    KeyRemoved,
    /// The page shows the URL that comes from this seed.
    Revealed {
        seed: String,
    },
    UrlEnded,
    AppEnded,
    WatchStopped,
    MailChoiceSaved,
    AlreadyEnded,
    SignedOut,
    Disconnected,
}

/// What a banner must agree with: another browser may have changed the account since the form was posted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AccountState {
    SignedOut,
    NoKey,
    HasKey,
}

impl Banner {
    /// `None` if it is no longer true.
    pub fn text(&self, state: AccountState) -> Option<&'static str> {
        match (self, state) {
            (Self::SignedOut, AccountState::SignedOut) => Some("You are signed out of this browser."),
            (Self::Disconnected, AccountState::SignedOut) => Some(
                "Disconnected. Your account and key are deleted, and every app, connect URL and browser is signed out.",
            ),
            (_, AccountState::SignedOut) => None,
            (Self::KeySaved, AccountState::HasKey) => Some("Your key is saved."),
            (Self::KeySavedWithDoubt, AccountState::HasKey) => {
                Some("Your key is saved, but some searches may not work. See what the check found, below.")
            }
            (Self::KeyRemoved, AccountState::NoKey) => Some("Your key is removed, and its connect URLs are ended."),
            (Self::UrlEnded, _) => Some("That connect URL is ended."),
            (Self::AppEnded, _) => Some("That app is signed out."),
            (Self::WatchStopped, _) => Some("That watch is stopped, and its history is deleted."),
            (Self::MailChoiceSaved, _) => Some("Your choice of mail is saved."),
            (Self::AlreadyEnded, _) => Some("That had already ended."),
            _ => None,
        }
    }
}

impl Browser<'_> {
    /// The answer to a form that has done its work. Reloading the page that follows posts nothing again.
    pub fn back_to_account(mut self, banner: Banner) -> Response {
        self.write(&BANNER, &banner);
        self.respond(Redirect::to("/connect"))
    }

    pub fn take_banner(&mut self) -> Option<Banner> {
        let banner = self.read(&BANNER);
        self.clear(&BANNER);
        banner
    }
}
