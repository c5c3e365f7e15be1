//! `import` and `imports`: bringing histories in, and undoing that.

use anyhow::Result;
use rosemary_memory::{ErasureTarget, ErrorCode, Id, Import, ImportReport, PastImport, Scope};

use super::Invocation;
use super::memories::skips;
use super::queue::report_leftovers;
use crate::arguments;
use crate::terminal::{Input, Meter, ask, count, duration, note, one_line, table};

impl Invocation {
    pub fn import(&self, arguments: arguments::Import) -> Result<()> {
        let arguments::Import { files, me, later, dry_run, since, until, undo, yes, scope } = arguments;
        if let Some(id) = undo {
            return self.undo_import(id, scope.if_given()?, yes);
        }
        let mut import = Import::new(files, scope.or_default()?);
        (import.me, import.since, import.until, import.dry_run) = (me, since, until, dry_run);
        // A script must be able to restore a whole vault, and its report names the profiles.
        import.keeps_to_profile = !yes && !dry_run && Input::is_interactive();
        let mut report = self.read_files(import)?;
        if dry_run {
            return self.output.print(&report, |report| describe(report, "Would add", &estimate(report)));
        }
        let embedded = if later.embed_later { Ok(()) } else { self.embed_imported() };
        let extract = || {
            Ok(Meter::bar("Extracting")?.during(|meter| {
                self.app.extract_import(&report, &mut |progress| meter.follow(progress), &self.cancel)
            })?)
        };
        let extracted = embedded.and_then(|()| (!later.extract_later && !later.embed_later).then(extract).transpose());
        if let Ok(Some(extracted)) = &extracted {
            report.memories += extracted.memories;
        }
        let left = self.work_left()?.map(|left| format!("\n{left}")).unwrap_or_default();
        self.output.print(&report, |report| describe(report, "Added", &left))?;
        extracted.transpose().map_or(Ok(()), report_leftovers)
    }

    pub fn imports(&self) -> Result<()> {
        let row = |import: &PastImport| {
            let user = import.user_id.as_deref().map(one_line).unwrap_or_default();
            let (messages, memories) = (import.messages.to_string(), import.memories.to_string());
            vec![import.id.to_string(), import.imported_at.local(), user, messages, memories, import.formats.join(", ")]
        };
        self.output.print_all(&self.app.imports()?, |all| {
            table(&["id", "imported", "user", "messages", "memories", "formats"], all.iter().map(row), "No imports.")
        })
    }

    fn read_files(&self, mut import: Import) -> Result<ImportReport> {
        let read = Meter::bar("Reading")?
            .during(|meter| self.app.import(&import, &mut |progress| meter.follow(progress), &self.cancel));
        match read {
            Err(refusal) if import.keeps_to_profile && refusal.code == ErrorCode::NotAllowed => {
                note(&one_line(&refusal.message));
                ask::confirm("Restore it into those too?", "Nothing of it was restored", &self.cancel)?;
                import.keeps_to_profile = false;
                self.read_files(import)
            }
            read => Ok(read?),
        }
    }

    fn undo_import(&self, id: Option<Id<PastImport>>, scope: Option<Scope>, yes: bool) -> Result<()> {
        let id = id.map_or_else(|| self.app.latest_import(scope.as_ref()).map(|import| import.id), Ok)?;
        self.erase(&ErasureTarget::Import(id), scope.as_ref(), yes)
    }
}

fn describe(report: &ImportReport, verb: &str, outlook: &str) -> String {
    let (conversations, messages) = (count(report.conversations, "conversation"), count(report.messages, "message"));
    let (formats, memories) = (report.formats.join(", "), count(report.memories, "memory"));
    let span = report.first_day.zip(report.last_day).map(|(first, last)| format!(", from {first} to {last}"));
    let left_out =
        [(report.known, "Imported before, or known"), (report.out_of_range, "Outside those dates, or without a date")];
    let left_out: String =
        left_out.iter().filter(|it| it.0 > 0).map(|(number, why)| format!("\n{why}: {number}.")).collect();
    let notes: String = report.notes.iter().map(|note| format!("\n{}", one_line(note))).collect();
    let (span, skips) = (span.unwrap_or_default(), skips(&report.skipped));
    format!(
        "Read as {formats}.\n{verb} {conversations}, {messages} and {memories}{span}.{left_out}{skips}{notes}{outlook}"
    )
}

fn estimate(report: &ImportReport) -> String {
    if report.messages + report.memories == 0 {
        return String::new();
    }
    let (embedding, extraction) = (duration(report.embedding_seconds), duration(report.extraction_seconds));
    format!("\nEmbedding would take {embedding}, and extraction {extraction}.")
}
