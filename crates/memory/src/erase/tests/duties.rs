//! Erasure's two duties, on made-up names: no form of the name is left, and all other text is unchanged.

use proptest::prelude::*;
use proptest::sample::select;
use rosemary_core::text::{ERASED, fold_accents};

use super::me;
use crate::erase::ErasureTarget;
use crate::tests::{Fixture, seeded};

/// `F` and `L` stand for the two names, `f` and `l` for their lower case.
const FORMS: [&str; 14] = [
    "F L",
    "f l",
    "L, F",
    "F\u{a0}L",
    "**F** _L_",
    "<b>F</b> L",
    "[F](https://x.org) L",
    "F L's",
    "F K. L",
    "#FL2031",
    "@fl",
    "f.l@x.org",
    "https://x.org/f-l/2",
    "f%20l.pdf",
];
/// Its letters, in other words.
const LOOKALIKES: [&str; 5] = ["Fna Lk", "Zf L", "F and L", "F Lson", "#zfu"];
const FRAMES: [&str; 4] = ["I met _ today.", "Wo ist _ jetzt?", "See: _ !", "Сегодня _ дома."];
const GAPS: [&str; 3] = [" ", "\n", "\r\n\r\n\t"];

fn name() -> impl Strategy<Value = String> {
    "[BKTŠŁ][aoéüø][rnlß][dgvč][aiñå][mtz]|[ΒΚΤ][αοέύ][ρνλ][δγ][αί][μτς]|[БКТ][аоё][рнл][дгв][аи][мт]"
}

/// As a keyboard or a program may alter it.
fn respell(name: &str, way: usize) -> String {
    let half = name.char_indices().nth(3).unwrap().0;
    match way {
        0 => name.to_owned(),
        1 => name.to_uppercase(),
        2 => name.chars().take(1).chain(fold_accents(name).chars().skip(1)).collect(),
        3 => format!("{}\u{ad}{}", &name[..half], &name[half..]),
        _ => format!("{}\u{200d}{}", &name[..half], &name[half..]),
    }
}

fn fill(form: &str, first: &str, last: &str) -> String {
    let piece = |(at, letter): (usize, char)| match letter {
        'f' if form[..at].ends_with("pd") => letter.into(),
        'F' => first.to_owned(),
        'L' => last.to_owned(),
        'f' => first.to_lowercase(),
        'l' => last.to_lowercase(),
        _ => letter.into(),
    };
    form.char_indices().map(piece).collect()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_form_of_a_name_goes_and_no_other_byte_changes(
        (first, last) in (name(), name()),
        held in prop::collection::vec((select(&FORMS[..]), 0..5usize, select(&FRAMES[..]), select(&GAPS[..])), 8),
        others in prop::collection::vec((select(&LOOKALIKES[..]), select(&FRAMES[..]), "[a-zß-ÿ東京 ,*#']{0,30}"), 8),
        is_by_name in any::<bool>(),
    ) {
        let f = Fixture::new();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for ((form, way, frame, gap), (lookalike, other_frame, noise)) in held.into_iter().zip(others) {
            let named = frame.replace('_', &fill(form, &respell(&first, way), &respell(&last, way)));
            let other = other_frame.replace('_', &fill(lookalike, &first, &last));
            before.extend([format!("So {noise}!{gap}{named}{gap}{other}"), format!(" {other}{gap}{noise}")]);
            after.extend([format!("So {noise}!{gap}{ERASED}{gap}{other}"), format!(" {other}{gap}{noise}")]);
            f.remember(&named);
        }
        let said = f.converse(&me(), &before.iter().map(String::as_str).collect::<Vec<_>>());
        let name = format!("{first} {last}");
        f.erase(if is_by_name { ErasureTarget::Entity(name.clone()) } else { ErasureTarget::Text(name.clone()) }, None);

        prop_assert_eq!(f.contents(said[0].conversation_id), after.clone());
        prop_assert_eq!(f.memory_texts(), [""; 0]);
        for left in after {
            prop_assert_eq!(f.admitted("me", &left), rosemary_core::text::mask_secrets(&left));
        }
    }
}
