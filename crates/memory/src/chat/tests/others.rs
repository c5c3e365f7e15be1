//! Documents and other people's messages as the source of a reply.

use rosemary_core::{About, Handling, Rule};

use super::evidence::{given, recalling};
use super::*;

const QUESTION: &str = "When is the boiler serviced?";
const CLAUSE: &str = "The boiler is serviced every October.";

fn with_lease() -> Fixture {
    let fixture = recalling();
    fixture.import("lease.html", format!("<p>{CLAUSE}</p>")).unwrap();
    fixture
}

#[test]
fn an_answer_from_a_document_names_it_and_goes_with_it() {
    let fixture = with_lease();
    fixture.models.reply_with("Every October.");
    let answer = send(&fixture, &ask(QUESTION)).unwrap();
    assert_eq!(answer.reply, "From lease.html: Every October.");
    assert!(prompt(&fixture).contains(&format!("Not the user's words. From lease.html: \"{CLAUSE}\"")));
    let turn = transcript(&fixture.engine, answer.conversation_id.unwrap()).unwrap().remove(1);
    assert_eq!(turn.excerpted[0].name.as_deref(), Some("lease.html"));

    fixture.models.reply_with("Every March.");
    assert_eq!(send(&fixture, &ask(QUESTION)).unwrap().reply, format!("From lease.html: “{CLAUSE}”"));
    fixture.app.erase(&ErasureTarget::Import(fixture.app.latest_import(None).unwrap().id), None).unwrap();
    assert!(["October", "lease"].iter().all(|it| !stored(&fixture).concat().contains(it)), "{:?}", stored(&fixture));
}

#[test]
fn the_users_own_word_goes_first_and_anothers_is_never_put_as_theirs() {
    let fixture = recalling();
    fixture.import("chat.txt", "20/05/2024, 08:00 - Olu: I keep goats.\n20/05/2024, 08:01 - Ines: Sweet.\n").unwrap();
    fixture.models.reply_with("You keep goats.");
    assert_eq!(send(&fixture, &ask("What do I keep?")).unwrap().reply, "From Olu: “I keep goats.”");

    fixture.remember("User keeps bees.");
    assert_eq!(given(&fixture, "What do I keep?"), ["User keeps bees."]);
    assert!(!prompt(&fixture).contains("goats"));
}

#[test]
fn a_free_reply_is_given_a_document_only_if_it_bears_and_memory_is_on() {
    let fixture = with_lease();
    fixture.models.read_messages_as(Purpose::General);
    assert_eq!(given(&fixture, QUESTION), [CLAUSE]);
    assert!(given(&fixture, "How tall is Everest?").is_empty());
    assert!(send(&fixture, &ChatRequest { use_memory: false, ..ask(QUESTION) }).unwrap().used.is_empty());
    assert!(send(&fixture, &ChatRequest { scope: Scope::of_user("other"), ..ask(QUESTION) }).unwrap().used.is_empty());
}

#[test]
fn what_is_barred_from_a_prompt_does_not_come_by_a_document() {
    let bars: [fn(&Fixture); 4] = [
        |fixture| drop(fixture.app.forbid(&Scope::default(), "Ottilie").unwrap()),
        |fixture| drop(fixture.app.delete(fixture.remember(CLAUSE).id).unwrap()),
        |fixture| fixture.change(&fixture.remember(CLAUSE), |it| it.hold(HeldReason::Sensitive)),
        |fixture| {
            let rule = Rule { about: About::Category(Category::ALL[0]), handling: Handling::Hold, lifetime_days: None };
            fixture.app.set_rule(&Scope::default(), rule).unwrap();
        },
    ];
    for (bar, purpose) in bars.into_iter().flat_map(|bar| [(bar, Purpose::Lookup), (bar, Purpose::General)]) {
        let fixture = Fixture::new();
        fixture.models.read_messages_as(purpose);
        fixture
            .import("chat.txt", format!("20/05/2024, 08:00 - Ottilie: {CLAUSE}\n20/05/2024, 08:01 - Ines: Ok\n"))
            .unwrap();
        assert_eq!(given(&fixture, QUESTION), [CLAUSE]);
        bar(&fixture);
        assert_eq!(given(&fixture, QUESTION), [""; 0]);
    }
}
