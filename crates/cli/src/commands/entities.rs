//! `about`, `entities` and `related`: the people, places and things that memories name.

use anyhow::Result;
use rosemary_memory::Scope;
use rosemary_memory::internal::{Entity, Section};

use super::Invocation;
use crate::arguments::{Entities, EntityChange, Related};
use crate::terminal::{name, one_line, table};

impl Invocation {
    pub fn about(&self, name: Option<&str>, scope: &Scope) -> Result<()> {
        let section = |section: &Section| {
            let lines: String = section.memories.iter().map(|it| format!("\n  {}", one_line(&it.text))).collect();
            format!("{}{lines}", section.title)
        };
        self.output.print(&self.app.about(scope, name)?, |overview| match &overview.sections[..] {
            [] => "No memories.".into(),
            sections => sections.iter().map(section).collect::<Vec<_>>().join("\n\n"),
        })
    }

    pub fn entities(&self, Entities { change, scope }: Entities) -> Result<()> {
        let scope = scope.or_default()?;
        let (changed, _) = match change {
            None => return self.output.print_all(&self.app.entities(&scope)?, entities),
            Some(EntityChange::Merge { id, other }) => self.app.merge_entities(&scope, id, other)?,
            Some(EntityChange::Split { id, memories }) => self.app.split_entity(&scope, id, &memories)?,
        };
        self.output.print(&changed, |changed| entities(std::slice::from_ref(changed)))
    }

    pub fn related(&self, Related { entity, hops, scope }: Related) -> Result<()> {
        self.output.print_all(&self.app.related(&scope.or_default()?, &entity, hops)?, |steps| {
            let rows = steps.iter().flat_map(|step| {
                let memories = step.memories.iter().map(|it| ["memory".into(), it.id.to_string(), one_line(&it.text)]);
                let entities = step.entities.iter().map(|it| [name(&it.kind), it.id.to_string(), one_line(&it.name)]);
                memories.chain(entities).map(|cells| [step.hops.to_string()].into_iter().chain(cells).collect())
            });
            table(&["hops", "kind", "id", "text"], rows, "")
        })
    }
}

fn entities(entities: &[Entity]) -> String {
    let row = |entity: &Entity| {
        let names = [std::slice::from_ref(&entity.name), &entity.aliases].concat().join(", ");
        let kind = entity.relation.clone().unwrap_or_else(|| name(&entity.kind));
        vec![entity.id.to_string(), kind, entity.memories.len().to_string(), one_line(&names)]
    };
    table(&["id", "kind", "memories", "names"], entities.iter().map(row), "No entities.")
}
