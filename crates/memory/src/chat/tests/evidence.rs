//! Which words of earlier chats a question about the user is given, and which it never is.

use rosemary_core::{About, EntityKind, Handling, Mention, Rule, Source};

use super::*;
use crate::tests::Told;

const QUESTION: &str = "Where do my ferrets sleep?";
const SAID: &str = "My ferrets sleep in a hammock";

pub fn recalling() -> Fixture {
    let fixture = Fixture::new();
    fixture.models.read_messages_as(Purpose::Lookup);
    fixture
}

/// The notes for a question, which is asked in private.
pub fn given(fixture: &Fixture, question: &str) -> Vec<String> {
    let (request, mut texts) = (ChatRequest { private: true, ..ask(question) }, Vec::new());
    // It adds nothing to the question, so it rests on all of them.
    fixture.models.reply_with("Yes.");
    let mut collect = |event| {
        if let ChatEvent::Started { memories, excerpts, .. } = event {
            texts.extend(memories.into_iter().map(|it| it.text).chain(excerpts.into_iter().map(|it| it.content)));
        }
    };
    reply(&fixture.engine, &request, &mut collect, &Cancel::default()).unwrap();
    texts
}

/// Leaves the message unread by extraction.
pub fn tell(fixture: &Fixture, text: &str) {
    fixture.models.read_messages_as(Purpose::Talk);
    send(fixture, &ask(text)).unwrap();
    fixture.models.read_messages_as(Purpose::Lookup);
}

#[test]
fn what_was_just_said_in_another_chat_is_given_with_its_neighbours_and_recorded() {
    let fixture = recalling();
    let said = format!("Good morning. {SAID}. Nice day.");
    tell(&fixture, &said);
    assert_eq!(given(&fixture, QUESTION), [said]);
    let answer = send(&fixture, &ask(QUESTION)).unwrap();
    let turn = transcript(&fixture.engine, answer.conversation_id.unwrap()).unwrap().remove(1);
    assert_eq!(answer.used, [Used::Message { id: turn.excerpted[0].id }]);
}

#[test]
fn a_held_deleted_expired_or_corrected_memory_does_not_return_as_an_excerpt() {
    let withdrawals: [fn(&Fixture, &Memory); 4] = [
        |fixture, memory| fixture.change(memory, |it| it.hold(HeldReason::Doubtful)),
        |fixture, memory| fixture.change(memory, |it| it.expiration_date = "2001".parse().ok()),
        |fixture, memory| drop(fixture.app.delete(memory.id).unwrap()),
        |fixture, memory| drop(fixture.app.correct(memory.id, "User's ferrets sleep in a drawer.").unwrap()),
    ];
    for withdraw in withdrawals {
        let fixture = recalling();
        tell(&fixture, "Last night the ferrets went to sleep in their hammock.");
        assert!(given(&fixture, QUESTION).iter().any(|text| text.contains("Last night")));
        let memory = fixture.learn(&format!("{SAID}."), SAID, "User's ferrets sleep in a hammock.");
        withdraw(&fixture, &memory);
        assert!(!given(&fixture, QUESTION).concat().contains("hammock"), "{:?}", given(&fixture, QUESTION));
    }
}

#[test]
fn a_rule_or_a_forbidden_name_bars_words_that_extraction_has_not_read() {
    let bars: [fn(&Fixture); 2] = [
        |fixture| drop(fixture.app.forbid(&Scope::default(), "Ottilie").unwrap()),
        |fixture| {
            let rule =
                Rule { about: About::Category(Category::ALL[0]), handling: Handling::Never, lifetime_days: None };
            fixture.app.set_rule(&Scope::default(), rule).unwrap();
        },
    ];
    for bar in bars {
        let fixture = recalling();
        tell(&fixture, "My ferrets sleep at Ottilie's.");
        assert_eq!(given(&fixture, QUESTION).len(), 1);
        bar(&fixture);
        assert!(given(&fixture, QUESTION).is_empty());
    }
}

#[test]
fn fiction_pasted_text_and_the_assistants_words_are_no_evidence_of_the_user() {
    let fixture = recalling();
    fixture.models.reply_with("Your ferrets sleep in a boot.");
    let pasted = format!("Translate this: {SAID}.");
    for borrowed in [&format!("{SAID}."), &pasted] {
        fixture.models.read_as(borrowed, Told { is_borrowed: true, ..Told::default() });
    }
    tell(&fixture, &format!("Imagine this. {SAID}."));
    tell(&fixture, &pasted);
    assert_eq!(given(&fixture, QUESTION), ["Imagine this."]);
    fixture.models.read_messages_as(Purpose::Reply);
    assert!(given(&fixture, "Where did you say ferrets sleep?")[0].contains("boot"));
}

