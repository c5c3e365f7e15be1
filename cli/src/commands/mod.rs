//! Sends each command to the engine, opening only what it needs.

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

use anyhow::{Context, Result, ensure};
use rosemary_memory::{Cancel, Error, ErrorCode, Folders, Installer, Rosemary};

use crate::arguments::{Backup, Command, Erase, MemoryId, Models, VaultCommand};
use crate::terminal::{Input, Output, cancel_on_interrupt, count, note};

/// What every command on the vault works with.
struct Invocation {
    app: Rosemary,
    output: Output,
    cancel: Cancel,
}

pub fn run(command: Command, output: Output) -> Result<()> {
    let folders = Folders::from_environment;
    let installer = || anyhow::Ok(Installer::new(&folders()?));
    let invocation =
        || anyhow::Ok(Invocation { app: closed::open(&folders()?)?, output, cancel: cancel_on_interrupt()? });
    match command {
        Command::Models(Models::Pull { from }) => models::pull(&installer()?, from.as_deref(), output),
        Command::Models(Models::List) => models::list(&installer()?, output),
        Command::Bench => models::bench(&installer()?, output),
        Command::Models(Models::Use { name: Some(name), later }) if !installer()?.is_embedder(&name) => {
            models::use_for_chat(&installer()?, &name, later, output)
        }
        Command::Models(Models::Use { name, later }) => {
            invocation()?.use_embedder(&installer()?, name.as_deref(), later)
        }
        Command::Backup(Backup { file, restore: false, yes }) => invocation()?.backup(&file, yes),
        Command::Backup(Backup { file, restore: true, yes }) => closed::restore(&folders()?, &file, yes, output),
        Command::Passphrase { change } => closed::passphrase(&folders()?, change, output),
        Command::RemoveData(removal) => closed::remove_data(&folders()?, removal, output),
        Command::Mcp { client } => servers::mcp(&folders()?, client),
        Command::Serve { port } => servers::serve(&folders()?, port, output),
        Command::Lock => servers::lock(&folders()?, true, output),
        Command::Unlock => servers::lock(&folders()?, false, output),
        Command::Doctor => doctor::report(&folders()?, output),
        Command::Completions { shell } => guides::completions(shell, output),
        Command::Manual { folder } => guides::manual(&folder, output),
        Command::Vault(command) => invocation()?.run(*command),
    }
}

impl Invocation {
    fn run(&self, command: VaultCommand) -> Result<()> {
        match command {
            VaultCommand::Add(add) => self.add(add),
            VaultCommand::Import(import) => self.import(import),
            VaultCommand::Extract { retry } => self.extract(retry),
            VaultCommand::Imports => self.imports(),
            VaultCommand::Queue { change } => self.queue(change),
            VaultCommand::List(list) => self.list(list),
            VaultCommand::Search(search) => self.search(search),
            VaultCommand::Related(related) => self.related(related),
            VaultCommand::Show(MemoryId { id }) => self.show(&self.app.memory(id)?),
            VaultCommand::History(MemoryId { id }) => self.history(id),
            VaultCommand::Edit { id, text } => self.show(&self.app.correct(id, &text)?),
            VaultCommand::Confirm(MemoryId { id }) => self.show(&self.app.confirm(id)?),
            VaultCommand::Pin(MemoryId { id }) => self.show(&self.app.pin(id, true)?),
            VaultCommand::Unpin(MemoryId { id }) => self.show(&self.app.pin(id, false)?),
            VaultCommand::Delete(MemoryId { id }) => self.show(&self.app.delete(id)?),
            VaultCommand::Restore(MemoryId { id }) => self.show(&self.app.restore(id)?),
            VaultCommand::Undo(MemoryId { id }) => self.show(&self.app.undo_update(id)?),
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
