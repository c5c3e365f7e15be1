//! The routes of Mem0's hosted service, which its Python and TypeScript clients call.

use std::time::Duration;

use axum::Router;
use axum::http::header::HOST;
use axum::http::{HeaderMap, Uri};
use axum::routing::{delete, get, post, put};
use rosemary_memory::internal::client::{Page, Paged};
use serde_json::{Value, json};

use super::call::{Call, Path, Reply};
use crate::mem0::{adding, invalid, reply, request};

/// The clients' `reset` deletes the entities of the first page only, so that is as long as a page can be.
pub const ENTITIES_A_PAGE: usize = 1_000;
/// Of an add that waits for its memories.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn routes() -> Router {
    Router::new()
        .route("/v1/ping/", get(ping))
        .route("/v3/memories/add/", post(add))
        .route("/v3/memories/search/", post(search))
        .route("/v3/memories/", post(list))
        .route("/v1/memories/", delete(delete_all))
        .route("/v1/memories/{id}/", get(get_one).put(update).delete(delete_one))
        .route("/v1/memories/{id}/history/", get(history))
        .route("/v1/batch/", put(update_batch).delete(delete_batch))
        .route("/v1/entities/", get(entities))
        .route("/v1/entities/{kind}/{name}/", delete(delete_entity))
        .route("/v2/entities/{kind}/{name}/", delete(delete_entity))
        .route("/v1/event/{id}/", get(event))
}

/// The clients send `user_email` to their telemetry as the user's identity, so it is the same for everyone.
async fn ping(call: Call) -> Reply {
    call.params.finish()?;
    Ok(json!({"status": "ok", "org_id": request::ORGANISATION, "project_id": request::PROJECT, "user_email": "local"})
        .into())
}

async fn add(Call { session, mut params }: Call) -> Reply {
    let waits = params.take("async_mode")? == Some(false);
    Ok(adding::add(session, params.require("messages")?, params, waits.then_some(PATIENCE)).await?.into())
}

async fn search(call: Call) -> Reply {
    call.answer(|session, mut params| {
        let (query, fields) = (request::query(&mut params)?, params.take::<Vec<String>>("fields")?);
        params.finish()?;
        reply::hits(&session.search(&query)?, fields.as_deref())
    })
    .await
}

async fn list(uri: Uri, headers: HeaderMap, call: Call) -> Reply {
    call.answer(move |session, mut params| {
        let (selection, page) = (request::selection(&mut params)?, request::page(&mut params)?);
        params.finish()?;
        Ok(paged((&uri, &headers), page, &session.list(&selection, page)?, reply::records))
    })
    .await
}

pub async fn get_one(Path(id): Path<String>, call: Call) -> Reply {
    call.answer(move |session, params| {
        params.finish()?;
        Ok(reply::record(&session.get(request::id(&id, "memory")?)?))
    })
    .await
}

pub async fn update(Path(id): Path<String>, call: Call) -> Reply {
    call.answer(move |session, params| {
        let id = request::id(&id, "memory")?;
        Ok(reply::updated(id, session.update(&[request::update(id, params)?])?.pop().flatten().as_ref()))
    })
    .await
}

pub async fn delete_one(Path(id): Path<String>, call: Call) -> Reply {
    call.answer(move |session, mut params| {
        params.only("delete_linked", json!(false))?;
        params.finish()?;
        let mut deleted = reply::deleted((session.delete(&[request::id(&id, "memory")?])?, 1));
        // Of the linked memories that went with it.
        deleted["cascade_count"] = 0.into();
        Ok(deleted)
    })
    .await
}

pub async fn delete_all(call: Call) -> Reply {
    call.answer(|session, mut params| {
        let within = request::scope(&mut params)?;
        params.finish()?;
        session.delete_all(&within).map(reply::deleted)
    })
    .await
}

pub async fn history(Path(id): Path<String>, call: Call) -> Reply {
    call.answer(move |session, params| {
        params.finish()?;
        let id = request::id(&id, "memory")?;
        Ok(reply::history(id, &session.history(id)?))
    })
    .await
}

async fn update_batch(call: Call) -> Reply {
    call.answer(|session, params| {
        let count = session.update(&request::batch(params, request::update)?)?.len();
        Ok(json!({"message": format!("Successfully updated {count} memories")}))
    })
    .await
}

async fn delete_batch(call: Call) -> Reply {
    call.answer(|session, params| {
        let ids = request::batch(params, |id, rest| rest.finish().map(|()| id))?;
        let event = session.delete(&ids)?;
        Ok(json!({"message": format!("Successfully deleted {} memories", ids.len()), "event_id": event}))
    })
    .await
}

async fn entities(uri: Uri, headers: HeaderMap, call: Call) -> Reply {
    call.answer(move |session, mut params| {
        let page = request::page_of(&mut params, ENTITIES_A_PAGE)?;
        params.finish()?;
        Ok(paged((&uri, &headers), page, &session.owners(page)?, reply::entities))
    })
    .await
}

pub async fn delete_entity(Path((kind, name)): Path<(String, String)>, call: Call) -> Reply {
    call.answer(move |session, params| {
        params.finish()?;
        let kind =
            serde_json::from_value(kind.into()).map_err(|_| invalid("An entity is a user, agent, run or app."))?;
        session.delete_owner(kind, &name).map(reply::deleted)
    })
    .await
}

async fn event(Path(id): Path<String>, call: Call) -> Reply {
    call.answer(move |session, params| {
        params.finish()?;
        let id = request::id(&id, "event")?;
        Ok(reply::outcome(id, &session.outcome(id)?))
    })
    .await
}

fn paged<T>((uri, headers): (&Uri, &HeaderMap), page: Page, paged: &Paged<T>, write: fn(&[T]) -> Vec<Value>) -> Value {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let link = |number: usize| format!("http://{host}{}?page={number}&page_size={}", uri.path(), page.size);
    json!({
        "count": paged.count,
        "next": paged.has_more.then(|| link(page.number + 1)),
        "previous": (page.number > 1).then(|| link(page.number - 1)),
        "results": write(&paged.items),
    })
}
