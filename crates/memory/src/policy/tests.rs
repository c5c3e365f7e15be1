//! The rules as they are stored. `tests/src/learning.rs` shows what they do to facts, with the real models.

use rosemary_core::{About, Category, ErrorCode, Handling, Rule, Scope};
use rosemary_models::Cancel;

use crate::erase::ErasureTarget;
use crate::facade::{Addition, Keeping};
use crate::tests::Fixture;

fn rule(about: About, handling: Handling) -> Rule {
    Rule { about, handling, lifetime_days: None }
}

fn is_refused(f: &Fixture, scope: Scope, text: &str) -> bool {
    let addition = Addition { keeping: Keeping::Verbatim, ..Addition::new(text.into(), scope) };
    f.app.add(addition, &Cancel::default()).unwrap().results.is_empty()
}

#[test]
fn a_rule_is_one_users_and_can_be_taken_back() {
    let (f, me) = (Fixture::new(), Scope::default());
    let defaults = f.app.policy(&me).unwrap();
    assert!(defaults.rules.contains(&rule(About::Category(Category::Health), Handling::Hold)));

    f.app.set_rule(&me, rule(About::Category(Category::Health), Handling::Never)).unwrap();
    f.app.set_rule(&me, rule(About::Topic("my  Job".into()), Handling::Hold)).unwrap();
    let changed = f.app.set_rule(&me, rule(About::Topic("my job".into()), Handling::Never)).unwrap();
    assert_eq!(changed.rules.iter().filter(|rule| rule.handling == Handling::Never).count(), 2);
    assert_eq!(f.app.policy(&Scope::of_user("guest")).unwrap(), defaults);

    f.app.remove_rule(&me, About::Category(Category::Health)).unwrap();
    assert_eq!(f.app.remove_rule(&me, About::Topic("MY JOB".into())).unwrap(), defaults);
    assert_eq!(f.app.remove_rule(&me, About::Topic("my job".into())).unwrap_err().code, ErrorCode::NotFound);
}

#[test]
fn a_forbidden_name_is_kept_out_and_is_in_no_file() {
    let (f, me) = (Fixture::new(), Scope::default);
    f.app.forbid(&me(), "Ottoline Vey").unwrap();
    f.app.forbid(&me(), "Will").unwrap();
    assert!(is_refused(&f, me(), "User saw OTTOLINE VEY's boat.") && is_refused(&f, me(), "User met Will."));
    assert!(!f.files_hold("ottoline") && !f.export(None).contains("Ottoline"));
    assert!(!is_refused(&f, me(), "User will row.") && !is_refused(&f, Scope::of_user("guest"), "User met Will."));

    assert_eq!(f.app.allow(&me(), "will").unwrap().forbidden_names, 1);
    assert!(!is_refused(&f, me(), "User met Will."));
}

#[test]
fn erasing_a_phrase_takes_the_topics_that_hold_it() {
    let (f, me) = (Fixture::new(), Scope::default());
    let topic = rule(About::Topic("my case against Tarnwick".into()), Handling::Never);
    f.app.set_rule(&me, topic.clone()).unwrap();
    let target = ErasureTarget::Text("tarnwick".into());
    assert_eq!(f.app.preview_erasure(&target, None).unwrap().rules, [topic]);
    f.app.erase(&target, None).unwrap();
    assert!(!f.files_hold("Tarnwick"));
}
