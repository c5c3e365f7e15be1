//! Lifetimes under a clock that jumps.

use rosemary_core::{Lifetimes, Scope};

use super::me;
use crate::erase::{Overdue, catch_up};
use crate::tests::Fixture;

const MONTH: Lifetimes =
    Lifetimes { message_days: std::num::NonZeroU16::new(30), deleted_days: std::num::NonZeroU16::new(30) };
const ALL: (usize, usize) = (1, 1);
const NONE: (usize, usize) = (0, 0);

/// With one message and one deleted memory, both of today.
fn lived_in() -> Fixture {
    let f = Fixture::new();
    f.converse(&me(), &["I knit."]);
    f.app.delete(f.remember("User keeps bees.").id).unwrap();
    f.app.set_lifetimes(&me(), MONTH).unwrap();
    f
}

/// Starts Rosemary on each of the days.
fn used_on(f: Fixture, days: impl IntoIterator<Item = i32>) -> Fixture {
    days.into_iter().fold(f, |f, day| {
        let f = f.reopen_in(day);
        catch_up(&f.engine);
        assert_eq!(f.app.unfinished_erasure(), None);
        f
    })
}

fn left(f: &Fixture) -> (usize, usize) {
    f.engine.vault.read(|db| Ok((db.messages(None)?.len(), db.deletions("me")?.len()))).unwrap()
}

fn is_asked(f: &Fixture) -> bool {
    f.app.users_to_confirm_date().unwrap().contains(&"me".to_owned())
}

#[test]
fn lifetimes_end_unasked_while_the_clock_moves_in_small_steps() {
    let f = used_on(lived_in(), [1, 6, 12, 18, 24, 29]);
    assert!(left(&f) == ALL && !is_asked(&f));
    let f = used_on(f, [32]);
    assert!(left(&f) == NONE && !is_asked(&f));
}

#[test]
fn a_jump_erases_nothing_until_the_date_is_confirmed_however_often_rosemary_starts() {
    for jump in [40, 365, 7_300] {
        let f = used_on(lived_in(), [jump, jump, jump + 1, jump + 2]);
        assert!(left(&f) == ALL && is_asked(&f), "{jump}");
        f.app.set_lifetimes(&Scope::of_user("guest"), MONTH).unwrap();
        assert!(left(&f) == ALL && is_asked(&f), "{jump}");

        assert_eq!(f.app.overdue(&me(), MONTH), Ok(Overdue { messages: 1, memories: 1 }));
        f.app.set_lifetimes(&me(), MONTH).unwrap();
        assert!(left(&f) == NONE && !is_asked(&f), "{jump}");
    }
}

#[test]
fn a_clock_that_is_put_right_raises_no_question_and_lifetimes_go_on() {
    let f = used_on(lived_in(), [7_300, 7_301, 2, 8, 14, 20, 26]);
    assert!(left(&f) == ALL && !is_asked(&f));
    assert_eq!(left(&used_on(f, [32])), NONE);
}

#[test]
fn the_days_after_a_jump_still_count() {
    let f = used_on(lived_in(), [100, 106, 112, 118, 124]);
    assert_eq!(left(&f), ALL);
    assert_eq!(left(&used_on(f, [130, 136])), NONE);
}

#[test]
fn what_was_said_under_a_clock_far_behind_does_not_go_when_that_is_put_right() {
    let f = used_on(lived_in(), [-7_300]);
    f.converse(&me(), &["I row."]);
    let f = used_on(f, [0, 1]);
    assert!(left(&f) == (2, 1) && is_asked(&f));
}

#[test]
fn lifetimes_that_come_from_an_export_count_from_its_last_day() {
    let (export, f) = (lived_in().export(None), Fixture::new().reopen_in(7_300));
    f.import("export.json", export).unwrap();
    let f = used_on(f, [7_300]);
    assert!(left(&f) == ALL && is_asked(&f));
}
