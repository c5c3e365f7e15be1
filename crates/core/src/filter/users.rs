//! Whose memories a filter asks for, since Mem0's clients name the user there and nowhere else.

use std::collections::BTreeSet;

use super::comparison::Test;
use super::{Filter, Node};

impl Filter {
    /// The users that it names. `None` stands for a way to match that names no user.
    pub fn users(&self) -> BTreeSet<Option<String>> {
        users(&self.node)
    }
}

fn users(node: &Node) -> BTreeSet<Option<String>> {
    let unnamed = || BTreeSet::from([None]);
    match node {
        Node::Test(field, Test::OneOf(names)) if field.name() == "user_id" => {
            names.iter().map(|name| Some(name.as_str().map_or_else(|| name.to_string(), str::to_owned))).collect()
        }
        Node::Any(nodes) => nodes.iter().flat_map(users).collect(),
        Node::All(nodes) => {
            let each: Vec<_> = nodes.iter().map(users).collect();
            let may_be_unnamed = each.iter().all(|users| users.contains(&None));
            each.into_iter().flatten().filter(Option::is_some).chain(may_be_unnamed.then_some(None)).collect()
        }
        Node::Test(..) | Node::Not(_) => unnamed(),
    }
}
