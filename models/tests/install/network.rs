//! Servers that drop, stall and refuse.

use std::time::{Duration, Instant};

use rosemary_models::{Cancel, Error, Origin, Patience, Stage};

use crate::hub::Answer::*;
use crate::hub::{Answer, Hub};
use crate::{BRIEF, TINY, WEIGHTS, installed, pull, store};

const BUSY: Answer = Says("503 Busy");
const MISSING: Answer = Says("404 Not Found");
const LONG: Duration = Duration::from_secs(3600);

/// The hub, once the model has been installed from it.
#[track_caller]
fn installs(script: &[Answer], patience: Patience) -> Hub {
    let ((_folder, store), hub) = (store(), Hub::new(script));
    let (store, mut done) = (store.with_patience(patience), Vec::new());
    let mut note = |it: rosemary_models::Progress| done.extend((it.stage == Stage::Downloading).then_some(it.done));
    store.pull(&TINY, &hub.origin(), &mut note, &Cancel::default()).unwrap();
    assert!(installed(&store) == WEIGHTS && done.is_sorted(), "{done:?}");
    hub
}

fn pauses(hub: &Hub) -> Vec<Duration> {
    hub.requests().windows(2).map(|pair| pair[1].time - pair[0].time).collect()
}

#[test]
fn a_dropped_download_goes_on_for_as_long_as_new_bytes_arrive() {
    assert_eq!(installs(&[HangsUp(3)], BRIEF).offsets(), (0..36).step_by(3).collect::<Vec<_>>());
}

#[test]
fn a_stalled_download_goes_on_over_a_new_connection() {
    let patience = Patience { silence: Duration::from_secs(2), ..BRIEF };
    assert_eq!(installs(&[SaysNothing, Stalls(10), Whole], patience).offsets(), [0, 0, 10]);
}

#[test]
fn a_server_that_ignores_ranges_costs_nothing_that_has_arrived() {
    let script = [HangsUp(10), IgnoresRanges(4), IgnoresRanges(15), IgnoresRanges(36)];
    assert_eq!(installs(&script, BRIEF).offsets(), [0, 10, 10, 15]);
}

#[test]
fn a_redirected_download_keeps_its_place() {
    let hub = installs(&[HangsUp(10), Says("302 Found\r\nlocation: /store/1"), Whole], BRIEF);
    assert_eq!((hub.offsets(), hub.requests()[2].head[0].as_str()), (vec![0, 10, 10], "get /store/1 http/1.1"));
}

#[test]
fn the_pauses_double_or_are_as_the_server_asks_up_to_a_limit() {
    let first_pause = Duration::from_millis(100);
    let doubling = pauses(&installs(&[BUSY, BUSY, BUSY, BUSY, Whole], Patience { first_pause, ..BRIEF }));
    assert!(doubling.iter().zip([1, 2, 4, 8]).all(|(&pause, times)| pause >= first_pause * times), "{doubling:?}");

    let script = [Says("429 Slow\r\nretry-after: 1"), Says("503 Busy\r\nretry-after: 100"), Whole];
    let asked = pauses(&installs(&script, Patience { longest_pause: Duration::from_secs(2), ..BRIEF }));
    assert!(asked[0].as_secs() >= 1 && (2..100).contains(&asked[1].as_secs()), "{asked:?}");
}

#[test]
fn a_download_that_is_given_up_names_the_cause_and_resumes_later() {
    for (answer, tries, cause) in [
        (HangsUp(0), 7, "the connection broke"),
        (IgnoresRanges(10), 7, "the connection closed early, after 7 tries"),
        (BUSY, 7, "the server answered 503"),
        (MISSING, 2, "the server answered 404"),
        (Says("401 Unauthorized"), 2, "the server answered 401"),
        (Says("200 OK\r\ncontent-type: text/html\r\n\r\n<p>Log in to use this network."), 2, "a web page"),
        (Says("200 OK\r\ncontent-length: 16\r\n\r\nanother revision"), 2, "has 16 bytes, and should have 36"),
        (Says("206 OK\r\ncontent-range: bytes 10-49/50\r\ncontent-length: 40\r\n\r\n?"), 2, "has 50 bytes"),
        (Says("206 OK\r\ncontent-range: bytes 30-35/36\r\n\r\nuvwxyz"), 2, "the wrong part"),
    ] {
        let ((_folder, store), broken) = (store(), Hub::new(&[HangsUp(10), answer]));
        let error = pull(&store, &broken.origin()).unwrap_err().to_string();
        assert!(["tiny/weights.bin", cause, "resumes"].iter().all(|words| error.contains(words)), "{error}");
        assert_eq!(broken.requests().len(), tries, "{answer:?}");
        assert!(matches!(store.open(&TINY), Err(Error::Missing { .. })));

        let mended = Hub::new(&[Whole]);
        pull(&store, &mended.origin()).unwrap();
        assert_eq!((installed(&store), mended.offsets()), (WEIGHTS.to_vec(), vec![10]), "{answer:?}");
    }
}

#[test]
fn a_server_that_never_answers_is_given_up_sooner() {
    let ((_folder, store), silent) = (store(), Hub::new(&[SaysNothing]));
    let store = store.with_patience(Patience { silence: Duration::from_millis(100), ..BRIEF });
    let failure = |origin| pull(&store, &origin).unwrap_err().to_string();
    assert!(failure(silent.origin()).contains("the server stopped answering, after 3 tries"));
    // Nothing can listen on port 0.
    assert!(failure(Origin::Mirror("http://127.0.0.1:0".into())).contains("after 3 tries"));
    assert!(!failure(Origin::Mirror("no address".into())).contains("tries"));
}

#[test]
fn a_cancellation_ends_a_stall_or_a_pause_and_installs_nothing() {
    for answer in [SaysNothing, Stalls(10), BUSY] {
        let ((_folder, store), hub, cancel) = (store(), Hub::new(&[answer]), Cancel::default());
        let store = store.with_patience(Patience { silence: LONG, first_pause: LONG, longest_pause: LONG });
        let has_waited = || hub.requests().first().is_some_and(|it| it.time.elapsed() > Duration::from_millis(300));
        let mut cancel_once_waiting = |_| {
            if has_waited() {
                cancel.cancel();
            }
        };
        let started = Instant::now();
        let result = store.pull(&TINY, &hub.origin(), &mut cancel_once_waiting, &cancel);
        assert!(matches!(result, Err(Error::Cancelled)) && started.elapsed().as_secs() < 30, "{answer:?}");
        assert!(matches!(store.open(&TINY), Err(Error::Missing { .. })));
    }
}
