//! Pages of memories and of conversations, on a real vault.

mod profiles;
mod review;
mod timeline;

use rosemary_core::{Actor, Category, ErrorCode, HeldReason, Id, Memory, Message, Moment, Role, Scope, Used};
use rosemary_models::Cancel;
use rosemary_vault::Origin;
use rosemary_vault::browse::MOST_ROWS;

use super::*;
use crate::tests::Fixture;
use crate::write::Decision;

impl Fixture {
    /// A memory that was said, and stored, at noon on that day.
    pub fn said_on(&self, day: &str, text: &str, edit: impl FnOnce(&mut Memory)) -> Memory {
        let said = noon(day);
        let mut memory = Memory::new(text.into(), Scope::default(), said, said.time);
        memory.entities = rosemary_reading::names_by_shape(&memory.text);
        edit(&mut memory);
        let add = |db: &Db| db.add(&memory, Actor::Extractor, said.time).and_then(|()| db.memory(memory.id));
        self.engine.vault.write(add).unwrap()
    }

    fn page(&self, narrowing: Narrowing) -> MemoryPage {
        self.app.browse(&Scope::default(), &narrowing, Order::Newest, 0, MOST_ROWS).unwrap()
    }

    fn found(&self, narrowing: Narrowing) -> Vec<String> {
        texts(self.page(narrowing).rows)
    }
}

fn noon(day: &str) -> Moment {
    format!("{day}T12:00").parse().unwrap()
}

fn texts(rows: Vec<Listed>) -> Vec<String> {
    rows.into_iter().map(|row| row.memory.text).collect()
}

fn words(words: &str) -> Narrowing {
    Narrowing { words: words.into(), ..Narrowing::default() }
}

#[test]
fn pages_follow_one_another_with_the_pinned_first() {
    let f = Fixture::new();
    f.said_on("2020-01-01", "pinned", |it| it.pinned = true);
    f.said_on("2021-01-01", "said again", |it| it.standing.said_at = Some(noon("2024-01-01").time));
    f.said_on("2022-01-01", "older", |_| {});
    f.said_on("2022-01-01", "newer", |_| {});
    let page = |order, offset, limit| f.app.browse(&Scope::default(), &Narrowing::default(), order, offset, limit);
    let paged = |order| [0, 3, 6].map(|offset| texts(page(order, offset, 3).unwrap().rows)).concat();
    assert_eq!(paged(Order::Newest), ["pinned", "newer", "older", "said again"]);
    assert_eq!(paged(Order::Mentioned), ["pinned", "said again", "newer", "older"]);
    assert_eq!(page(Order::Newest, usize::MAX, 1).unwrap().total, 4);
    assert_eq!(page(Order::Newest, 0, MOST_ROWS + 1).unwrap_err().code, ErrorCode::InvalidInput);
}

#[test]
fn words_are_found_as_they_are_typed_and_are_only_text() {
    let f = Fixture::new();
    for text in ["User met JOSÉ in Évora.", "User saves 10% of it.", "用户住在成都。"] {
        f.said_on("2024-01-01", text, |_| {});
    }
    assert_eq!(f.found(words(" evo jose ")), ["User met JOSÉ in Évora."]);
    assert_eq!(f.found(words("%")), ["User saves 10% of it."]);
    assert_eq!(f.found(words("成都")), ["用户住在成都。"]);
    assert!(f.found(words("jose saves")).is_empty());
    assert!(f.app.browse(&Scope::default(), &words(&"a ".repeat(33)), Order::Newest, 0, 1).is_err());
}

#[test]
fn filters_combine_and_the_counts_ignore_only_the_states() {
    let f = Fixture::new();
    let of_pets = |memory: &mut Memory| memory.categories = vec![Category::Family, Category::Pets];
    f.said_on("2023-12-31", "User's dog Pico barks.", of_pets);
    f.app.delete(f.said_on("2024-02-29", "User's dog Pico bites.", of_pets).id).unwrap();
    f.said_on("2024-03-01", "User has asthma.", |it| it.hold(HeldReason::Sensitive));

    let page = f.page(Narrowing { category: Some(Category::Pets), states: vec![State::Deleted], ..words("") });
    assert_eq!((page.total, page.counts), (1, StateCounts { unreviewed: 1, deleted: 1, ..StateCounts::default() }));
    let (since, until) = ("2024".parse().ok(), "2024-02".parse().ok());
    assert_eq!(f.found(Narrowing { since, until, ..words("") }), ["User's dog Pico bites."]);
    let entity = Some(f.app.entities(&Scope::default()).unwrap()[0].id);
    assert_eq!(f.page(Narrowing { entity, ..words("") }).total, 2);
    assert_eq!(f.found(Narrowing { entity, ..words("bark") }), ["User's dog Pico barks."]);
}

