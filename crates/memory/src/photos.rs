//! Has the optional model describe a photo. Only that description is ever stored, and never the picture.

use std::path::Path;

use rosemary_core::{Error, ErrorCode, Id, Message, Moment, Result, Role};
use rosemary_formats::{Photo, Stated};
use rosemary_models::{Cancel, PHOTOS, PICTURE_SIDE};

use crate::engine::Engine;

pub fn open(path: &Path) -> Result<Photo> {
    Photo::open(path).map_err(|error| match error {
        rosemary_formats::Error::File(error) => Error::file(path)(error),
        error => Error::invalid(format!("Cannot attach {}. {error}", path.display())),
    })
}

/// Fails unless photos can be described.
pub fn check(engine: &Engine) -> Result<()> {
    engine.models.check_describer().map_err(model_error)
}

/// A picture that turns out to be damaged is [`ErrorCode::InvalidInput`].
pub fn describe(engine: &Engine, photo: &Photo, cancel: &Cancel) -> Result<String> {
    check(engine)?;
    let picture = photo.square(PICTURE_SIDE as u32).map_err(|error| Error::invalid(error.to_string()))?;
    let description = engine.models.describe(&picture, cancel).map_err(model_error)?;
    if description.is_empty() {
        Err(Error::invalid("The model found no words for the picture."))
    } else {
        Ok(description)
    }
}

/// The description as a message that is in no conversation yet. It is of the time when the photo was taken, or else `at`.
pub fn message(engine: &Engine, photo: &Photo, at: Moment, cancel: &Cancel) -> Result<Message> {
    let said = taken(photo, engine.now()).map_or(at, |taken| taken.time.into());
    let message = Message::new(Id::new(), Role::Photo, describe(engine, photo, cancel)?, said);
    Ok(Message { name: photo.name.clone(), ..message })
}

/// A time in the future is that of a camera whose clock is wrong.
pub fn taken(photo: &Photo, now: Moment) -> Option<Stated> {
    photo.taken.clone().filter(|taken| Moment::from(taken.time.clone()).time <= now.time)
}

/// Fetching the other models would not mend these.
fn model_error(error: rosemary_models::Error) -> Error {
    let state = match error {
        rosemary_models::Error::Missing { .. } => "is not installed",
        rosemary_models::Error::Damaged { .. } => "is damaged",
        error => return rosemary_reading::model_error(error),
    };
    let message = format!(
        "Photos need an optional model, which {state}. Get it in Settings, or with `rosemary models pull --photos` \
         ({} MB).",
        PHOTOS.download_bytes().div_ceil(1_000_000)
    );
    Error::new(ErrorCode::PhotoModelMissing, message)
}
