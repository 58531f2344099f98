//! Every route in one process, with a bound on how many clients it holds and on how long they may stall.

use crate::{App, routes, tools::run_watches};
use axum::{
    Router,
    extract::ConnectInfo,
    http::{HeaderValue, Request, header},
    response::Response,
    serve::Listener,
};
use futures_util::TryFutureExt;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use std::{io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::{Notify, OwnedSemaphorePermit, Semaphore},
    time::sleep,
};
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;
use tower_http::timeout::RequestBodyDeadline;

/// With 300 upstream requests, the idle pool and the database's, this keeps an instance under 900 sockets.
const MOST_CLIENTS: usize = 480;
/// Past this many, a connection ends with its response. Idle ones and 300 calls together then leave room to say 503.
const MOST_KEPT_ALIVE: usize = 160;
/// Clients past [`MOST_CLIENTS`] wait here, in the kernel.
const BACKLOG: u32 = 4096;
/// For a request's head, counted from the last response, and again for its body.
const PATIENCE: Duration = Duration::from_secs(30);
/// `/cron/watches` answers when its run ends, which is later than any search.
const LONGEST_RUN: Duration = Duration::from_secs(240);
const MOST_HEAD_BYTES: usize = 64 * 1024;

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows the option would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// After `shutdown`, calls under way are finished and settled before this returns.
pub async fn serve(
    mut listener: TcpListener,
    app: Arc<App>,
    shutdown: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    let limits = &app.settings.limits;
    let longest_run = if app.settings.watching.cron_secret.is_some() { LONGEST_RUN } else { Duration::ZERO };
    let server = Server {
        router: routes::all(&app),
        longest_exchange: 3 * PATIENCE + limits.deadline.max(limits.request_timeout).max(longest_run),
        closing: CancellationToken::new(),
    };
    if let Some(period) = app.settings.watching.timer
        && app.settings.can_watch()
    {
        app.tasks.spawn(check_watches(Arc::clone(&app), period, server.closing.clone()));
    }
    let seats = Arc::new(Semaphore::new(MOST_CLIENTS));
    let accept = async {
        while let Ok(seat) = Arc::clone(&seats).acquire_owned().await {
            let (socket, peer) = Listener::accept(&mut listener).await;
            app.tasks.spawn(server.clone().converse(socket, peer, seat));
        }
    };
    tokio::select! {
        () = accept => {}
        () = shutdown => {}
    }
    drop(listener);
    server.closing.cancel();
    app.tasks.close();
    app.tasks.wait().await;
    Ok(())
}

/// The first run comes soon, since a process may not live for a whole period.
async fn check_watches(app: Arc<App>, period: Duration, closing: CancellationToken) {
    let mut wait = period.min(Duration::from_secs(60));
    while closing.run_until_cancelled(sleep(wait)).await.is_some() {
        // An error has been logged, and the next run takes what this one left.
        let _ = run_watches(&app, &closing).await;
        wait = period;
    }
}

#[derive(Clone)]
struct Server {
    router: Router,
    /// From one request to the next. Only a client that does not read its response takes longer.
    longest_exchange: Duration,
    closing: CancellationToken,
}

impl Server {
    async fn converse(self, socket: TcpStream, peer: SocketAddr, seat: OwnedSemaphorePermit) {
        // Progress events are small writes that must not wait for an acknowledgement.
        let _ = socket.set_nodelay(true);
        let request_began = Notify::new();
        let service = service_fn(|mut request: Request<Incoming>| {
            request_began.notify_one();
            request.extensions_mut().insert(ConnectInfo(peer));
            let response = RequestBodyDeadline::new(self.router.clone(), PATIENCE).oneshot(request);
            response.map_ok(|response| closing_if_crowded(response, seat.semaphore()))
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_header_size(MOST_HEAD_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(socket), service));
        let mut is_closing = false;
        loop {
            tokio::select! {
                _ = &mut connection => return,
                () = sleep(self.longest_exchange) => return,
                () = request_began.notified() => {}
                () = self.closing.cancelled(), if !is_closing => {
                    is_closing = true;
                    connection.as_mut().graceful_shutdown();
                }
            }
        }
    }
}

fn closing_if_crowded(mut response: Response, seats: &Semaphore) -> Response {
    if MOST_CLIENTS - seats.available_permits() > MOST_KEPT_ALIVE {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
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