#[test]
fn a_reply_that_was_given_a_deleted_memory_is_no_evidence() {
    let fixture = recalling();
    let memory = fixture.remember("User's ferrets sleep in a hammock in the Otley shed.");
    fixture.models.reply_with("Try woollen blankets in Otley.");
    tell(&fixture, "Ferrets get cold.");
    fixture.models.read_messages_as(Purpose::Reply);
    assert_eq!(given(&fixture, "Which blankets?").len(), 1);
    fixture.app.delete(memory.id).unwrap();
    assert!(!given(&fixture, "Which blankets?").concat().contains("blankets"));
}

#[test]
fn a_question_code_and_what_is_taken_back_are_no_evidence() {
    let fixture = recalling();
    fixture.models.read_as("Just kidding.", Told { takes_back: true, ..Told::default() });
    tell(&fixture, &format!("{SAID}?"));
    tell(&fixture, &format!("{SAID}. Just kidding."));
    tell(&fixture, &format!("```\n{SAID}.\n```\nMy ferrets sleep until noon."));
    assert_eq!(given(&fixture, QUESTION), ["My ferrets sleep until noon."]);
}

#[test]
fn what_a_question_states_before_it_asks_is_evidence() {
    let fixture = recalling();
    tell(&fixture, &format!("{SAID}, is that normal?"));
    tell(&fixture, "Did my ferrets ever sleep in the drawers, or in boots?");
    assert_eq!(given(&fixture, QUESTION), [SAID]);
}

#[test]
fn a_reply_that_repeats_another_goes_with_the_memory_behind_both() {
    let fixture = recalling();
    let memory = fixture.remember("User's ferrets sleep in a hammock in the Otley shed.");
    fixture.models.reply_with("Try woollen blankets in Otley.");
    tell(&fixture, "Ferrets get cold.");
    fixture.models.read_messages_as(Purpose::Reply);
    fixture.models.reply_with("Woollen blankets in Otley.");
    send(&fixture, &ask("Which blankets?")).unwrap();
    assert_eq!(given(&fixture, "Which blankets?").len(), 2);
    fixture.app.delete(memory.id).unwrap();
    assert!(!given(&fixture, "Which blankets?").concat().contains("blankets"));
    fixture.app.erase(&ErasureTarget::Memory(memory.id), None).unwrap();
    assert!(!stored(&fixture).concat().contains("Otley"), "{:?}", stored(&fixture));
}

#[test]
fn a_list_about_one_person_has_only_what_names_them() {
    let fixture = Fixture::new();
    let sister = Mention { kind: EntityKind::Person, relation: Some("sister".into()), ..Mention::bare("Ida") };
    let rows = fixture.learn("My sister Ida rows.", "My sister Ida rows.", "User's sister Ida rows.");
    fixture.change(&rows, |it| it.mention(vec![sister]));
    fixture.remember("Olu rows too.");
    fixture.models.read_messages_as(Purpose::List);
    fixture.models.fill_worksheet_with(&["sister | 1", "Olu | 1"]);
    assert_eq!(given(&fixture, "Who rows?").len(), 2);
    assert_eq!(given(&fixture, "How my sister rows"), ["User's sister Ida rows."]);
}

#[test]
fn the_gate_reads_only_excerpts_that_are_about_to_be_given_and_gave_no_memory() {
    let readings = |fixture: &Fixture| {
        fixture.models.take_primers();
        let notes = given(fixture, QUESTION).len();
        (notes, fixture.models.take_primers().into_iter().filter(|&primer| primer == "message").count())
    };
    let learned = recalling();
    learned.learn(&format!("{SAID}."), "a hammock", "User owns a hammock.");
    assert_eq!((given(&learned, QUESTION), readings(&learned)), (vec![format!("{SAID}.")], (1, 0)));

    let (fixture, said) = (recalling(), (0..12).map(|at| format!("My ferrets sleep in box {at}.")));
    said.clone().for_each(|said| tell(&fixture, &said));
    assert_eq!(readings(&fixture), (3, 3));
    said.for_each(|said| fixture.models.read_as(&said, Told { is_borrowed: true, ..Told::default() }));
    assert_eq!(readings(&fixture), (0, 10));
}

