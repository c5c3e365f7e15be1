//! Sends each command to the engine, opening only what it needs.

mod again;
mod backups;
mod chat;
mod clients;
mod closed;
mod doctor;
mod entities;
mod erase;
mod guides;
mod import;
mod memories;
mod models;
mod policy;
mod queue;
mod search;
mod servers;
mod vault;
mod watch;

use anyhow::{Context, Result, ensure};
use rosemary_memory::internal::{App, ModelSettings, VaultFolder};
use rosemary_memory::{Cancel, Error, ErrorCode, Folders};

use crate::arguments::{Backup, Command, Erase, MemoryId, Models, VaultCommand};
use crate::terminal::{Input, Output, cancel_on_interrupt, count, note};

/// What every command on the vault works with.
struct Invocation {
    app: App,
    output: Output,
    cancel: Cancel,
}

pub fn run(command: Command, output: Output) -> Result<()> {
    let folders = Folders::from_environment;
    let installer = || anyhow::Ok(ModelSettings::new(&folders()?));
    let invocation =
        || anyhow::Ok(Invocation { app: closed::open(&folders()?)?, output, cancel: cancel_on_interrupt()? });
    match command {
        Command::Models(Models::Pull { from, photos }) => models::pull(&installer()?, from.as_deref(), photos, output),
        Command::Models(Models::List) => models::list(&installer()?, output),
        Command::Bench => models::bench(&installer()?, output),
        Command::Models(Models::Use { name: Some(name), later }) if !installer()?.is_embedder(&name) => {
            models::use_for_chat(&installer()?, &name, later, output)
        }
        Command::Models(Models::Use { name, later }) => {
            invocation()?.use_embedder(&installer()?, name.as_deref(), later)
        }
        Command::Backup(Backup { file: Some(file), restore: true, yes, .. }) => {
            closed::restore(&folders()?, &file, yes, output)
        }
        Command::Backup(Backup { file: Some(file), yes, .. }) => invocation()?.backup(&file, yes),
        Command::Backup(Backup { status: true, .. }) => {
            backups::show(&VaultFolder::new(&folders()?).automatic_backups()?, output)
        }
        Command::Backup(change) => invocation()?.change_backups(change),
        Command::Passphrase { change } => closed::passphrase(&folders()?, change, output),
        Command::RemoveData(removal) => closed::remove_data(&folders()?, removal, output),
        Command::Mcp { client } => servers::mcp(&folders()?, client),
        Command::Serve { port, allow_host } => servers::serve(&folders()?, port, &allow_host, output),
        Command::Lock => servers::lock(&folders()?, true, output),
        Command::Unlock => servers::lock(&folders()?, false, output),
        Command::Doctor => doctor::report(&folders()?, output),
        Command::Completions { shell } => guides::completions(shell, output),
        Command::Manual { folder } => guides::manual(&folder, output),
        Command::Vault(command) => {
            let invocation = invocation()?;
            // Afterwards, so that no backup is made of what was about to be erased.
            invocation.run(*command).and_then(|()| invocation.back_up_if_due())
        }
    }
}

impl Invocation {
    fn run(&self, command: VaultCommand) -> Result<()> {
        match command {
            VaultCommand::Add(add) => self.add(add),
            VaultCommand::Import(import) => self.import(import),
            VaultCommand::Extract(extract) => self.extract(extract),
            VaultCommand::Imports => self.imports(),
            VaultCommand::Watch(watch) => self.watch(watch),
            VaultCommand::Queue { change } => self.queue(change),
            VaultCommand::About(about) => self.about(about.name.as_deref(), &about.scope.or_default()?),
            VaultCommand::List(list) => self.list(list),
            VaultCommand::Search(search) => self.search(search),
            VaultCommand::Related(related) => self.related(related),
            VaultCommand::Show(MemoryId { id }) => self.show(&self.app.memory(id)?),
            VaultCommand::History(MemoryId { id }) => self.history(id),
            VaultCommand::Edit { id, text } => self.show(&self.app.correct(id, &text)?),
            VaultCommand::Confirm(MemoryId { id }) => self.show(&self.app.confirm(id)?),
            VaultCommand::Pin(MemoryId { id }) => self.show(&self.app.pin(id, true)?),
            VaultCommand::Unpin(MemoryId { id }) => self.show(&self.app.pin(id, false)?),
            VaultCommand::Delete(MemoryId { id }) => self.delete(id),
            VaultCommand::Restore { id, both_true: false } => self.show(&self.app.restore(id)?),
            VaultCommand::Restore { id, both_true: true } => self.show(&self.app.restore_as_also_true(id)?),
            VaultCommand::Undo(MemoryId { id }) => self.show(&self.app.undo_update(None, id)?.0),
            VaultCommand::Clients(clients) => self.clients(clients),
            VaultCommand::Entities(entities) => self.entities(entities),
            VaultCommand::Policy(policy) => self.policy(policy),
            VaultCommand::Erase(Erase { target, yes, scope }) => {
                let target = target.chosen().context("Name what to erase; `rosemary erase --help` lists the ways.")?;
                self.erase(&target, scope.if_given()?.as_ref(), yes)
            }
            VaultCommand::Chat(chat) => self.chat(chat),
            VaultCommand::Conversations(scope) => self.conversations(&scope.or_default()?),
            VaultCommand::Export { file, scope } => self.export(&file, scope.if_given()?.as_ref()),
            VaultCommand::Check => self.check(),
        }
    }

    /// Answers standard input line by line. A line that is refused does not end the input, and is
    /// given to `refuse`.
    fn each_line(
        &self,
        mut answer: impl FnMut(String) -> Result<()>,
        refuse: impl Fn(&Error) -> Result<()>,
    ) -> Result<()> {
        let input = Input::open(&self.cancel)?;
        let mut refused = 0;
        while let Some(line) = input.ask("> ")? {
            let Err(error) = line.map_err(Into::into).and_then(&mut answer) else { continue };
            match error.downcast_ref::<Error>() {
                Some(cause) if cause.code == ErrorCode::InvalidInput => {
                    note(&format!("error: {cause}"));
                    refuse(cause)?;
                    refused += 1;
                }
                _ => return Err(error),
            }
        }
        ensure!(refused == 0 || Input::is_interactive(), "{} of the input got no answer.", count(refused, "line"));
        Ok(())
    }
}
