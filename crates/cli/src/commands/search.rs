//! `search`: one query, or one for each line of standard input while the models stay loaded.

use anyhow::Result;
use rosemary_memory::{Hit, Memory, Message, Search, State};
use serde::Serialize;
use serde_json::json;

use super::Invocation;
use crate::arguments::{self, Place};
use crate::terminal::{excerpt, name, one_line, table};

#[derive(Clone, Copy)]
enum Layout {
    Table,
    Line,
}

impl Invocation {
    pub fn search(&self, arguments: arguments::Search) -> Result<()> {
        let arguments::Search { query, top_k, place, threshold, rerank, explain, narrowing, scope } = arguments;
        let mut settings = Search::new("", scope.or_default()?);
        (settings.top_k, settings.threshold) = (top_k, threshold);
        (settings.rerank, settings.explain, settings.filter) = (rerank, explain, narrowing.filter()?);
        (settings.as_of, settings.known_at) = (narrowing.as_of, narrowing.known_at);
        settings.show_expired = narrowing.show_expired;
        let answer = |query: String, layout| {
            let mut search = settings.clone();
            search.query = query;
            match place {
                Place::Memories => self.print_hits(&self.app.search_memories(&search, &self.cancel)?, layout),
                Place::Messages => self.print_hits(&self.app.search_messages(&search, &self.cancel)?, layout),
            }
        };
        if query != "-" {
            return answer(query, Layout::Table);
        }
        // A refused query gets its line too, so that the reader stays in step.
        self.each_line(
            |query| answer(query, Layout::Line),
            |error| self.output.print(&json!({ "results": [], "error": error }), |_| String::new()),
        )
    }

    fn print_hits<T: Found>(&self, hits: &[Hit<T>], layout: Layout) -> Result<()> {
        self.output.print_all(hits, |hits| match layout {
            Layout::Line => {
                hits.iter().map(|hit| hit.item.summary() + &reasons(hit, " ")).collect::<Vec<_>>().join("\t")
            }
            Layout::Table => {
                let row = |hit: &Hit<T>| {
                    vec![format!("{:.2}", hit.score), hit.item.id(), hit.item.summary() + &reasons(hit, "\n")]
                };
                table(&T::HEADER, hits.iter().map(row), "Nothing found.")
            }
        })
    }
}

fn reasons<T>(hit: &Hit<T>, separator: &str) -> String {
    let Some(explanation) = &hit.explanation else { return String::new() };
    let shares = explanation.shares.iter().map(|(signal, share)| (signal, (100.0 * share).round() as i32));
    let shares: String =
        shares.filter(|it| it.1 != 0).map(|(signal, share)| format!(", {} {share}%", name(signal))).collect();
    format!("{separator}(similarity {:.2}{shares})", explanation.similarity)
}

trait Found: Serialize {
    const HEADER: [&str; 3];
    /// The id that other commands take.
    fn id(&self) -> String;
    fn summary(&self) -> String;
}

impl Found for Memory {
    const HEADER: [&str; 3] = ["score", "id", "memory"];

    fn id(&self) -> String {
        self.id.to_string()
    }

    fn summary(&self) -> String {
        let until = self.valid_to.map(|until| format!(", until {until}")).unwrap_or_default();
        one_line(&self.text) + &if self.state == State::Superseded { format!(" (past{until})") } else { String::new() }
    }
}

impl Found for Message {
    const HEADER: [&str; 3] = ["score", "conversation", "message"];

    fn id(&self) -> String {
        self.conversation_id.to_string()
    }

    fn summary(&self) -> String {
        let speaker = self.source().or(self.name.clone()).unwrap_or_else(|| name(&self.role));
        one_line(&format!("{} {speaker}: {}", self.created_at.local(), excerpt(&self.content)))
    }
}
