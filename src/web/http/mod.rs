//! HTTP on loopback, for this machine's own browser and no foreign page.

mod assemble;
mod assets;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::time::sleep;

use crate::web::api::App;

const MAX_HEAD_BYTES: usize = 64 << 10;
/// How long a request's head, or its body, may take to arrive.
const PATIENCE: Duration = Duration::from_secs(30);

/// A bound port, not yet served.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Port 0 takes any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}"))
        })?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves for ever.
    pub fn serve(self, app: App) -> io::Result<Infallible> {
        let router = routes::router(app, self.port);
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::spawn(converse(stream, router.clone()))),
                    Err(error) => {
                        // Most likely out of file handles, until some connections end.
                        tracing::warn!(%error, "cannot accept a connection");
                        sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        })
    }
}

/// `axum::serve` would set no limit on the size of a request's head, nor on its time.
async fn converse(stream: tokio::net::TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    if let Err(error) = connection.await {
        tracing::debug!(%error, "a connection ended");
    }
}
