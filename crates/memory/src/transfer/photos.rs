//! Makes a conversation of each imported photo. One that is known, or not of the dates asked for, is not looked at.

use rosemary_core::{Error, ErrorCode, Result, Role};
use rosemary_formats::{Conversation, Photo, Said};
use rosemary_models::Cancel;
use sha2::{Digest, Sha256};

use super::Import;
use super::report::Tally;
use super::store::{Record, Store};
use crate::engine::Engine;
use crate::photos;

/// What has become of the photos in one file or folder.
#[derive(Default)]
pub struct Photos {
    pub met: usize,
    /// Those that a dry run would have described.
    new: usize,
    /// With why the model cannot be used.
    left_out: Option<(usize, Error)>,
}

impl Photos {
    /// `None` if it is left out for lack of the model.
    pub fn record(
        &mut self,
        (engine, import, store): (&Engine, &Import, &Store),
        photo: &Photo,
        cancel: &Cancel,
    ) -> Result<Option<Record>> {
        self.met += 1;
        let time = photos::taken(photo, engine.now());
        let is_in_range = import.takes(time.clone().map(|taken| taken.time.into()));
        let said =
            Said { role: Role::Photo, content: String::new(), name: photo.name.clone(), id: None, time, page: None };
        let id = Some(hex::encode(Sha256::digest(photo.bytes())));
        let mut conversation = Conversation { id, messages: vec![said], ..Conversation::default() };
        if is_in_range && !engine.vault.read(|db| store.knows(db, &conversation))? {
            let described = match import.dry_run {
                true => photos::check(engine).map(|()| "A photo.".into()).inspect(|_| self.new += 1),
                false => photos::describe(engine, photo, cancel),
            };
            match described {
                Ok(description) => conversation.messages[0].content = description,
                Err(error) if error.code == ErrorCode::InvalidInput => return Ok(Some(Record::Skipped(error.message))),
                Err(error) if error.code == ErrorCode::PhotoModelMissing => {
                    self.left_out.get_or_insert((0, error)).0 += 1;
                    return Ok(None);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Some(Record::Conversation(conversation)))
    }

    pub fn report(self, place: &str, tally: &mut Tally) {
        if let Some((count, cause)) = self.left_out {
            tally.skip_file(place, format!("Photos left out: {count}. {cause} Then import them again."));
        }
        if self.new > 0 {
            let remark =
                "A model takes several seconds to describe each. Only its words, the name and the date are kept.";
            tally.remark(place, &format!("New photos: {}. {remark}", self.new));
        }
    }
}
