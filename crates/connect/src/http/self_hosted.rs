//! The routes of Mem0's self-hosted server: a second spelling of the hosted ones, in which an add waits.

use axum::Router;
use axum::routing::{delete, get, post};
use rosemary_memory::Result;
use rosemary_memory::internal::client::{Owner, OwnerKind, Page, Session};
use serde_json::json;

use super::call::{Call, Reply};
use super::hosted::{self, ENTITIES_A_PAGE, PATIENCE};
use crate::mem0::{adding, reply, request};

const TOP_K: usize = 20;

pub fn routes() -> Router {
    Router::new()
        .route("/memories", post(add).get(list).delete(hosted::delete_all))
        .route("/memories/{id}", get(hosted::get_one).put(hosted::update).delete(hosted::delete_one))
        .route("/memories/{id}/history", get(hosted::history))
        .route("/search", post(search))
        .route("/entities", get(entities))
        .route("/entities/{kind}/{name}", delete(hosted::delete_entity))
        .route("/reset", post(reset))
}

async fn add(Call { session, mut params }: Call) -> Reply {
    // Whoever would rather not wait loses nothing by it.
    params.take::<bool>("async_mode")?;
    Ok(adding::add(session, params.require("messages")?, params, Some(PATIENCE)).await?.into())
}

async fn list(call: Call) -> Reply {
    call.answer(|session, mut params| {
        let selection = request::selection(&mut params)?;
        let page = Page { number: 1, size: params.take("top_k")?.unwrap_or(TOP_K) };
        params.finish()?;
        Ok(json!({"results": reply::records(&session.list(&selection, page)?.items)}))
    })
    .await
}

async fn search(call: Call) -> Reply {
    call.answer(|session, mut params| {
        let mut query = request::query(&mut params)?;
        params.finish()?;
        query.top_k.get_or_insert(TOP_K);
        reply::hits(&session.search(&query)?, None)
    })
    .await
}

async fn entities(call: Call) -> Reply {
    call.answer(|session, params| params.finish().and_then(|()| Ok(reply::entities(&owners(&session)?).into()))).await
}

async fn reset(call: Call) -> Reply {
    call.answer(|session, params| {
        params.finish()?;
        for user in owners(&session)?.iter().filter(|owner| owner.kind == OwnerKind::User) {
            session.delete_owner(user.kind, &user.name)?;
        }
        Ok(json!({"message": "All memories reset"}))
    })
    .await
}

fn owners(session: &Session) -> Result<Vec<Owner>> {
    let mut owners = Vec::new();
    for number in 1.. {
        let page = session.owners(Page { number, size: ENTITIES_A_PAGE })?;
        owners.extend(page.items);
        if !page.has_more {
            break;
        }
    }
    Ok(owners)
}
