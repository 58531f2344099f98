//! Price watches: what is stored of them, when they alert, and their mail. `tools::watches` checks them.

mod chart;
mod leases;
mod letter;
mod outbox;
mod pace;
mod post;
mod rule;
mod store;
mod watch;
mod watcher;

pub use chart::Chart;
pub use leases::{Outcome, claim, record, release, reserve, sweep};
pub use letter::Letter;
pub use outbox::{Delivery, deliver};
pub use pace::{Pace, Share};
pub use post::{Post, PostError, Smtp};
pub use rule::price_to_alert_at;
pub use store::{MOST_WATCHES, NewWatch, Watches};
pub use watch::{Alert, Checked, Found, News, State, Watch, WatchedFare};
pub use watcher::{PlanSeen, Watcher};
