//! One router for each Vercel function. HTTP comes in and goes out here, and nothing else happens.

mod cancel;
mod connect;
mod cors;
mod cron;
mod discovery;
mod functions;
mod gate;
mod health;
mod mcp;
mod metrics;
mod oauth;
mod page;
mod pages;
mod router;
mod try_page;
mod visit;

pub use functions::{
    AUTHORIZE, DISCOVERY, FUNCTIONS, Function, HEALTH, MANAGE, MCP, METRICS, PAGES, REGISTER, REVOKE, SIGN_IN, TOKEN,
    WATCHES, all,
};

use cors::open_cors;
use router::Routes;
