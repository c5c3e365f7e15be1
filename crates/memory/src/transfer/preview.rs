//! A dry run of a restore: counts what an export holds that the vault neither has nor has erased whole.

use std::collections::HashSet;
use std::io::BufRead;

use rosemary_core::{Message, Result};
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::{Db, Job, ScopedConversation, Subject, UserLifetimes};

use super::export::ExportedMemory;
use super::report::Tally;
use super::restore::{lifetimes_note, was_erased};
use super::sections::{self, Section};

pub fn count(db: &Db, export: (&str, &mut dyn BufRead), tally: &mut Tally, cancel: &Cancel) -> Result<()> {
    let (mut erased, mut new) = (HashSet::new(), HashSet::new());
    sections::read(export, &mut |record| {
        tally.profiles.extend(record.user()?);
        match record.section {
            Section::Conversations => match record.parse()? {
                ScopedConversation { id, .. } if db.find_conversation(id)?.is_some() => {}
                ScopedConversation { id, scope, .. } if was_erased(db, &scope, id)? => erased.extend([id]),
                _ => tally.report.conversations += 1,
            },
            Section::Messages => match record.parse::<Message>()? {
                message if erased.contains(&message.conversation_id) => {}
                message if db.message(message.id)?.is_some() => tally.report.known += 1,
                message => {
                    new.insert(Subject::Message(message.id));
                    tally.add_message(&message);
                }
            },
            Section::Memories => match record.parse::<ExportedMemory>()?.memory {
                memory if db.find_memory(memory.id)?.is_some() => tally.report.known += 1,
                memory if db.tombstone(&memory.scope.user_id, &memory.text)?.is_some() => {}
                memory => {
                    new.insert(Subject::Memory(memory.id));
                    tally.add_memory(&memory.text, None);
                }
            },
            Section::Jobs => {
                new.take(&record.parse::<Job>()?.subject).into_iter().for_each(|subject| tally.add_job(subject))
            }
            Section::Lifetimes => tally.report.notes.push(lifetimes_note(&record.parse::<UserLifetimes>()?.user_id)),
            _ => {}
        }
        cancel.check().map_err(model_error)
    })?;
    tally.any_readable = true;
    Ok(())
}
