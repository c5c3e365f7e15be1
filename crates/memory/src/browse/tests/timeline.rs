//! The two clocks.

use rosemary_core::{Action, Claim, ClaimKind, Weight, Whom};

use super::*;

fn seen(f: &Fixture, clock: Clock, day: &str, limit: usize) -> Timeline {
    f.app.timeline(&Scope::default(), &TimelineView::new(clock, day.parse().ok(), limit)).unwrap()
}

fn spans(timeline: &Timeline) -> Vec<(&str, bool)> {
    timeline.groups.iter().flat_map(|group| &group.spans).map(|span| (span.text.as_str(), span.holds)).collect()
}

/// The move was in 2022, and was told in 2024.
fn moved(f: &Fixture) {
    let old = f.said_on("2020-01-01", "Leeds", |_| {});
    let new = f.said_on("2024-01-01", "Porto", |it| it.valid_from = "2022-06".parse().ok());
    let replace = |it: &mut Memory| {
        (it.standing.superseded_at, it.superseded_by, it.valid_to) =
            (Some(new.created_at), Some(new.id), new.valid_from);
    };
    f.engine
        .vault
        .write(|db| db.change(old.id, (Action::Superseded, Actor::Extractor, new.created_at), replace))
        .unwrap();
}

#[test]
fn what_was_true_is_not_what_was_known() {
    let f = Fixture::new();
    moved(&f);
    f.said_on("2010-01-01", "Held", |it| it.hold(HeldReason::Doubtful));
    assert_eq!(spans(&seen(&f, Clock::True, "2021", 9)), [("Leeds", true), ("Porto", false)]);
    assert_eq!(spans(&seen(&f, Clock::True, "2023", 9)), [("Leeds", false), ("Porto", true)]);
    assert_eq!(spans(&seen(&f, Clock::Known, "2023", 9)), [("Leeds", true)]);
    assert_eq!(spans(&seen(&f, Clock::Known, "2024-01-01", 9)), [("Leeds", false), ("Porto", true)]);

    let months = |clock| seen(&f, clock, "2019", 9).months.iter().map(|it| it.month.to_string()).collect::<Vec<_>>();
    assert_eq!([months(Clock::True), months(Clock::Known)], [["2020-01", "2022-06"], ["2020-01", "2024-01"]]);
    let Timeline { first_day, last_day, .. } = seen(&f, Clock::Known, "2019", 9);
    assert_eq!((first_day, last_day), ("2020-01-01".parse().ok(), "2024-01-01".parse().ok()));
}

#[test]
fn the_past_is_known_in_its_own_words_and_an_import_only_from_its_day() {
    let f = Fixture::new();
    f.app.correct(f.said_on("2020-01-01", "User has a whippet.", |_| {}).id, "User has a lurcher.").unwrap();
    f.import("list.json", r#"{"results": [{"memory": "User sails.", "created_at": "2019-01-01T12:00:00Z"}]}"#).unwrap();
    assert_eq!(spans(&seen(&f, Clock::Known, "2021", 9)), [("User has a whippet.", true)]);
    assert_eq!(spans(&seen(&f, Clock::True, "2021", 9)), [("User sails.", true), ("User has a lurcher.", true)]);
}

#[test]
fn a_full_group_gives_the_nearest_facts_with_their_chains_and_counts_all() {
    let f = Fixture::new();
    moved(&f);
    for day in ["2015-01-01", "2016-01-01", "2025-01-01"] {
        f.said_on(day, day, |_| {});
    }
    let timeline = seen(&f, Clock::True, "2023", 1);
    assert_eq!(spans(&timeline), [("Leeds", false), ("Porto", true)]);
    assert_eq!((timeline.groups[0].total, timeline.groups[0].holding), (5, 3));

    let view = TimelineView { words: "por".into(), ..TimelineView::new(Clock::True, None, 9) };
    assert_eq!(spans(&f.app.timeline(&Scope::default(), &view).unwrap()), [("Porto", true)]);
    assert!(f.app.timeline(&Scope::default(), &TimelineView { limit: 101, ..view }).is_err());
}

#[test]
fn a_search_of_the_past_goes_by_the_words_of_that_day() {
    let f = Fixture::new();
    f.app.correct(f.said_on("2020-01-01", "User has a whippet.", |_| {}).id, "User has a lurcher.").unwrap();
    let found = |clock, words: &str| {
        let view = TimelineView { words: words.into(), ..TimelineView::new(clock, "2021".parse().ok(), 9) };
        spans(&f.app.timeline(&Scope::default(), &view).unwrap()).len()
    };
    assert_eq!([found(Clock::Known, "whippet"), found(Clock::Known, "lurcher")], [1, 0]);
    assert_eq!([found(Clock::True, "whippet"), found(Clock::True, "lurcher")], [0, 1]);
}

#[test]
fn a_plan_is_upcoming_until_its_date_has_passed_and_the_axis_reaches_it() {
    let f = Fixture::new();
    for (text, kind, time) in [("Trip", ClaimKind::Plan, "2090-05"), ("Wedding", ClaimKind::Event, "2011-06-04")] {
        let time = time.parse().ok();
        let claim = Claim { subject: Whom::User, kind, slot: None, weight: Weight::Notable, time, born: None };
        f.said_on("2020-01-01", text, |it| it.claim = Some(claim));
    }
    let marks = |day| {
        let group = seen(&f, Clock::True, day, 9).groups.remove(0);
        (group.upcoming, group.spans.iter().map(|span| (span.kind.unwrap(), span.upcoming)).collect::<Vec<_>>())
    };
    assert_eq!(marks("2090-05-31"), (1, vec![(ClaimKind::Event, false), (ClaimKind::Plan, true)]));
    assert_eq!(marks("2019").0, 0);
    assert_eq!(marks("2090-06-01"), (0, vec![(ClaimKind::Event, false), (ClaimKind::Plan, false)]));
    let Timeline { first_day, last_day, .. } = seen(&f, Clock::True, "2021", 9);
    assert_eq!((first_day, last_day), ("2011-06-04".parse().ok(), "2090-05-01".parse().ok()));
}
