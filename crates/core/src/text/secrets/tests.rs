use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// In each text, what must go stands between `«` and `»`.
fn assert_masks(marked_texts: &[&str]) {
    let secret = crate::text::pattern("«[^»]+»");
    let outcome = |marked: &&str| {
        let (before, marked) = marked.split_once('‖').unwrap_or(("", marked));
        let masked = mask_answer(before, &mask_secrets(&marked.replace(['«', '»'], "")));
        (masked != secret.replace_all(marked, SECRET)).then_some(masked)
    };
    assert_eq!(marked_texts.iter().filter_map(outcome).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn passwords_go_however_they_are_introduced() {
    assert_masks(&[
        "my password is «swordfish».",
        "I changed my password to «Fern#22» today",
        "login anna, password «t0ast99»",
        "My password manager password is «Gull-88»",
        "The wifi password at the cabin is «Otter!Lamp7», if you need it.",
        "The passphrase is «brisk maple canoe». Keep it.",
        "Is my password any good? I went with «Moth#Lamp88».",
        "My PIN for the debit card is «4096».",
        "«2580» unlocks the shed.",
        "Seed phrase: «oak elm ash fir yew box bay fig gum lime pear plum»",
    ]);
}

#[test]
fn credentials_go_from_code_and_tables() {
    assert_masks(&[
        "DB_PASSWORD=\"«two words»\"",
        "export WEATHER_API_KEY=«9f8e7d6c5b4a»",
        "val ledgerPassword = \"«k9(Tr=ee&x2»\"\nval retries = 3",
        "GET /feed?token=«c81e728d9d4c2f63»&page=2",
        "| Box | Password | Since |\n|--|--|--|\n| attic | «Wren_5150» | 2021 |\n| cellar | «quince» | 2019 |",
    ]);
}

#[test]
fn other_languages_are_read() {
    assert_masks(&[
        "Mein Passwort lautet «Igel2020».",
        "Ik denk dat het wachtwoord «Molen#41» is",
        "Пароль от ноутбука: «Kedr7788»",
        "我的密码是«tea4two»。",
        "Mein Passwort ist viel zu kurz.",
    ]);
}

#[test]
fn a_secret_goes_wherever_its_text_repeats_it() {
    assert_masks(&["The password is «elder42».\n\nI wrote «elder42» on the back of a photograph."]);
}

#[test]
fn the_turn_before_can_show_that_an_answer_is_a_credential() {
    assert_masks(&[
        "What is your PIN?‖it's «8812»",
        "And the wifi password?‖«marmalade»",
        "My password is [secret].‖«Moth#Lamp88» is weak.",
        "Did you reset the password?‖Yes, yesterday.",
        "Which password manager is it?‖KeePass",
        "When were you born?‖1988",
    ]);
}

#[test]
fn ordinary_text_stays() {
    assert_masks(&[
        "My password is too weak, so I want a password manager.",
        "I need the password to unlock my laptop.",
        "The key is consistency. I ran 1500 m in 2019.",
        "Order 1234567890123 ships to postcode 10115.",
        "I use sk-learn-style-pipelines at work.",
        "I left a pin on 480 Harbour Road for the courier.",
        "const int fanPin = 6;",
        "let password = read_line(&mut input)?;",
        "The login fix is in commit 9fceb02d0ae5.",
        "3f2b8c1e-5d4a-4e7b-9a10-6c2d8e4f1b37",
    ]);
}

#[test]
fn weights_survive_their_file() {
    let bytes = BUILT_IN.to_bytes();
    assert!(!bytes.is_empty() && bytes == include_bytes!("../../../masking/weights.bin"));
}

fn jumble() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "password|PIN|key|is|my|密码|Пароль|\\[secret\\]|Otter7!|4821|apiKey",
        "[ \n\t|,:=\"'.*!-]{1,3}",
        " ",
        "\\PC{1,4}",
    ];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn masking_only_takes_text_out_and_a_second_time_takes_none(before in jumble(), text in jumble()) {
        let masked = mask_secrets(&text);
        prop_assert_eq!(&mask_secrets(&masked), &masked);
        let mut rest = text.as_str();
        for kept in mask_answer(&before, &masked).split(SECRET) {
            let found = rest.split_once(kept);
            prop_assert!(found.is_some(), "{kept:?} is not in {text:?}");
            rest = found.unwrap().1;
        }
    }
}
