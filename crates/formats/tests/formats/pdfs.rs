//! PDFs: their words by the page, and what is said of those that cannot be read.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_extract::{
    Dictionary, Document, EncryptionState, EncryptionVersion, Object, ObjectId, Permissions, Stream, dictionary,
};
use rosemary_formats::Role;

use crate::archives::zipped;
use crate::conversations::refusal;
use crate::text::Records;

const SCANNED: &str = "q 600 0 0 800 0 0 cm /Scan Do Q";

fn lines(lines: &[&str]) -> String {
    format!(
        "BT /Plain 10 Tf 12 TL 50 700 Td {} ET",
        lines.iter().map(|it| format!("({it}) Tj T* ")).collect::<String>()
    )
}

fn stream(settings: Dictionary, content: impl Into<Vec<u8>>) -> Stream {
    Stream::new(settings, content.into())
}

/// `Loop` is a form that holds itself, and the library panics on the font `Odd`.
fn document(pages: &[&str]) -> Document {
    let mut document = Document::with_version("1.5");
    let (tree, looping) = (document.new_object_id(), document.new_object_id());
    let font = |encoding: Object| {
        dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica", "Encoding" => encoding }
    };
    let vast = document.add_object(stream(dictionary! {}, "1 beginbfrange <00000000> <FFFFFFFF> <0041> endbfrange"));
    let mut vast_font = font("WinAnsiEncoding".into());
    vast_font.set("ToUnicode", vast);
    let shifted = font(dictionary! { "Differences" => vec![97.into(), "o".into(), "fi".into()] }.into());
    let own_fonts = dictionary! { "Font" => dictionary! { "Plain" => shifted } };
    let stamp = stream(dictionary! { "Subtype" => "Form", "Resources" => own_fonts }, lines(&["Cap is blled."]));
    document.set_object(looping, stream(dictionary! { "Subtype" => "Form" }, "/Loop Do"));
    let resources = dictionary! {
        "Font" => dictionary! {
            "Plain" => font("WinAnsiEncoding".into()), "Odd" => font("Unheard".into()), "Vast" => vast_font,
        },
        "XObject" => dictionary! {
            "Scan" => document.add_object(stream(dictionary! { "Subtype" => "Image" }, "(pixels) Tj")),
            "Stamp" => document.add_object(stamp),
            "Loop" => looping,
        },
    };
    let mut page = |content: &&str| {
        let mut content = stream(dictionary! {}, *content);
        content.compress().unwrap();
        let content = document.add_object(content);
        document.add_object(dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content }).into()
    };
    let kids: Vec<Object> = pages.iter().map(&mut page).collect();
    document.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => kids, "Resources" => resources });
    let root: ObjectId = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", root);
    document
}

fn saved(mut document: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn pdf(pages: &[&str]) -> Vec<u8> {
    saved(document(pages))
}

fn encrypted(password: &str) -> Vec<u8> {
    let mut document = document(&[&lines(&["Sealed."])]);
    document.trailer.set("ID", vec![Object::string_literal("one"); 2]);
    let version = EncryptionVersion::V2 {
        document: &document,
        owner_password: "owner",
        user_password: password,
        key_length: 128,
        permissions: Permissions::all(),
    };
    let state = EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    saved(document)
}

/// With a stream that unpacks to so many mebibytes.
fn swelling(kind: &str, mebibytes: usize) -> Vec<u8> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    (0..mebibytes).for_each(|_| packed.write_all(&vec![b' '; 1 << 20]).unwrap());
    let mut document = document(&[&lines(&["Small."])]);
    document.add_object(stream(dictionary! { "Kind" => kind, "Filter" => "FlateDecode" }, packed.finish().unwrap()));
    saved(document)
}

fn pages(found: &Records) -> Vec<(u32, &str)> {
    let messages = found.conversations.iter().flat_map(|part| &part.messages);
    messages.map(|said| (said.page.unwrap(), said.content.as_str())).collect()
}

