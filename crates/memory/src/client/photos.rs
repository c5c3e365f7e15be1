//! The photos in a client's offer. One that cannot be described is only reported, so that the words beside it are kept.

use rosemary_core::limits::PHOTOS_AT_ONCE;
use rosemary_core::{Client, Error, Moment, Result, Scope};
use rosemary_formats::Photo;
use rosemary_models::Cancel;
use rosemary_vault::Fingerprint;
use serde_json::json;

use super::{Offer, Session};
use crate::photos;
use crate::write::SharedPhoto;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TakenPhotos {
    pub described: usize,
    /// A history that is sent again has its photos again.
    pub resent: usize,
    /// The reason for each.
    pub left_out: Vec<String>,
}

pub struct NewPhoto {
    pub photo: SharedPhoto,
    pub fingerprint: Fingerprint,
}

impl Session {
    /// Describes those that the client has not sent before.
    pub(super) fn look_at(
        &self,
        offer: &Offer,
        (client, scope): (&Client, &Scope),
        at: Moment,
    ) -> Result<(Vec<NewPhoto>, TakenPhotos)> {
        let (mut new, mut taken) = (Vec::<NewPhoto>::new(), TakenPhotos::default());
        let sender = json!(["photo", client.name, scope]).to_string();
        for bytes in &offer.photos {
            let (digest, is_known) = self.app.engine.vault.read(|db| {
                let digest = db.keys()?.of_bytes(scope.user(), &[sender.as_bytes(), bytes].concat());
                Ok((digest, !db.client_marks(digest)?.is_empty()))
            })?;
            if is_known || new.iter().any(|other| other.fingerprint.digest == digest) {
                taken.resent += 1;
            } else if new.len() == PHOTOS_AT_ONCE {
                taken.left_out.push(format!("A request can have {PHOTOS_AT_ONCE} new photos. Send this one again."));
            } else {
                match self.described(bytes, scope, at) {
                    Ok(mut photo) => {
                        let suggestion = &mut photo.suggestion;
                        suggestion.client = Some(client.name.clone());
                        (suggestion.metadata, suggestion.expiration_date) = (offer.metadata.clone(), offer.expires);
                        new.push(NewPhoto {
                            photo,
                            fingerprint: Fingerprint { digest, previous: None, options: digest },
                        });
                    }
                    Err(error) => taken.left_out.push(error.message),
                }
            }
        }
        taken.described = new.len();
        Ok((new, taken))
    }

    fn described(&self, mut bytes: &[u8], scope: &Scope, at: Moment) -> Result<SharedPhoto> {
        let (engine, cancel) = (&*self.app.engine, &Cancel::default());
        let photo = Photo::read(None, &mut bytes).map_err(|error| Error::invalid(error.to_string()))?;
        SharedPhoto::new(engine, scope, photos::message(engine, &photo, at, cancel)?, cancel)
    }
}
