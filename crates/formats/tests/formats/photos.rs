//! Photos: their date, their way up, and what is said of those that cannot be read.

use std::io::Cursor;

use exif::experimental::Writer;
use exif::{Field, In, Tag, Value};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rosemary_formats::Photo;

use crate::archives::zipped;
use crate::conversations::refusal;
use crate::text::Records;

fn settings(fields: &[(Tag, Value)]) -> Vec<u8> {
    let field = |(tag, value): &(Tag, Value)| Field { tag: *tag, ifd_num: In::PRIMARY, value: value.clone() };
    let fields: Vec<Field> = fields.iter().map(field).collect();
    let (mut writer, mut bytes) = (Writer::new(), Cursor::new(Vec::new()));
    fields.iter().for_each(|field| writer.push_field(field));
    writer.write(&mut bytes, false).unwrap();
    bytes.into_inner()
}

fn ascii(text: &str) -> Value {
    Value::Ascii(vec![text.into()])
}

/// Black on the left and white on the right, as JPEG, PNG and WebP.
fn pictures(fields: &[(Tag, Value)]) -> [Vec<u8>; 3] {
    fn write(mut encoder: impl ImageEncoder, fields: &[(Tag, Value)]) {
        let pixels: Vec<u8> = (0..32 * 16).flat_map(|at| [if at % 32 < 16 { 0 } else { 255 }; 3]).collect();
        if !fields.is_empty() {
            encoder.set_exif_metadata(settings(fields)).unwrap();
        }
        encoder.write_image(&pixels, 32, 16, ExtendedColorType::Rgb8).unwrap();
    }
    let [mut jpeg, mut png, mut webp] = Default::default();
    write(JpegEncoder::new(&mut jpeg), fields);
    write(PngEncoder::new(&mut png), fields);
    write(WebPEncoder::new_lossless(&mut webp), fields);
    [jpeg, png, webp]
}

fn photo(bytes: &[u8]) -> Photo {
    Photo::read(None, &mut &*bytes).unwrap()
}

#[test]
fn a_photo_is_dated_by_when_it_was_taken_and_not_by_when_it_was_edited() {
    let edited = (Tag::DateTime, ascii("2024:01:01 10:00:00"));
    let taken = (Tag::DateTimeOriginal, ascii("2019:03:04 23:30:00"));
    for (fields, expected) in [
        (vec![edited.clone(), taken.clone()], Some("2019-03-04T23:30:00")),
        (vec![taken.clone(), (Tag::OffsetTimeOriginal, ascii("-08:00"))], Some("2019-03-04T23:30:00-08:00")),
        (vec![taken, (Tag::OffsetTimeOriginal, ascii("   :  "))], Some("2019-03-04T23:30:00")),
        (vec![(Tag::DateTimeOriginal, ascii("0000:00:00 00:00:00"))], None),
        (vec![edited], None),
        (vec![], None),
    ] {
        for bytes in pictures(&fields) {
            assert_eq!(photo(&bytes).taken.map(|taken| taken.written).as_deref(), expected, "{fields:?}");
        }
    }
}

#[test]
fn a_photo_is_turned_upright_and_laid_on_white() {
    // Whether each quarter is white, row by row.
    for (turn, quarters) in [(1, [0, 1, 0, 1]), (3, [1, 0, 1, 0]), (6, [0, 0, 1, 1]), (8, [1, 1, 0, 0])] {
        for bytes in pictures(&[(Tag::Orientation, Value::Short(vec![turn]))]) {
            let square = photo(&bytes).square(2).unwrap();
            assert_eq!(square.iter().step_by(3).map(|red| red / 128).collect::<Vec<_>>(), quarters, "{turn}");
        }
    }
    let mut clear = Vec::new();
    PngEncoder::new(&mut clear).write_image(&[0; 4], 1, 1, ExtendedColorType::Rgba8).unwrap();
    assert_eq!(photo(&clear).square(1).unwrap(), [255; 3]);
}

#[test]
fn photos_are_known_by_their_content_but_not_taken_from_a_vendors_export() {
    let [jpeg, png, webp] = pictures(&[]);
    let found = Records::of("a.zip", zipped(&[("a/1.png", &jpeg), ("2", &png), ("3.webp", &webp)]));
    assert_eq!((found.format, found.photos), ("Photos", ["1.png", "2", "3.webp"].map(String::from).to_vec()));
    let chats = br#"[{"uuid": "a", "chat_messages": [{"sender": "human", "text": "I row."}]}]"#;
    let found = Records::of("a.zip", zipped(&[("1.jpg", &jpeg), ("conversations.json", chats)]));
    assert_eq!((found.photos.len(), found.attachments), (0, 1));
}

#[test]
fn a_picture_that_cannot_be_read_says_why_and_costs_only_itself() {
    let [jpeg, png, _] = pictures(&[]);
    let sized = |width: u16, height: u16| {
        let (mut bytes, frame) = (jpeg.clone(), jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap());
        bytes[frame + 5..frame + 9].copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
        bytes
    };
    for (bytes, cause) in [
        (b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(), "HEIC"),
        (b"GIF89a\x01\0".to_vec(), "GIF"),
        (png[..20].to_vec(), "damaged"),
        (sized(11_000, 10_001), "110 million pixels"),
        (sized(40_000, 1), "32,768 on a side"),
        ([jpeg.clone(), vec![0; 64 << 20]].concat(), "larger than 64 MiB"),
    ] {
        let reason = refusal("bad.jpg", &bytes);
        assert!(reason.contains(cause), "{reason}");
        if bytes.len() < 1 << 20 {
            let found = Records::of("a.zip", zipped(&[("bad.jpg", &bytes), ("good.jpg", &jpeg)]));
            assert_eq!(found.photos, ["good.jpg"]);
            found.assert_skipped(&[cause]);
        }
    }
    assert!(photo(&png[..png.len() - 30]).square(2).unwrap_err().to_string().contains("damaged"));
}
