//! Photos by import, in chat and from a client: what is kept of them, and that none of it is believed.

use std::fs;
use std::path::PathBuf;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rosemary_core::{ErrorCode, HeldReason, Result, Rights, State};
use rosemary_formats::Found;
use rosemary_reading::Relation;
use rosemary_reading::chat::Purpose;

use super::*;
use crate::client::{Credential, Gate, Offer, Offering, Said, TakenPhotos, Within};
use crate::dialogue::{ChatRequest, Reply};
use crate::erase::ErasureTarget;
use crate::facade::{Folders, View};
use crate::transfer::{Import, ImportReport};

const SEEN: &str = "A spaniel lies on a striped sofa.";
const QUESTION: &str = "Where does the spaniel lie?";

/// Taken on 4 March 2019.
fn jpeg(shade: u8) -> Vec<u8> {
    let entry = |tag: u16, kind: u16, count: u32, at: u32| {
        [&[1, 0], &tag.to_le_bytes()[..], &kind.to_le_bytes(), &count.to_le_bytes(), &at.to_le_bytes(), &[0; 4]]
            .concat()
    };
    let exif = [b"II*\0\x08\0\0\0", &entry(0x8769, 4, 1, 26)[..], &entry(0x9003, 2, 20, 44), b"2019:03:04 12:00:00\0"];
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.concat()).unwrap();
    encoder.write_image(&[shade; 3], 1, 1, ExtendedColorType::Rgb8).unwrap();
    bytes
}

struct Album {
    fixture: Fixture,
    folder: TempDir,
}

impl Album {
    fn new() -> Self {
        let album = Self { fixture: Fixture::new(), folder: TempDir::new().unwrap() };
        fs::write(album.photo(), jpeg(0)).unwrap();
        album
    }

    fn with_model() -> Self {
        let album = Self::new();
        album.fixture.models.see_in_photos(SEEN);
        album
    }

    fn photo(&self) -> PathBuf {
        self.folder.path().join("sofa.jpg")
    }

    fn import(&self, set: impl FnOnce(&mut Import)) -> Result<ImportReport> {
        let mut import = Import::new(vec![self.folder.path().into()], Scope::default());
        set(&mut import);
        self.fixture.app.import(&import, &mut |_| {}, &Cancel::default())
    }

    fn sharing(&self, text: &str) -> ChatRequest {
        ChatRequest { photos: vec![self.photo()], ..ChatRequest::new(text, Scope::default()) }
    }

    fn send(&self, request: &ChatRequest) -> Result<Reply> {
        crate::chat::reply(&self.fixture.engine, request, &mut |_| {}, &Cancel::default())
    }

    fn ask(&self, private: bool) -> String {
        self.fixture.models.read_messages_as(Purpose::Lookup);
        self.fixture.models.reply_with("On a striped sofa.");
        self.send(&ChatRequest { private, ..ChatRequest::new(QUESTION, Scope::default()) }).unwrap().reply
    }

    fn messages(&self) -> Vec<Message> {
        self.fixture.engine.vault.read(|db| db.messages(None)).unwrap()
    }

    fn memories(&self) -> Vec<Memory> {
        self.fixture.app.list(&Scope::default(), View { all: true, ..View::default() }).unwrap()
    }

    fn looks(&self) -> usize {
        self.fixture.models.take_primers().into_iter().filter(|&primer| primer == "photo").count()
    }

    fn prompt(&self) -> String {
        self.fixture.models.last_prompt().into_iter().map(|turn| turn.text).collect()
    }
}

