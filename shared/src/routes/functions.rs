//! Which routes each Vercel function serves.

use super::{
    connect, cron, discovery, health, mcp, metrics, oauth, pages,
    router::{Routes, router},
};
use crate::App;
use axum::Router;
use std::sync::Arc;

/// A file under `api/`, and the public paths that `vercel.json` sends to it.
pub struct Function {
    pub name: &'static str,
    routes: fn() -> Routes,
}

pub const MCP: Function = Function { name: "mcp", routes: mcp::routes };
pub const HEALTH: Function = Function { name: "health", routes: health::routes };
pub const DISCOVERY: Function = Function { name: "discovery", routes: discovery::routes };
pub const METRICS: Function = Function { name: "metrics", routes: metrics::routes };
pub const PAGES: Function = Function { name: "pages", routes: pages::routes };
pub const TOKEN: Function = Function { name: "oauth/token", routes: oauth::token_routes };
pub const REGISTER: Function = Function { name: "oauth/register", routes: oauth::register_routes };
pub const REVOKE: Function = Function { name: "oauth/revoke", routes: oauth::revoke_routes };
pub const SIGN_IN: Function = Function { name: "connect/sign_in", routes: connect::sign_in::routes };
pub const AUTHORIZE: Function = Function { name: "connect/authorize", routes: connect::authorize::routes };
pub const MANAGE: Function = Function { name: "connect/manage", routes: connect::manage::routes };
pub const WATCHES: Function = Function { name: "cron/watches", routes: cron::routes };

pub const FUNCTIONS: [Function; 12] =
    [MCP, HEALTH, DISCOVERY, METRICS, PAGES, TOKEN, REGISTER, REVOKE, SIGN_IN, AUTHORIZE, MANAGE, WATCHES];

impl Function {
    pub fn paths(&self) -> Vec<&'static str> {
        (self.routes)().into_iter().map(|(path, _)| path).collect()
    }

    pub fn router(&self, app: &Arc<App>) -> Router {
        router((self.routes)(), app)
    }
}

/// Every function's routes, for one process.
pub fn all(app: &Arc<App>) -> Router {
    router(FUNCTIONS.iter().flat_map(|function| (function.routes)()).collect(), app)
}
