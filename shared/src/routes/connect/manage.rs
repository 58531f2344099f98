//! The routes of the account page and its forms.

use super::{access, account_page, key, leave, watches};
use crate::routes::{Routes, page::wrong_method};
use axum::routing::{get, post};

pub fn routes() -> Routes {
    let routes: Routes = vec![
        ("/connect", get(account_page::show)),
        ("/connect/save", post(key::save)),
        ("/connect/remove-key", post(key::remove)),
        ("/connect/reveal", post(access::reveal)),
        ("/connect/end-url", post(access::end_url)),
        ("/connect/end-app", post(access::end_app)),
        ("/connect/stop-watch", post(watches::stop)),
        ("/connect/mail", post(watches::set_mail)),
        ("/connect/unsubscribe", get(watches::confirm_unsubscribe).post(watches::unsubscribe)),
        ("/connect/disconnect", get(leave::confirm_disconnect).post(leave::disconnect)),
        ("/connect/signout", post(leave::sign_out)),
    ];
    routes.into_iter().map(|(path, handlers)| (path, handlers.fallback(wrong_method))).collect()
}
