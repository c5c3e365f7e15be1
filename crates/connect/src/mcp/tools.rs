//! Carries out a tool's call.

use std::time::Duration;

use rosemary_memory::Result;
use rosemary_memory::internal::client::{Paged, Session};
use serde_json::{Value, json};

use super::catalog::Tool;
use crate::mem0::{Params, adding, invalid, reply, request};
use crate::work::blocking;

/// Assistants give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(40);

pub async fn call(tool: Tool, session: Session, mut params: Params) -> Result<Value> {
    request::take_incidentals(&mut params)?;
    let work = match tool {
        Tool::Add => return add(session, params).await,
        Tool::Search => search,
        Tool::List => list,
        Tool::Get => get,
        Tool::Update => update,
        Tool::Delete => delete,
        Tool::Entities => entities,
        Tool::Profile => profile,
    };
    blocking(move || work(&session, params)).await
}

async fn add(session: Session, mut params: Params) -> Result<Value> {
    let messages = match (params.take::<String>("text")?, params.take::<Vec<Value>>("messages")?) {
        // Mem0's server demands a text even beside messages, so assistants that know it send both.
        (Some(text), Some(mut messages)) => {
            let is_new = !text.trim().is_empty() && messages.iter().all(|message| message["content"] != text);
            messages.extend(is_new.then(|| json!({"role": "user", "content": text})));
            messages.into()
        }
        (Some(text), None) => text.into(),
        (None, Some(messages)) => messages.into(),
        (None, None) => return Err(invalid("Give text or messages.")),
    };
    adding::add(session, messages, params, Some(PATIENCE)).await
}

fn search(session: &Session, mut params: Params) -> Result<Value> {
    let query = request::query(&mut params)?;
    params.finish()?;
    reply::hits(&session.search(&query)?, None)
}

fn list(session: &Session, mut params: Params) -> Result<Value> {
    let (selection, page) = (request::selection(&mut params)?, request::page(&mut params)?);
    params.finish()?;
    Ok(paged(&session.list(&selection, page)?, reply::records))
}

fn get(session: &Session, mut params: Params) -> Result<Value> {
    let id = request::memory_id(&mut params)?;
    params.finish()?;
    Ok(reply::record(&session.get(id)?))
}

fn update(session: &Session, mut params: Params) -> Result<Value> {
    let id = request::memory_id(&mut params)?;
    Ok(reply::updated(id, session.update(&[request::update(id, params)?])?.pop().flatten().as_ref()))
}

fn delete(session: &Session, mut params: Params) -> Result<Value> {
    let id = request::memory_id(&mut params)?;
    params.finish()?;
    Ok(reply::deleted((session.delete(&[id])?, 1)))
}

fn entities(session: &Session, mut params: Params) -> Result<Value> {
    let page = request::page(&mut params)?;
    params.finish()?;
    Ok(paged(&session.owners(page)?, reply::entities))
}

fn profile(session: &Session, params: Params) -> Result<Value> {
    params.finish()?;
    let sections = session.overview()?.sections;
    let sections = sections.iter().map(|it| json!({"title": it.title, "memories": reply::records(&it.memories)}));
    Ok(json!({"sections": sections.collect::<Vec<_>>()}))
}

fn paged<T>(paged: &Paged<T>, write: fn(&[T]) -> Vec<Value>) -> Value {
    json!({"count": paged.count, "has_more": paged.has_more, "results": write(&paged.items)})
}