#[test]
fn one_fact_of_a_sentence_does_not_carry_another_that_is_barred() {
    const BOTH: &str = "My ferrets sleep in a hammock and I live in Otley.";
    let bars: [fn(&Fixture, &Memory); 3] = [
        |fixture, home| fixture.change(home, |it| it.hold(HeldReason::Sensitive)),
        |fixture, home| drop(fixture.app.delete(home.id).unwrap()),
        |fixture, home| fixture.change(home, |it| it.standing.superseded_at = Some(it.created_at)),
    ];
    for bar in bars {
        let fixture = recalling();
        let hammock = fixture.learn(BOTH, SAID, "User owns a hammock.");
        let home = fixture.remember("User lives in Otley.");
        let source = Source::new(hammock.sources[0].message_id, "I live in Otley".into(), rosemary_reading::VERSION);
        fixture.change(&home, |it| it.sources.push(source));
        assert_eq!(given(&fixture, QUESTION), [BOTH]);
        let looking_back = Meant { purpose: Purpose::Lookup, looks_back: true, ..Meant::default() };
        fixture.models.mean_by("Where did my ferrets sleep before?", looking_back);
        bar(&fixture, &home);
        for question in [QUESTION, "Where did my ferrets sleep before?"] {
            assert!(!given(&fixture, question).concat().contains("and I live"), "{question}");
        }
    }
}

#[test]
fn confirming_one_fact_releases_its_own_words_from_a_rule_and_not_the_rest_of_its_sentence() {
    for (rest, is_given) in [(".", true), (" beside my insulin pump.", false)] {
        let fixture = recalling();
        let memory = fixture.learn(&format!("{SAID}{rest}"), SAID, "User owns a hammock.");
        fixture.app.confirm(memory.id).unwrap();
        let rule = Rule { about: About::Category(Category::ALL[0]), handling: Handling::Never, lifetime_days: None };
        fixture.app.set_rule(&Scope::default(), rule).unwrap();
        assert_eq!(given(&fixture, QUESTION).concat().contains(SAID), is_given, "{rest}");
    }
}

#[test]
fn a_general_question_is_given_no_memory() {
    let fixture = Fixture::new();
    fixture.remember("User's ferrets sleep all day.");
    assert_eq!(given(&fixture, "How long do ferrets sleep?").len(), 1);
    fixture.models.read_messages_as(Purpose::General);
    assert!(given(&fixture, "How long do ferrets sleep?").is_empty());
}

#[test]
fn a_question_of_what_is_known_is_answered_from_the_overview() {
    let fixture = Fixture::new();
    fixture.models.read_messages_as(Purpose::Overview);
    let overview = || send(&fixture, &ask("What do you know about me?")).unwrap().reply;
    assert_eq!(overview(), "I have no memories of you yet.");
    fixture.remember("User mends their own nets.");
    assert!(overview().ends_with("\n- You mend your own nets."));
}

#[test]
fn an_answer_that_the_notes_do_not_bear_out_is_not_shown() {
    let fixture = recalling();
    fixture.models.reply_with("They sleep in a drawer.");
    assert!(send(&fixture, &ask(QUESTION)).unwrap().reply.starts_with("I don't know"));
    tell(&fixture, &format!("{SAID}."));
    let answer = send(&fixture, &ask(QUESTION)).unwrap().reply;
    assert!(!answer.contains("drawer"), "{answer}");
}

#[test]
fn erasing_a_memory_takes_the_reply_that_was_given_its_excerpt() {
    let fixture = recalling();
    let memory = fixture.learn(&format!("{SAID}."), SAID, "User owns a hammock.");
    fixture.models.reply_with("Your ferrets sleep in a hammock.");
    assert!(send(&fixture, &ask(QUESTION)).unwrap().reply.contains("hammock"));
    fixture.app.erase(&ErasureTarget::Memory(memory.id), None).unwrap();
    assert!(!stored(&fixture).concat().contains("hammock"), "{:?}", stored(&fixture));
}

#[test]
fn a_note_says_who_its_people_are_only_while_that_is_believed() {
    let fixture = recalling();
    let sister = Mention { kind: EntityKind::Person, relation: Some("sister".into()), ..Mention::bare("Ida") };
    let relation = fixture.learn("My sister Ida rows.", "My sister Ida rows.", "User's sister Ida rows.");
    fixture.change(&relation, |it| it.mention(vec![sister.clone()]));
    let work = fixture.remember("Ida works in Ghent.");
    fixture.change(&work, |it| it.mention(vec![Mention { relation: None, ..sister }]));
    given(&fixture, "Who works?");
    assert!(prompt(&fixture).contains("Ida works in Ghent. (Ida is User's sister.)"), "{}", prompt(&fixture));
    fixture.app.delete(relation.id).unwrap();
    given(&fixture, "Who works?");
    assert!(prompt(&fixture).contains("Ghent") && !prompt(&fixture).contains("sister"), "{}", prompt(&fixture));
}