#[test]
fn each_memory_has_the_origin_that_it_first_had_even_after_a_restore() {
    let f = Fixture::new();
    f.app.confirm(f.learn("I row.", "I row", "User rows.").id).unwrap();
    f.remember("User knits.");
    f.said_on("2020-01-01", "User codes.", |it| it.client = Some("editor".into()));
    f.import("list.json", r#"{"results": [{"memory": "User sails."}]}"#).unwrap();
    f.import("chat.jsonl", r#"{"messages": [{"role": "user", "content": "I ski."}]}"#).unwrap();
    f.quote(&f.engine.vault.read(|db| db.messages(None)).unwrap()[1], "I ski", "User skis.");
    let copy = Fixture::new();
    copy.import("export.json", f.export(None)).unwrap();
    for f in [f, copy] {
        let from = |origin| f.found(Narrowing { origin: Some(origin), ..words("") }).join(" ");
        assert_eq!(
            [Origin::Chat, Origin::Written, Origin::Client, Origin::Import].map(from),
            ["User rows.", "User knits.", "User codes.", "User skis. User sails."]
        );
    }
}

#[test]
fn a_search_by_meaning_adds_only_what_the_words_miss_and_keeps_to_the_filters() {
    let f = Fixture::new();
    f.said_on("2024-01-01", "User keeps bees.", |_| {});
    f.said_on("2024-01-01", "User keeps bees in hives.", |_| {});
    f.said_on("2020-01-01", "User fears bees.", |_| {});
    let narrowing = Narrowing { since: "2024".parse().ok(), ..words("bees hives") };
    let similar = f.app.similar_memories(&Scope::default(), &narrowing, &Cancel::default()).unwrap();
    assert_eq!(texts(similar), ["User keeps bees."]);
}

#[test]
fn a_detail_tells_what_it_replaced_where_it_was_said_and_where_it_was_used() {
    let f = Fixture::new();
    let new = f.learn("News! I moved to Porto. At last.", "I moved to Porto", "User lives in Porto.");
    let old = f.said_on("2020-01-01", "User lives in Leeds.", |it| {
        (it.standing.superseded_at, it.superseded_by) = (Some(new.created_at), Some(new.id));
    });
    let said = f.app.detail(&Scope::default(), new.id).unwrap().passages.remove(0);
    assert_eq!((said.message_id, &*said.before, &*said.after), (new.sources[0].message_id, "News! ", ". At last."));
    let reply = Message::new(said.conversation_id, Role::Assistant, "Porto is lovely.".into(), f.engine.now());
    f.engine.vault.write(|db| db.add_message(&reply).and(db.add_use(reply.id, Used::Memory { id: new.id }))).unwrap();

    let detail = f.app.detail(&Scope::default(), new.id).unwrap();
    assert_eq!((&detail.replaced[..], detail.use_count, &*detail.entities[0].name), (&[old.clone()][..], 1, "Porto"));
    let used = &detail.uses[0];
    assert_eq!((&*used.title, &*used.after), ("News! I moved to Porto. At last.", "Porto is lovely."));
    assert_eq!(f.app.detail(&Scope::default(), old.id).unwrap().replaced_by, Some(new));
}

#[test]
fn conversations_are_paged_and_their_messages_found_by_words() {
    let (f, me) = (Fixture::new(), Scope::default());
    for text in ["İzmir: the CAFE\u{301}S shut early.", "No tea.", "A café opened."] {
        f.learn(text, text, "User talks.");
    }
    let titles: Vec<_> = f.app.browse_conversations(&me, 1, 1).unwrap().into_iter().map(|it| it.title).collect();
    assert_eq!(titles, ["No tea."]);
    let found = f.app.find_messages(&me, "cafe").unwrap();
    let places: Vec<_> = found.iter().map(|it| (it.before.as_str(), it.quote.as_str())).collect();
    assert_eq!(places, [("A ", "café"), ("İzmir: the ", "CAFE")]);
    assert!(f.app.find_messages(&me, " ").unwrap().is_empty());
}

#[test]
fn a_believed_memory_has_expired_once_its_last_day_has_passed() {
    let f = Fixture::new();
    let (me, memory) = (Scope::default(), f.remember("User keeps bees."));
    let expired = || (f.page(Narrowing::default()).rows[0].expired, f.app.detail(&me, memory.id).unwrap().expired);
    assert_eq!(expired(), (false, false));
    f.change(&memory, |it| it.expiration_date = Some(f.engine.now().day.year().to_string().parse().unwrap()));
    assert_eq!(expired(), (false, false));
    f.change(&memory, |it| it.expiration_date = Some("2021".parse().unwrap()));
    assert_eq!(expired(), (true, true));
    f.app.decide_all(&me, &[memory.id], Decision::Delete).unwrap();
    assert_eq!(expired(), (false, false));
}

#[test]
fn what_has_expired_is_counted_and_listed_apart_from_what_is_believed() {
    let f = Fixture::new();
    f.said_on("2020-01-01", "lasting", |it| it.expiration_date = "9000".parse().ok());
    f.said_on("2020-01-01", "expired", |it| it.expiration_date = "2021".parse().ok());
    f.app.delete(f.said_on("2020-01-01", "deleted", |it| it.expiration_date = "2021".parse().ok()).id).unwrap();
    assert_eq!(f.page(words("")).counts, StateCounts { unreviewed: 1, expired: 1, deleted: 1, ..Default::default() });
    assert_eq!(f.found(Narrowing { expired: Some(true), ..words("") }), ["expired"]);
    assert_eq!(f.found(Narrowing { expired: Some(false), ..words("") }), ["deleted", "lasting"]);
}

#[test]
fn a_name_does_not_count_its_deleted_memories() {
    let f = Fixture::new();
    let memory = f.said_on("2020-01-01", "User met Ravi.", |_| {});
    let counts = || f.app.browse_entities(&Scope::default(), "", None, 0, 9).unwrap().rows.remove(0);
    assert_eq!((counts().memories, counts().deleted), (1, 0));
    f.app.delete(memory.id).unwrap();
    assert_eq!((counts().memories, counts().deleted), (0, 1));
}

#[test]
fn quotation_marks_make_a_phrase_and_are_not_sought() {
    let f = Fixture::new();
    for text in ["Slice the leeks.", "The leeks need a slice."] {
        f.learn(text, text, "User cooks.");
    }
    let found = |typed| f.app.find_messages(&Scope::default(), typed).unwrap().len();
    assert_eq!(["\"slice", "\"slice leeks", "‘leeks’", "“slice the  leeks”", "\"\""].map(found), [2, 2, 2, 1, 0]);
}
