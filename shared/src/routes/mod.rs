//! One router for each Vercel function. HTTP comes in and goes out here, and nothing else happens.

mod health;
mod mcp;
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

pub const FUNCTIONS: [Function; 2] = [MCP, HEALTH];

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
