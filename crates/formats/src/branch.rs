//! Finds the live branch of a conversation that is a tree. The other branches are abandoned edits and retries.

use std::collections::{HashMap, HashSet};

use crate::json::Json;
use crate::{Error, Result};

const MOST_NODES: usize = 200_000;

pub struct Node<'a> {
    pub id: Option<String>,
    pub parent: Option<String>,
    pub message: Json<'a>,
}

/// The nodes from the root to `current`, else to the newest leaf. If none has a parent, all are in order already.
pub fn live_branch<'a>(nodes: impl Iterator<Item = Node<'a>>, current: Option<String>) -> Result<Vec<Node<'a>>> {
    let nodes: Vec<Node> = nodes.take(MOST_NODES + 1).collect();
    if nodes.len() > MOST_NODES {
        return Err(Error::of("It has more than 200,000 messages. Split it into smaller conversations."));
    }
    let parents: HashSet<&String> = nodes.iter().filter_map(|node| node.parent.as_ref()).collect();
    if parents.is_empty() {
        return Ok(nodes);
    }
    let mut unvisited: HashMap<&String, usize> =
        nodes.iter().enumerate().filter_map(|(at, node)| Some((node.id.as_ref()?, at))).collect();
    let newest_leaf = || {
        let leaves = (0..nodes.len()).filter(|&at| nodes[at].id.as_ref().is_none_or(|id| !parents.contains(id)));
        let age = |&at: &usize| (nodes[at].message.time().map(|stated| stated.time), nodes[at].message.exists());
        leaves.max_by_key(age).or(nodes.len().checked_sub(1))
    };
    let mut next = current.and_then(|id| unvisited.get(&id).copied()).or_else(newest_leaf);
    let mut path = Vec::new();
    while let Some(at) = next {
        path.push(at);
        // A node is met only once, so a cycle ends the walk.
        if let Some(id) = &nodes[at].id {
            unvisited.remove(id);
        }
        next = nodes[at].parent.as_ref().and_then(|parent| unvisited.get(parent).copied());
    }
    let mut nodes: Vec<Option<Node>> = nodes.into_iter().map(Some).collect();
    Ok(path.into_iter().rev().filter_map(|at| nodes[at].take()).collect())
}

/// The fields of an object that maps ids to nodes, or the items of a list of nodes that have their own ids.
pub fn keyed(nodes: Json<'_>) -> impl Iterator<Item = (Option<String>, Json<'_>)> {
    let listed = nodes.items().map(|node| (node.get("id"), node));
    nodes.fields().chain(listed).map(|(id, node)| (id.label(), node))
}