#[test]
fn an_imported_photo_waits_for_its_model_and_is_described_once() {
    let album = Album::new();
    assert!(album.import(|_| {}).unwrap_err().message.contains("models pull --photos"));
    fs::write(album.folder.path().join("day.md"), "I rowed.\n\n![[sofa.jpg]]").unwrap();
    let report = album.import(|_| {}).unwrap();
    assert!(matches!(&report.skipped[..], [skip] if skip.reason.starts_with("Photos left out: 1.")), "{report:?}");

    album.fixture.models.see_in_photos(SEEN);
    assert_eq!(album.import(|it| it.dry_run = true).unwrap().messages, 1);
    assert_eq!(album.import(|it| it.since = "2020".parse().ok()).unwrap().messages, 0);
    assert_eq!(album.looks(), 0);
    fs::write(album.folder.path().join("twin.jpg"), jpeg(0)).unwrap();
    for _ in 0..2 {
        assert_eq!(album.import(|it| it.me = vec!["sofa.jpg".into()]).unwrap().skipped, []);
    }
    let [_, Message { role, name, content, said_on, .. }] = &album.messages()[..] else { panic!("not stored once") };
    assert_eq!((*role, name.as_deref(), content.as_str(), album.looks()), (Role::Photo, Some("sofa.jpg"), SEEN, 1));
    assert_eq!((said_on.to_string().as_str(), album.fixture.app.queue().unwrap().waiting), ("2019-03-04", 1));
    assert_eq!(album.ask(true), "From sofa.jpg (a model's description of the photo): On a striped sofa.");
}

#[test]
fn a_watched_folders_photo_is_passed_over() {
    let (album, mut photos) = (Album::new(), 0);
    let mut count = |_: &str, found: Found| {
        photos += usize::from(matches!(found, Found::Photo(_)));
        Ok(())
    };
    rosemary_formats::read_member(&album.photo(), "me".into(), &mut count).unwrap();
    assert_eq!(photos, 0);
}

#[test]
fn a_description_survives_an_export_and_once_erased_does_not_come_back() {
    let (album, restored) = (Album::with_model(), Album::new());
    album.send(&album.sharing("")).unwrap();
    restored.fixture.import("export.json", album.fixture.export(None)).unwrap();
    assert_eq!(restored.messages(), album.messages());
    assert_eq!(restored.memories()[0].held_reason, Some(HeldReason::Photo));

    album.import(|_| {}).unwrap();
    album.fixture.app.erase(&ErasureTarget::Text("spaniel".into()), None).unwrap();
    assert_eq!(album.import(|_| {}).unwrap().messages, 0);
    album.send(&album.sharing("")).unwrap();
    assert!(!album.fixture.export(None).contains("spaniel"));
}

#[test]
fn a_message_whose_photo_cannot_be_described_is_not_sent() {
    let album = Album::new();
    assert_eq!(album.send(&album.sharing("Look.")).unwrap_err().code, ErrorCode::PhotoModelMissing);
    album.fixture.models.see_in_photos(SEEN);
    let many = ChatRequest { photos: vec![album.photo(); 9], ..album.sharing("Look.") };
    assert!(album.send(&many).unwrap_err().message.contains("8 photos"));
    fs::write(album.photo(), b"\0\0\0\x18ftypheic").unwrap();
    let refusal = album.send(&album.sharing("Look.")).unwrap_err().message;
    assert!(refusal.contains("sofa.jpg") && refusal.contains("HEIC") && album.messages().is_empty(), "{refusal}");
}

#[test]
fn what_a_shared_photo_suggests_is_held_and_ends_nothing() {
    let album = Album::with_model();
    let Fixture { app, models, engine, .. } = &album.fixture;
    let known = album.fixture.remember("User has a spaniel and a plain sofa.");
    app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    models.judge_with(|_, _| Relation::PlainlyEnds);
    models.read_messages_as(Purpose::Lookup);
    models.reply_with("A fine spaniel.");
    let reply = album.send(&album.sharing("What is this?")).unwrap();
    assert_eq!(reply.reply, "A fine spaniel.");
    assert!(album.prompt().contains(&format!("A model describes it so: \"{SEEN}\"")));
    let asked = album.messages().remove(1);
    assert!(engine.vault.read(|db| crate::queue::context(db, &asked)).unwrap().is_empty());

    let again = album.send(&ChatRequest::retry(reply.conversation_id.unwrap(), Scope::default())).unwrap();
    assert_eq!((again.used, album.messages().len(), album.looks()), (reply.used, 3, 1));
    app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    let held = album.memories().into_iter().find(|memory| memory.id != known.id).unwrap();
    assert_eq!(
        (held.state, held.held_reason, held.sources[0].quote.as_str()),
        (State::Held, Some(HeldReason::Photo), SEEN)
    );
    let known = app.memory(known.id).unwrap();
    assert_eq!((known.state, known.conflicts_with.len()), (State::Confirmed, 0));
}

