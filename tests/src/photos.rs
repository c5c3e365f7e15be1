//! The real model for photos, on a picture that is drawn here.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage};
use serde_json::json;

use crate::connect::{Caller, Served, add_client};
use crate::harness::{Home, alone};

/// A red disc on white, taken on 4 March 2019.
pub fn red_disc() -> Vec<u8> {
    let is_inside = |x: u32, y: u32| x.abs_diff(200).pow(2) + y.abs_diff(200).pow(2) < 130 * 130;
    let picture = RgbImage::from_fn(400, 400, |x, y| Rgb(if is_inside(x, y) { [220, 20, 20] } else { [255; 3] }));
    let entry = |tag: u16, kind: u16, count: u32, at: u32| {
        [&[1, 0], &tag.to_le_bytes()[..], &kind.to_le_bytes(), &count.to_le_bytes(), &at.to_le_bytes(), &[0; 4]]
            .concat()
    };
    let exif = [b"II*\0\x08\0\0\0", &entry(0x8769, 4, 1, 26)[..], &entry(0x9003, 2, 20, 44), b"2019:03:04 12:00:00\0"];
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_exif_metadata(exif.concat()).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    bytes
}

#[test]
fn a_clients_photo_is_described_dated_found_held_and_erased_and_no_address_is_fetched() {
    let _alone = alone();
    let home = Home::new();
    let (token, served) = (add_client(&home, &["app"]), Served::start(&home));
    let app = Caller::new(&served.url, &token);
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let addresses = [
        format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(red_disc())),
        format!("http://{}/cat.jpg", listener.local_addr().unwrap()),
    ];
    let parts = addresses.map(|url| json!({"type": "image_url", "image_url": {"url": url}}));
    let added = app.call("POST /v3/memories/add/", json!({"messages": [{"role": "user", "content": parts}]}));
    assert_eq!((&added["photos"]["described"], &added["left_out"]["not_text"]), (&json!(1), &json!(1)), "{added}");
    assert!(added["photos"]["left_out"][0].as_str().unwrap().contains("never fetches") && listener.accept().is_err());
    assert!(app.texts().is_empty());
    drop(served);

    let found = home.results(&["search", "--in", "messages", "a round red shape"]).remove(0);
    let description = found["content"].as_str().unwrap();
    assert!(description.contains("red") && description.contains("circle"), "{description}");
    assert_eq!((&found["role"], &found["said_on"]), (&json!("photo"), &json!("2019-03-04")));
    assert_eq!(home.results(&["list", "--all"])[0]["held_reason"], "photo");
    assert!(home.files_holding("JFIF").is_empty() && !home.files_holding("circle").is_empty());
    home.run(&["erase", "--conversation", found["conversation_id"].as_str().unwrap(), "--yes"]);
    assert!(home.files_holding("circle").is_empty());
}

#[test]
fn without_its_model_a_photo_says_how_to_get_that_and_nothing_else_needs_it() {
    let mut home = Home::new();
    home.link_models();
    let photo = home.write("disc.jpg", red_disc());
    home.refuses(&["import", &photo], &["rosemary models pull --photos", "517 MB"]);
    home.refuses(&["chat", "--photo", &photo, "Look."], &["rosemary models pull --photos", "was not sent"]);
    assert!(home.results(&["conversations"]).is_empty());
    let listed = home.run(&["models", "list"]);
    assert_eq!(listed["photos"]["installed"], false);
    assert!(listed["results"].as_array().unwrap().iter().all(|model| model["installed"] == true));
}
