//! `clients`: who else may use the vault, and what each has done.

use anyhow::Result;
use rosemary_memory::Scope;
use rosemary_memory::internal::client::{Client, Rights, Visit};
use serde_json::json;

use super::Invocation;
use crate::arguments::Clients;
use crate::terminal::{count, name, note, one_line, table};

impl Invocation {
    pub fn clients(&self, command: Clients) -> Result<()> {
        let Self { app, output, .. } = self;
        let show = |client: Client| output.print(&client, |client| listed(std::slice::from_ref(client)));
        match command {
            Clients::Add { name, user, any_user, read_only, share } => {
                let profile = Scope::new(user, None, None, None)?;
                let mut rights = if any_user { Rights::of_any_user() } else { Rights::of_profile(&profile) };
                (rights.read_only, rights.shared) = (read_only, share);
                let token = app.add_client(&name, rights)?;
                if !output.json {
                    note("A connected program may send what it reads to its own servers.");
                    note("For an assistant, `rosemary clients settings NAME` prints what to paste.");
                    note("For the HTTP API, this is the token. It is shown only once.");
                }
                output.print(&json!({ "token": token }), |_| token.clone())
            }
            Clients::List => output.print_all(&app.clients()?, listed),
            Clients::Revoke { name } => show(app.revoke_client(&name)?),
            Clients::Share { name, categories } => show(app.share_with_client(&name, &categories)?),
            Clients::Settings { name } => {
                let client = app.active_client(&name)?;
                output.print_all(&rosemary_connect::setups(&client.name)?, |setups| {
                    let each = setups.iter().map(|it| format!("{}: {}\n\n{}", it.assistant, it.steps, it.text));
                    each.collect::<Vec<_>>().join("\n\n")
                })
            }
            Clients::Log { name, last } => output.print_all(&app.visits(None, &name, None, last)?, log),
            Clients::Undo { id } => {
                let (undone, _) = app.undo_visit(None, id)?;
                output.print(&json!({ "memories": undone }), |_| format!("Put {} back.", count(undone, "memory")))
            }
        }
    }
}

fn listed(clients: &[Client]) -> String {
    let row = |Client { name: client, rights, revoked_at, last_visit_at, .. }: &Client| {
        let may = match (revoked_at, rights.read_only) {
            (Some(_), _) => "nothing (revoked)",
            (None, true) => "read",
            (None, false) => "read, write",
        };
        vec![
            client.clone(),
            rights.user_id.as_deref().map_or("(any)".into(), one_line),
            may.into(),
            last_visit_at.map_or("never".into(), |at| at.local()),
            rights.shared.iter().map(name).collect::<Vec<_>>().join(", "),
        ]
    };
    table(
        &["name", "user", "may", "last seen", "shared"],
        clients.iter().map(row),
        "No clients, so nothing can connect.",
    )
}

fn log(visits: &[Visit]) -> String {
    let row = |visit: &Visit| {
        let more =
            Some(visit.count - visit.memories.len()).filter(|&more| more > 0).map(|more| format!("and {more} more"));
        let lines: Vec<_> = visit.memories.iter().map(|memory| one_line(&memory.text)).chain(more).collect();
        vec![visit.id.to_string(), visit.at.local(), name(&visit.kind), lines.join("\n")]
    };
    table(&["id", "when", "did", "memories"], visits.iter().map(row), "It has done nothing yet.")
}
