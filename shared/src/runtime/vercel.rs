//! Serves one router as a Vercel function.
//!
//! The runtime's own axum layer ends the invocation when the response's head is ready, after which the instance may
//! be suspended. Here it lasts until the body has been sent and the request's background work is done.

use crate::{
    routes::Function,
    settings::{Runtime, Settings},
};
use axum::{Router, http::StatusCode};
use futures_util::{Stream, stream};
use http_body_util::{BodyExt, BodyStream, StreamBody};
use std::{
    pin::Pin,
    sync::{Mutex, PoisonError},
};
use tokio_util::task::TaskTracker;
use tower::ServiceExt;
use vercel_runtime::{AppState, Error, Request, ResponseBody};

pub fn function(function: &Function) -> Result<(), Error> {
    // A function has one vCPU, so worker threads would add only start-up time and wake-ups.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let router = match Settings::from_env(Runtime::Function) {
            Ok(settings) => function.router(&super::start(settings)),
            // Exiting would show the operator a misleading platform error instead.
            Err(error) => Router::new().fallback(async move || (StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
        };
        vercel_runtime::run(tower::service_fn(move |(state, request)| invoke(router.clone(), state, request))).await
    })
}

async fn invoke(
    router: Router,
    state: AppState,
    mut request: Request,
) -> Result<axum::http::Response<ResponseBody>, Error> {
    let background = TaskTracker::new();
    let responding = background.token();
    background.close();
    request.extensions_mut().insert(background.clone());
    state.wait_until(async move { background.wait().await });

    let response = router.oneshot(request).await?;
    Ok(response.map(|body| {
        // The runtime wants a body that is `Sync`, which axum's is not.
        let mut frames = Mutex::new(BodyStream::new(body));
        let frames = stream::poll_fn(move |context| {
            let _until_the_body_is_dropped = &responding;
            Pin::new(frames.get_mut().unwrap_or_else(PoisonError::into_inner)).poll_next(context)
        });
        ResponseBody(StreamBody::new(frames).map_err(Error::from).boxed())
    }))
}
