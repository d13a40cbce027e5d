//! What each address answers, and the guards that every request passes.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Path, Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use hyper::body::Body;
use tokio::time::timeout;

use super::{PATIENCE, assets};
use crate::web::api::App;

const MAX_BODY_BYTES: usize = 4 << 20;

const COMMON_HEADERS: [(header::HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// A status, and the reason in words.
type Rejection = (StatusCode, String);

/// `POST /api/ACTION` is answered by the app, and all other addresses are the page's files.
pub fn router(app: App, port: u16) -> Router {
    Router::new()
        .route("/api/{action}", post(answer).fallback(refuse_method))
        .fallback(file)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(from_fn_with_state(port, guard))
        .with_state(Arc::new(app))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Only the board's own page may ask.").into_response()
    };
    let headers = COMMON_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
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

async fn answer(
    State(app): State<Arc<App>>,
    Path(action): Path<String>,
    request: Request,
) -> Result<Response, Rejection> {
    let body = read_body(request).await?;
    // An action may wait for the disk or the engine, while other requests go on.
    let json = tokio::task::spawn_blocking(move || app.answer(&action, &body))
        .await
        .map_err(|error| {
            (StatusCode::INTERNAL_SERVER_ERROR, format!("Kachel has failed: {error}"))
        })?
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("Bad request: {error}")))?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

async fn read_body(request: Request) -> Result<Bytes, Rejection> {
    let too_large = || {
        let reason = format!("The request is over the limit of {} MiB.", MAX_BODY_BYTES >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    // The limit alone would wait for a body that is known to be too long.
    if request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(PATIENCE, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        Ok(Err(error)) => Err((error.status(), error.body_text())),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "The request never arrived whole.".into())),
    }
}

async fn refuse_method(State(app): State<Arc<App>>, Path(action): Path<String>) -> Response {
    if app.has_action(&action) { only("POST") } else { not_found() }
}

async fn file(method: Method, uri: Uri) -> Response {
    match (assets::find(uri.path()), method) {
        (Some((media_type, content)), Method::GET | Method::HEAD) => {
            ([(header::CONTENT_TYPE, media_type)], content).into_response()
        }
        (Some(_), _) => only("GET, HEAD"),
        (None, _) => not_found(),
    }
}

fn only(methods: &'static str) -> Response {
    let reason = format!("This address takes only {methods}.");
    (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, methods)], reason).into_response()
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is no such page.").into_response()
}