#[test]
fn a_shared_photo_answers_questions_until_its_memory_is_deleted() {
    let album = Album::with_model();
    let conversation = album.send(&album.sharing("")).unwrap().conversation_id.unwrap();
    assert!(album.send(&ChatRequest::retry(conversation, Scope::default())).is_err());
    assert!(album.ask(true).starts_with("From sofa.jpg"));
    album.fixture.app.delete(album.memories()[0].id).unwrap();
    assert!(album.ask(true).starts_with("I don't know"));
}

#[test]
fn a_private_chat_keeps_its_photo_in_view_and_stores_nothing() {
    let album = Album::with_model();
    let mut request = ChatRequest { private: true, ..album.sharing("") };
    request.follow(&album.send(&request).unwrap());
    request.text = QUESTION.into();
    album.fixture.models.read_messages_as(Purpose::Lookup);
    album.fixture.models.reply_with("On a striped sofa.");
    assert_eq!(album.send(&request).unwrap().reply, "From a model's description of your photo: On a striped sofa.");
    assert_eq!((album.messages().len(), album.memories().len(), album.looks()), (0, 0, 1));
}

#[test]
fn a_credential_is_masked_though_a_photo_stands_between_it_and_the_question() {
    let album = Album::with_model();
    album.fixture.models.reply_with("And the wifi password?");
    let conversation_id = album.send(&ChatRequest::new("Hello.", Scope::default())).unwrap().conversation_id.unwrap();
    let photo = Message::new(conversation_id, Role::Photo, SEEN.into(), album.fixture.engine.now());
    album.fixture.engine.vault.write(|db| db.add_message(&photo)).unwrap();
    let answer =
        ChatRequest { conversation_id: Some(conversation_id), ..ChatRequest::new("marmalade", Scope::default()) };
    album.send(&answer).unwrap();
    assert_eq!(album.messages()[3].content, "[secret]");
}

#[test]
fn a_clients_words_are_kept_without_the_model_and_its_photo_is_described_once_with_it() {
    let album = Album::new();
    let (app, home) = (album.fixture.app.clone(), album.fixture.folder.path());
    let token = app.add_client("app", Rights::of_profile(&Scope::default())).unwrap();
    let gate = Gate::through(&Folders { home: home.into(), models: home.join("no-models") }, move || Ok(app.clone()));
    let session = gate.admit(Credential::Token(token)).unwrap();
    let send = |offering: fn(Vec<Said>) -> Offering, photo: Vec<u8>| {
        let said = ["Hello.", "This is Pico."].map(|it| Said { role: Role::User, name: None, content: it.into() });
        session
            .add(Offer { photos: vec![photo], ..Offer::new(offering(said.into()), Within::default()) })
            .unwrap()
            .photos
    };
    assert!(send(Offering::Messages, jpeg(0)).left_out[0].contains("models pull --photos"));
    album.fixture.models.see_in_photos(SEEN);
    assert_eq!(send(Offering::Messages, jpeg(0)), TakenPhotos { described: 1, ..TakenPhotos::default() });
    assert_eq!(send(Offering::Messages, jpeg(0)), TakenPhotos { resent: 1, ..TakenPhotos::default() });
    assert!(send(Offering::Messages, b"words".to_vec()).left_out[0].contains("no picture"));
    let roles: Vec<Role> = album.messages().iter().map(|message| message.role).collect();
    assert_eq!((roles, album.looks()), (vec![Role::User, Role::User, Role::Photo], 1));

    assert_eq!(send(Offering::Verbatim, jpeg(255)).described, 1);
    let held = album.memories().into_iter().find(|memory| memory.text.contains(SEEN)).unwrap();
    assert_eq!((held.state, held.client.as_deref()), (State::Held, Some("app")));
    assert!(session.get(held.id).is_err());
}

#[test]
fn a_photo_that_was_shared_twice_is_erased_from_both_chats_with_its_name() {
    let album = Album::with_model();
    album.fixture.models.reply_with("Nice.");
    (0..2).for_each(|_| drop(album.send(&album.sharing("Look.")).unwrap()));
    let [memory] = &album.memories()[..] else { panic!("not one memory") };
    album.fixture.app.erase(&ErasureTarget::Memory(memory.id), None).unwrap();
    assert!(!album.fixture.files_hold("spaniel") && !album.fixture.files_hold("sofa.jpg"));
}
