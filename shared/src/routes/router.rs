//! Makes a router of a list of routes, with the layers that all of them share.

use super::page::not_found;
use crate::App;
use axum::{
    Router,
    http::{HeaderValue, header},
    routing::MethodRouter,
};
use std::sync::Arc;
use tower_http::{catch_panic::CatchPanicLayer, set_header::SetResponseHeaderLayer};

pub type Routes = Vec<(&'static str, MethodRouter<Arc<App>>)>;

pub fn router(routes: Routes, app: &Arc<App>) -> Router {
    let default_header = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let router = routes.into_iter().fold(Router::new(), |router, (path, handler)| router.route(path, handler));
    router
        .fallback(not_found)
        // Without this a panic resets the connection, and Vercel never learns that the invocation ended.
        .layer(CatchPanicLayer::new())
        .layer(default_header(header::CACHE_CONTROL, "no-store"))
        .layer(default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .with_state(Arc::clone(app))
}
