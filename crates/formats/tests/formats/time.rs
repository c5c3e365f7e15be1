//! Reading times.

use rosemary_formats::Stated;

fn read(text: &str) -> Stated {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn spellings_of_one_day_agree() {
    let spellings = "2024-02-29|2024/02/29|2024.02.29|2024-2-29|20240229|29.02.2024|29/02/2024|2/29/2024|2/29/24|\
        29 Feb 2024|29-Feb-24|February 29, 2024|Thursday, 29th of February 2024|Feb. 29th, 2024|2024年2月29日";
    for text in spellings.split('|') {
        assert_eq!(read(text).time.datetime().to_string(), "2024-02-29T00:00:00", "{text}");
    }
    for (text, day) in [("1 Sept 2024", "2024-09-01"), ("August 1st, 2024", "2024-08-01"), ("01.02.2024", "2024-02-01")]
    {
        assert_eq!(read(text).time.date().to_string(), day, "{text}");
    }
}

#[test]
fn a_time_without_a_zone_is_local() {
    let spellings = "2024-02-29 18:30|February 29, 2024 6:30 PM|Feb 29, 2024 at 6:30\u{202f}p.m.|29.02.2024, 18:30:00|\
        2/29/2024 6:30:00 pm|Thu Feb 29 18:30:00 2024";
    for text in spellings.split('|') {
        assert_eq!(read(text).time, read("2024-02-29T18:30:00").time, "{text}");
    }
    assert_eq!(read("29 Feb 2024 12 am").time, read("2024-02-29").time);
}

#[test]
fn spellings_of_one_instant_agree() {
    let spellings = "2025-03-01 12:00:00 UTC|2025/03/01 13:00:00 +01:00|2025-03-01 07:00:00 -0500|1740830400|\
        1740830400000.0|1740830400000000|1740830400000000000|Sat, 1 Mar 2025 07:00:00 EST|\
        Sat Mar 01 2025 13:00:00 GMT+0100 (Central European Standard Time)|2025/03/01T12:00:00.000Z";
    for text in spellings.split('|') {
        assert_eq!(read(text).time.timestamp().to_string(), "2025-03-01T12:00:00Z", "{text}");
    }
}

#[test]
fn a_time_keeps_the_speakers_day_and_its_spelling() {
    let stated = read(" 2024-02-29T23:30:00-08:00 ");
    assert_eq!(stated.time.date().to_string(), "2024-02-29");
    assert_eq!(stated.written, "2024-02-29T23:30:00-08:00");
}

#[test]
fn an_ambiguous_date_is_refused_as_such() {
    for text in ["01/02/2024", "1-2-2024 18:30", "01/02/24"] {
        let message = text.parse::<Stated>().unwrap_err().to_string();
        assert!(["ambiguous", "year first", text].iter().all(|part| message.contains(part)), "{message}");
    }
    assert_eq!(read("02/02/2024").time.date().to_string(), "2024-02-02");
}

#[test]
fn what_is_no_time_is_refused() {
    for text in
        ["", "soon", "2023-02-29", "31/31/2024", "29 Feb", "2024", "42", "NaN", "1e400", "2024-02-29 25:00", "1.2.3"]
    {
        assert!(text.parse::<Stated>().is_err_and(|error| error.to_string().contains("year first")), "{text}");
    }
}
