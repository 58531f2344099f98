//! Every route in one process.

use crate::{App, routes};
use axum::serve::ListenerExt;
use std::{io, net::SocketAddr, sync::Arc};
use tokio::net::TcpListener;

/// After `shutdown`, calls under way are finished and settled before this returns.
pub async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    shutdown: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    // Progress events are small writes that must not wait for an acknowledgement.
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    let service = routes::all(&app).into_make_service_with_connect_info::<SocketAddr>();
    axum::serve(listener, service).with_graceful_shutdown(shutdown).await?;
    app.tasks.close();
    app.tasks.wait().await;
    Ok(())
}

/// Ctrl-C, or SIGTERM where there is one.
pub fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = tokio::signal::ctrl_c() => {}
            _ = terminate.recv() => {}
        }
    })
}
