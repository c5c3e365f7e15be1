//! Turns Mem0's parameters into the engine's requests.

use std::fmt::Display;

use rosemary_memory::internal::client::{Offer, Offering, Page, Query, Selection, Update, Within};
use rosemary_memory::{Error, ErrorCode, Id, Memory, Metadata, Result};
use serde_json::{Map, Value, json};

use super::messages::{self, LeftOut, Turns};
use super::params::{Params, invalid, parsed, shortened};

pub const PAGE_SIZE: usize = 100;
pub const LARGEST_PAGE: usize = 200;
/// The only ones that there are.
pub const ORGANISATION: &str = "local";
pub const PROJECT: &str = "rosemary";

/// What is no id belongs to nothing.
pub fn id<Of>(text: &str, of: impl Display) -> Result<Id<Of>> {
    text.parse().map_err(|_| Error::new(ErrorCode::NotFound, format!("No {of} has the id {:?}.", shortened(text))))
}

pub fn memory_id(params: &mut Params) -> Result<Id<Memory>> {
    id(&params.require::<String>("memory_id")?, "memory")
}

/// The scope's own parameters, or a `filters` that holds those and nothing else.
pub fn scope(params: &mut Params) -> Result<Within> {
    let outer = within(params)?;
    let Some(filters) = params.take::<Map<_, _>>("filters")? else { return Ok(outer) };
    let mut filters = Params::new(filters);
    let inner = within(&mut filters)?;
    filters.finish()?;
    let one = |outer: Option<String>, inner: Option<String>| match (outer, inner) {
        (Some(outer), Some(inner)) if outer != inner => {
            Err(invalid("The scope in filters differs from that beside it."))
        }
        (outer, inner) => Ok(outer.or(inner)),
    };
    Ok(Within {
        user_id: one(outer.user_id, inner.user_id)?,
        agent_id: one(outer.agent_id, inner.agent_id)?,
        run_id: one(outer.run_id, inner.run_id)?,
        app_id: one(outer.app_id, inner.app_id)?,
    })
}

/// Takes what integrations send with any request, as far as it does not change the request's meaning.
pub fn take_incidentals(params: &mut Params) -> Result<()> {
    params.unlisted(|params| {
        // These name the sender, and the version of the API, which the route has settled.
        for name in ["source", "version", "api_version"] {
            params.take::<Value>(name)?;
        }
        params.only("output_format", json!("v1.1"))?;
        params.only("org_id", json!(ORGANISATION))?;
        params.only("project_id", json!(PROJECT))?;
        ["enable_graph", "immutable", "filter_memories"]
            .into_iter()
            .try_for_each(|name| params.only(name, json!(false)))
    })
}

/// With the images and files that were left out of it.
pub fn offer(messages: Value, mut params: Params) -> Result<(Offer, LeftOut)> {
    let infers = params.take("infer")?.unwrap_or(true);
    let (offering, photos, left_out) = match params.take::<String>("memory_type")?.as_deref() {
        None => {
            let Turns { said, photos, left_out } = messages::read(messages)?;
            (if infers { Offering::Messages(said) } else { Offering::Verbatim(said) }, photos, left_out)
        }
        Some("procedural_memory") => (
            Offering::Procedure(messages.as_str().map_or_else(|| messages.to_string(), Into::into)),
            Vec::new(),
            LeftOut::default(),
        ),
        Some(_) => return Err(invalid("Rosemary supports memory_type only as \"procedural_memory\".")),
    };
    let mut offer = Offer::new(offering, scope(&mut params)?);
    offer.photos = photos;
    offer.metadata = params.take("metadata")?.unwrap_or_default();
    (offer.at, offer.expires) = (params.parse("timestamp")?, params.parse("expiration_date")?);
    params.finish().map(|()| (offer, left_out))
}

/// `filters`, and the parameters that are short for a filter.
pub fn selection(params: &mut Params) -> Result<Selection> {
    let mut selection = Selection::default();
    selection.within = within(params)?;
    selection.show_expired = params.take("show_expired")?.unwrap_or(false);
    params.only("latest_only", json!(true))?;
    let conditions = [
        params.take::<Map<_, _>>("filters")?.map(Value::from),
        params.take::<Vec<String>>("categories")?.map(|names| json!({"categories": names})),
        params.take::<Metadata>("metadata")?.map(|metadata| json!({"metadata": metadata})),
        params.take::<String>("start_date")?.map(|date| json!({"created_at": {"gte": date}})),
        params.take::<String>("end_date")?.map(|date| json!({"created_at": {"lte": date}})),
    ];
    let conditions: Vec<_> = conditions.into_iter().flatten().collect();
    selection.filter = (!conditions.is_empty()).then(|| json!({"AND": conditions}).to_string().parse()).transpose()?;
    Ok(selection)
}

pub fn query(params: &mut Params) -> Result<Query> {
    let mut query = Query::new(params.require("query")?, selection(params)?);
    query.top_k = match (params.take("top_k")?, params.take("limit")?) {
        (Some(top_k), Some(limit)) if top_k != limit => {
            return Err(invalid("top_k and limit differ. Give one of them."));
        }
        (top_k, limit) => top_k.or(limit),
    };
    query.threshold = params.take("threshold")?;
    query.rerank = params.take("rerank")?.unwrap_or(false);
    query.explain = params.take("explain")?.unwrap_or(false);
    // Keywords always count, as in Mem0's own search.
    params.take::<bool>("keyword_search")?;
    Ok(query)
}

pub fn page(params: &mut Params) -> Result<Page> {
    match page_of(params, PAGE_SIZE)? {
        page if (1..=LARGEST_PAGE).contains(&page.size) => Ok(page),
        page => Err(invalid(format!("The page_size is {}. Ask for 1 to {LARGEST_PAGE}.", page.size))),
    }
}

pub fn page_of(params: &mut Params, size: usize) -> Result<Page> {
    Ok(Page { number: params.take("page")?.unwrap_or(1), size: params.take("page_size")?.unwrap_or(size) })
}

pub fn update(id: Id<Memory>, mut params: Params) -> Result<Update> {
    let mut update = Update::new(id);
    (update.text, update.metadata) = (params.take("text")?, params.take("metadata")?);
    update.at = params.parse("timestamp")?;
    let expiry = |date: Option<Value>| date.map(|date| parsed("expiration_date", date)).transpose();
    update.expires = params.take_nullable("expiration_date")?.map(expiry).transpose()?;
    params.finish().map(|()| update)
}

/// Reads each of its `memories` with `read`, which is given the id and the other fields.
pub fn batch<T>(mut params: Params, read: impl Fn(Id<Memory>, Params) -> Result<T>) -> Result<Vec<T>> {
    let entries: Vec<Map<_, _>> = params.require("memories")?;
    params.finish()?;
    let entry = |fields| {
        let mut fields = Params::new(fields);
        read(memory_id(&mut fields)?, fields)
    };
    entries.into_iter().map(entry).collect()
}

fn within(params: &mut Params) -> Result<Within> {
    Ok(Within {
        user_id: params.take("user_id")?,
        agent_id: params.take("agent_id")?,
        run_id: params.take("run_id")?,
        app_id: params.take("app_id")?,
    })
}