#[test]
fn an_answer_shows_the_notes_that_it_rests_on_and_a_follow_up_leans_on_it() {
    let fixture = recalling();
    let (hammock, _) =
        (fixture.remember("User's ferrets sleep in a hammock."), fixture.remember("User's ferrets bite."));
    fixture.models.reply_with("They sleep in a hammock.");
    let mut request = ChatRequest { private: true, ..ask(QUESTION) };
    let answer = send(&fixture, &request).unwrap();
    assert_eq!(answer.used, [Used::Memory { id: hammock.id }]);

    request.follow(&answer);
    request.text = "And what else?".into();
    fixture.models.reply_with("They bite.");
    assert!(send(&fixture, &request).unwrap().reply.starts_with("I don't know"));
    fixture.models.mean_by(&request.text, Meant { purpose: Purpose::Lookup, follows_up: true, ..Meant::default() });
    assert_eq!(send(&fixture, &request).unwrap().reply, "They bite.");
}

#[test]
fn an_answer_is_given_plainly_or_with_a_doubt_or_not_at_all_as_the_judge_finds_it() {
    let fixture = recalling();
    tell(&fixture, &format!("{SAID}."));
    fixture.models.reply_with("They sleep in a hammock.");
    let replies = [0.9, 0.4, 0.1].map(|chance| {
        fixture.models.doubt_answers_with("hammock", chance);
        send(&fixture, &ChatRequest { private: true, ..ask(QUESTION) }).unwrap().reply
    });
    assert_eq!(replies[..2], ["They sleep in a hammock.", "They sleep in a hammock. But I am not sure of that."]);
    assert_eq!(replies[2], "I don't know. I have no memory of that.");
}

#[test]
fn a_barred_sentence_leaves_its_passage_and_its_neighbours_stay() {
    let fixture = recalling();
    let home =
        fixture.learn(&format!("{SAID}. I live in Otley. They snore."), "I live in Otley", "User lives in Otley.");
    fixture.change(&home, |it| it.hold(HeldReason::Sensitive));
    assert_eq!(given(&fixture, QUESTION), [format!("{SAID}. … They snore.")]);
    assert!(!prompt(&fixture).contains("Otley"), "{}", prompt(&fixture));
}

#[test]
fn an_earlier_turn_is_evidence_only_if_it_was_no_question() {
    for (purpose, is_evidence) in [(Purpose::Talk, true), (Purpose::Lookup, false)] {
        let (fixture, said) = (recalling(), "ferrets still sleep in the hammock");
        fixture.models.mean_by(said, Meant { purpose, ..Meant::default() });
        let mut request = ChatRequest { private: true, ..ask(said) };
        fixture.models.reply_with("They sleep in the hammock.");
        request.follow(&send(&fixture, &request).unwrap());
        request.text = QUESTION.into();
        assert_eq!(send(&fixture, &request).unwrap().reply.contains("hammock"), is_evidence);

        tell(&fixture, said);
        assert_eq!(given(&fixture, QUESTION).contains(&said.to_owned()), is_evidence);
    }
}

#[test]
fn a_held_memory_that_would_answer_is_said_to_wait_and_gives_none_of_its_words() {
    let fixture = recalling();
    let memory = fixture.remember("User's ferrets sleep in a hammock.");
    fixture.change(&memory, |it| it.hold(HeldReason::Sensitive));
    let answer = send(&fixture, &ask(QUESTION)).unwrap();
    assert_eq!(answer.reply, "I don't know. A memory that may answer this is held until you review it.");
    assert!(answer.used.is_empty());
    assert_eq!(send(&fixture, &ask("Who is my dentist?")).unwrap().reply, "I don't know. I have no memory of that.");
}

#[test]
fn a_general_question_in_the_first_person_is_answered_from_memory_only_if_the_judge_is_sure() {
    let fixture = Fixture::new();
    fixture.remember("User's ferrets sleep in a hammock.");
    fixture.models.read_messages_as(Purpose::General);
    fixture.models.reply_with("They sleep in a hammock.");
    let used = [0.9, 0.6].map(|chance| {
        fixture.models.doubt_answers_with("hammock", chance);
        send(&fixture, &ChatRequest { private: true, ..ask(QUESTION) }).unwrap().used.len()
    });
    assert_eq!(used, [1, 0]);
}
