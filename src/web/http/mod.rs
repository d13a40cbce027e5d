//! HTTP on loopback, for this machine's own browser and no foreign page.

mod assets;

use std::convert::Infallible;
use std::fmt::Write;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use crate::web::api::App;
use crate::web::api::actions::Action;
use crate::web::game::export::Download;

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_BODY_BYTES: usize = 4 << 20;
/// How long a request's head, or its body, may take to arrive.
const PATIENCE: Duration = Duration::from_secs(30);

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Response = hyper::Response<String>;
/// A status, and the reason in words.
type Rejection = (StatusCode, String);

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

    /// Serves for ever, with the saves in `folder`.
    pub fn serve(self, folder: PathBuf) -> io::Result<Infallible> {
        let app = Arc::new(App::new(folder));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::spawn(converse(stream, self.port, app.clone()))),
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

async fn converse(stream: tokio::net::TcpStream, port: u16, app: Arc<App>) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(route(request, port, app.clone()).await.unwrap_or_else(rejected))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    if let Err(error) = connection.await {
        tracing::debug!(%error, "a connection ended");
    }
}

async fn route(
    request: Request<Incoming>,
    port: u16,
    app: Arc<App>,
) -> Result<Response, Rejection> {
    let (head, body) = request.into_parts();
    if !is_own(&head.headers, port) {
        return Err((StatusCode::FORBIDDEN, "Only the board's own page may ask.".into()));
    }
    let not_found = || (StatusCode::NOT_FOUND, "There is no such page.".to_owned());
    let path = head.uri.path();
    // For `HEAD`, hyper sends the head of the answer to `GET`.
    let action = match (head.method, path.strip_prefix("/api/")) {
        (Method::GET | Method::HEAD, Some("pgn")) => {
            let id = head.uri.query().and_then(|it| it.strip_prefix("id=")).map(String::from);
            let found = blocking(move || app.download(id.as_deref())).await?;
            return attachment(found.ok_or_else(not_found)?);
        }
        (Method::GET | Method::HEAD, Some("state")) => Action::State,
        (Method::POST, Some(name)) if name != "pgn" => Action::parse(name, &read(body).await?)
            .map_err(|error| (StatusCode::BAD_REQUEST, format!("Bad request: {error}")))?,
        (Method::GET | Method::HEAD, None) => {
            let (media_type, text) = assets::find(path).ok_or_else(not_found)?;
            return Ok(respond(media_type, text.into()));
        }
        _ => return allowed_methods(path).map(wrong_method).ok_or_else(not_found),
    };
    let json = blocking(move || serde_json::to_string(&app.answer(action))).await?;
    Ok(respond("application/json", json.map_err(internal)?))
}

/// None if nothing has that path.
fn allowed_methods(path: &str) -> Option<&'static str> {
    match path.strip_prefix("/api/") {
        Some("state") => Some("GET, HEAD, POST"),
        Some("pgn") => Some("GET, HEAD"),
        Some(name) => Action::exists(name).then_some("POST"),
        None => assets::find(path).map(|_| "GET, HEAD"),
    }
}

fn wrong_method(allowed: &'static str) -> Response {
    let reason = format!("This address takes only {allowed}.");
    let mut response = rejected((StatusCode::METHOD_NOT_ALLOWED, reason));
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}

fn rejected((status, reason): Rejection) -> Response {
    let mut response = respond("text/plain; charset=utf-8", reason);
    *response.status_mut() = status;
    response
}

/// A foreign `Host` is a page whose name was pointed at this machine; a foreign `Origin` is a page
/// that sends requests here.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let names_us = |value: &HeaderValue, scheme: &str| {
        value.to_str().ok().and_then(|text| text.strip_prefix(scheme)).is_some_and(|authority| {
            let (host, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
            (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
                && named_port.parse() == Ok(port)
        })
    };
    headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| names_us(host, ""))
        && headers.get_all(header::ORIGIN).iter().all(|origin| names_us(origin, "http://"))
}

async fn read(body: Incoming) -> Result<Bytes, Rejection> {
    let too_large = || {
        let reason = format!("The request is over the limit of {} MiB.", MAX_BODY_BYTES >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(PATIENCE, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, format!("Bad request: {error}"))),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "The request never arrived whole.".into())),
    }
}

/// Work that may wait for the disk or the engine gets a thread, so that other requests go on.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Rejection> {
    tokio::task::spawn_blocking(work).await.map_err(internal)
}

fn internal(error: impl std::fmt::Display) -> Rejection {
    (StatusCode::INTERNAL_SERVER_ERROR, format!("Kachel has failed: {error}"))
}

fn respond(media_type: &'static str, text: String) -> Response {
    let mut response = Response::new(text);
    for (name, value) in [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The name is given twice, as RFC 6266 has it: in ASCII, and in full.
fn attachment(Download { name, pgn }: Download) -> Result<Response, Rejection> {
    let ascii = name.replace(|c: char| !c.is_ascii(), "_");
    let mut disposition = format!("attachment; filename=\"{ascii}.pgn\"");
    if ascii != name {
        disposition += "; filename*=UTF-8''";
        name.bytes().try_for_each(|byte| write!(disposition, "%{byte:02X}")).map_err(internal)?;
        disposition += ".pgn";
    }
    let mut response = respond("application/x-chess-pgn; charset=utf-8", pgn);
    let disposition = HeaderValue::try_from(disposition).map_err(internal)?;
    response.headers_mut().insert(header::CONTENT_DISPOSITION, disposition);
    Ok(response)
}
