//! One router for each Vercel function. HTTP comes in and goes out here, and nothing else happens.

mod connect;
mod discovery;
mod gate;
mod health;
mod mcp;
mod metrics;
mod oauth;
mod page;
mod pages;
mod visit;

use crate::App;
use axum::{
    Router,
    http::{HeaderValue, Method, header},
    routing::MethodRouter,
};
use std::{sync::Arc, time::Duration};
use tower_http::{
    catch_panic::CatchPanicLayer,
    cors::{AllowHeaders, Any, CorsLayer},
    set_header::SetResponseHeaderLayer,
};

type Routes = Vec<(&'static str, MethodRouter<Arc<App>>)>;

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
pub const START: Function = Function { name: "connect/start", routes: connect::sign_in::start_routes };
pub const CALLBACK: Function = Function { name: "connect/callback", routes: connect::sign_in::callback_routes };
pub const AUTHORIZE: Function = Function { name: "connect/authorize", routes: connect::authorize::routes };
pub const MANAGE: Function = Function { name: "connect/manage", routes: connect::manage::routes };

pub const FUNCTIONS: [Function; 12] =
    [MCP, HEALTH, DISCOVERY, METRICS, PAGES, TOKEN, REGISTER, REVOKE, START, CALLBACK, AUTHORIZE, MANAGE];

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

fn router(routes: Routes, app: &Arc<App>) -> Router {
    let default_header = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let router = routes.into_iter().fold(Router::new(), |router, (path, handler)| router.route(path, handler));
    router
        // Without this a panic resets the connection, and Vercel never learns that the invocation ended.
        .layer(CatchPanicLayer::new())
        .layer(default_header(header::CACHE_CONTROL, "no-store"))
        .layer(default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .with_state(Arc::clone(app))
}

/// For routes that use no cookies, and that browser-based clients call.
fn open_cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::OPTIONS])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::WWW_AUTHENTICATE, header::RETRY_AFTER])
        .max_age(Duration::from_secs(86_400))
}
