//! The commands and the updates over HTTP, for the one page that has the token.

use std::{convert::Infallible, path, sync::Arc};

use atlan_commands::Backend;
use atlan_runtime::MAX_ATTACHMENT_BYTES;
use axum::{
    Json, Router,
    body::Body,
    extract::{DefaultBodyLimit, Path, Request, State},
    http::{StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::post,
};
use serde_json::{Value, json};
use subtle::ConstantTimeEq;
use tokio::sync::broadcast;
use tower_http::services::ServeDir;

/// As the app's, but commands go to this server.
const CONTENT_POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const MAX_BODY_BYTES: usize = 10 * MAX_ATTACHMENT_BYTES;
/// A page that falls further behind loses the oldest, and catches up from the journal.
const MAX_UNSENT_UPDATES: usize = 4096;

struct Server {
    backend: Arc<Backend>,
    origin: String,
    authorization: String,
    /// Each update as a line of JSON, for every open tab.
    updates: broadcast::Sender<String>,
}

pub fn routes(backend: Arc<Backend>, origin: &str, token: &str, pages: &path::Path) -> Router {
    let updates = broadcast::Sender::new(MAX_UNSENT_UPDATES);
    let sender = updates.clone();
    backend.updates.subscribe(move |update| drop(sender.send(format!("{}\n", json!(update)))));
    let server = Arc::new(Server { backend, origin: origin.into(), authorization: format!("Bearer {token}"), updates });
    let with_policy = async |page: Response| ([(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY)], page);
    Router::new()
        .route("/commands/{name}", post(call))
        .route("/updates", post(stream_updates))
        .route_layer(middleware::from_fn_with_state(server.clone(), admit))
        .fallback_service(ServeDir::new(pages))
        .layer((DefaultBodyLimit::max(MAX_BODY_BYTES), middleware::map_response(with_policy)))
        .with_state(server)
}

async fn admit(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let has = |name, wanted: &str| -> bool {
        headers.get(name).is_some_and(|value| value.as_bytes().ct_eq(wanted.as_bytes()).into())
    };
    match has(header::ORIGIN, &server.origin) && has(header::AUTHORIZATION, &server.authorization) {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            Json("This page may not use Atlan; open the whole URL that was printed at its start."),
        )
            .into_response(),
    }
}

async fn call(State(server): State<Arc<Server>>, Path(name): Path<String>, Json(arguments): Json<Value>) -> Response {
    // As in the app, a command goes on when its page is closed.
    let outcome = tokio::spawn(async move { server.backend.call(&name, arguments).await }).await;
    match outcome.unwrap_or_else(|error| Err(error.into())) {
        Ok(value) => Json(value).into_response(),
        Err(failure) => (StatusCode::UNPROCESSABLE_ENTITY, Json(failure)).into_response(),
    }
}

async fn stream_updates(State(server): State<Arc<Server>>) -> Body {
    Body::from_stream(futures_util::stream::unfold(server.updates.subscribe(), |mut updates| async {
        match updates.recv().await {
            Err(broadcast::error::RecvError::Closed) => None,
            line => Some((Ok::<_, Infallible>(line.unwrap_or_default()), updates)),
        }
    }))
}