#[test]
fn each_page_gives_its_words_with_its_lines_joined_again() {
    let first = lines(&[
        "Lease",
        "The tenant may keep one cat in the apart-",
        "ment, and must then give the spare key to",
        "Mr Okafor.",
    ]);
    let file = pdf(&[&first, "", "BT /Plain 10 Tf 12 TL (Caf\\351) Tj (Signed.) ' 0 0 (Dated.) \" ET"]);
    let with_preface = [b"\r\n".as_slice(), &file].concat();
    let zip = zipped(&[("home/Lease.pdf", &file)]);
    for found in [Records::of("Lease.pdf", &file), Records::of("Lease.pdf", with_preface), Records::of("a.zip", zip)] {
        let clause =
            "Lease\nThe tenant may keep one cat in the apartment, and must then give the spare key to Mr Okafor.";
        assert_eq!(pages(&found), [(1, clause), (3, "Café\nSigned.\nDated.")]);
        let said = &found.conversations[1].messages[0];
        assert_eq!((found.format, said.role, said.name.as_deref()), ("PDF", Role::Other, Some("Lease.pdf")));
        assert!(found.conversations[1].is_continued);
        found.assert_skipped(&[]);
    }
}

#[test]
fn a_form_is_read_in_its_own_font_and_colours_are_passed_over() {
    let page = format!("/Unknown cs 1 scn {} 1 0 0 1 0 -90 cm /Stamp Do /Scan Do", lines(&["A cab."]));
    let found = Records::of("a.pdf", pdf(&[&page]));
    assert_eq!(pages(&found), [(1, "A cab.\nCop is filled.")]);
    found.assert_skipped(&[]);
}

#[test]
fn a_page_that_cannot_be_read_is_named_and_the_others_arrive() {
    let (odd, vast) = ("BT /Odd 10 Tf (Lost.) Tj ET", "BT /Vast 10 Tf (Kept.) Tj ET");
    let heavy = " ".repeat(5 << 20);
    let found =
        Records::of("a.pdf", pdf(&[&lines(&["One."]), odd, "/Loop Do", SCANNED, &heavy, &lines(&["Six."]), SCANNED]));
    assert_eq!(pages(&found), [(1, "One."), (6, "Six.")]);
    found.assert_skipped(&[
        "a.pdf, pages 2-3: Text is left out",
        "page 5: A page unpacks",
        "pages 4, 7: There is a picture",
    ]);
    assert!(pages(&Records::of("a.pdf", pdf(&[vast]))).iter().all(|page| page.1 == "Kept."));
}

#[test]
fn one_that_opens_without_a_password_is_read() {
    assert_eq!(pages(&Records::of("a.pdf", encrypted(""))), [(1, "Sealed.")]);
}

#[test]
fn one_that_cannot_be_read_says_why_and_costs_only_itself() {
    let whole = pdf(&[&lines(&["Whole."])]);
    for (bytes, cause) in [
        (pdf(&[SCANNED, SCANNED]), "It may be a scan"),
        (pdf(&["BT /Odd 10 Tf (Lost.) Tj ET"]), "in a font that Rosemary cannot read"),
        (whole[..whole.len() / 2].to_vec(), "damaged or cut short"),
        (encrypted("marmot"), "encrypted"),
        (pdf(&[""; 5_001]), "more than 5,000 pages"),
        (swelling("Plain", 257), "more than 256 MiB"),
        (swelling("ObjStm", 33), "more than 32 MiB"),
    ] {
        let reason = refusal("bad.pdf", &bytes);
        assert!(reason.contains(cause), "{reason}");
        let found = Records::of("all.zip", zipped(&[("bad.pdf", &bytes), ("good.pdf", &whole)]));
        assert_eq!(pages(&found), [(1, "Whole.")]);
        assert!(found.skipped[0].starts_with("all.zip, bad.pdf: ") && found.skipped[0].contains(cause));
    }
    assert!(refusal("big.pdf", [whole, vec![b' '; 128 << 20]].concat()).contains("larger than 128 MiB"));
}
