//! What every request passes before its route: it is from no web page, it has a client's token, and it is not too large.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::to_bytes;
use axum::extract::{self, FromRequest, FromRequestParts, Query, Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use rosemary_memory::internal::client::{Credential, Session};
use rosemary_memory::{Error, ErrorCode, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Context;
use super::refusal::Refusal;
use crate::mem0::{Params, invalid, request};
use crate::work::{blocking, internal};

/// A history that is sent whole may hold images.
const LARGEST_BODY: usize = 16 << 20;
/// A body of up to this size is read before it is refused, since a client that is still sending sees no reply.
const READ_BYTES: usize = 2 * LARGEST_BODY;
const BODY_PATIENCE: Duration = Duration::from_secs(30);

pub type Reply = std::result::Result<Json<Value>, Refusal>;

/// A client's request, with the parameters of its query string and its body together.
pub struct Call {
    pub session: Session,
    pub params: Params,
}

/// The variable parts of a route. axum's own extractor refuses in plain text, from which no client reads a message.
pub struct Path<T>(pub T);

impl Call {
    pub async fn answer(self, work: impl FnOnce(Session, Params) -> Result<Value> + Send + 'static) -> Reply {
        Ok(Json(blocking(move || work(self.session, self.params)).await?))
    }
}

pub(super) async fn admit(
    State(context): State<Arc<Context>>,
    mut request: Request,
    next: Next,
) -> std::result::Result<Response, Refusal> {
    refuse_web_pages(request.headers(), &context.hosts)?;
    let (credential, gate) = (credential(request.headers())?, context.gate.clone());
    let _served = context.requests.enter()?;
    request.extensions_mut().insert(blocking(move || gate.admit(credential)).await?);
    Ok(next.run(request).await)
}

/// A page on a name that has been pointed at loopback sends that name as `Host`. Any other page sends `Origin`.
fn refuse_web_pages(headers: &HeaderMap, hosts: &[String]) -> Result<()> {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let message = if !host.is_some_and(|host| hosts.contains(&host.host().to_lowercase())) {
        "The Host header must be 127.0.0.1 or localhost. The user can allow another, such as Docker's, with \
         `rosemary serve --allow-host NAME`."
    } else if headers.contains_key(ORIGIN) {
        "A request with an Origin header is a web page's, and is not served."
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorCode::NotAllowed, message))
}

fn credential(headers: &HeaderMap) -> Result<Credential> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let is_known = |scheme: &str| ["token", "bearer"].contains(&scheme.to_lowercase().as_str());
    let authorised = text(AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
    let token = authorised.filter(|(scheme, _)| is_known(scheme)).map(|(_, token)| token).or(text("x-api-key"));
    let message = "The request has no token. Send a client's as `Authorization: Token …`.";
    token.map(|token| Credential::Token(token.trim().into())).ok_or(Error::new(ErrorCode::UnknownClient, message))
}

impl<S: Sync> FromRequest<S> for Call {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> std::result::Result<Self, Refusal> {
        let (mut head, body) = request.into_parts();
        let session = head.extensions.remove().ok_or_else(|| internal("a request was not admitted"))?;
        let Query(query) = Query::try_from_uri(&head.uri).map_err(|error| invalid(error.body_text()))?;
        let late = format!("The body did not arrive within {} seconds.", BODY_PATIENCE.as_secs());
        let body = tokio::time::timeout(BODY_PATIENCE, to_bytes(body, READ_BYTES)).await;
        let body = body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", late))?;
        let Some(body) = body.ok().filter(|body| body.len() <= LARGEST_BODY) else {
            let message = format!("The body is larger than {LARGEST_BODY} bytes, or was cut off. Send it in parts.");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message));
        };
        let fields = match serde_json::from_slice(&body) {
            Ok(Value::Object(fields)) => fields,
            _ if body.trim_ascii().is_empty() => Map::new(),
            Ok(_) => return Err(invalid("The body is JSON, but no object.").into()),
            Err(error) => return Err(invalid(format!("The body is not JSON: {error}.")).into()),
        };
        let mut params = Params::new(fields).with_query(query)?;
        request::take_incidentals(&mut params)?;
        Ok(Self { session, params })
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Refusal;

    async fn from_request_parts(head: &mut Parts, state: &S) -> std::result::Result<Self, Refusal> {
        match extract::Path::<T>::from_request_parts(head, state).await {
            Ok(extract::Path(parts)) => Ok(Self(parts)),
            Err(error) => Err(invalid(format!("Cannot read the path: {}.", error.body_text())).into()),
        }
    }
}
