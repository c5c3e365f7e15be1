//! Takes the picture out of a part of a message, as OpenAI, Anthropic, MCP and Vercel write one. Nothing is fetched.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use serde_json::Value;

const REMOTE: &str = "Rosemary never fetches an image by its address or its id. Send its bytes, as a data: URL.";
const GARBLED: &str = "The image's data is not base64.";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The picture's file, or why it is left out. `None` if the part is no image.
pub fn in_part(part: &Value) -> Option<Result<Vec<u8>, &'static str>> {
    let first = |places: &[&str]| places.iter().find_map(|place| part.pointer(place)?.as_str());
    match part["type"].as_str()? {
        "image_url" | "input_image" | "image" => {}
        "file" if first(&["/mediaType", "/mimeType"])?.starts_with("image/") => {}
        _ => return None,
    }
    let (address, data) =
        (first(&["/image_url/url", "/image_url", "/url"]), first(&["/source/data", "/data", "/image"]));
    let in_url = address.or(data).and_then(|url| url.strip_prefix("data:"));
    let encoded = match (in_url, data) {
        (Some(url), _) => url.split_once(";base64,").map(|(_, encoded)| encoded).ok_or(GARBLED),
        (None, Some(data)) if !data.contains(':') => Ok(data),
        (None, _) => Err(REMOTE),
    };
    Some(
        encoded
            .and_then(|encoded| BASE64.decode(encoded.split_ascii_whitespace().collect::<String>()).or(Err(GARBLED))),
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_way_of_sending_bytes_gives_them_and_an_address_gives_none() {
        let (data, web) = ("data:image/png;base64,aG\nk=", "https://example.org/cat.png");
        for (image, expected) in
            [(data, Ok(b"hi".to_vec())), (web, Err(REMOTE)), ("data:image/png;base64,!", Err(GARBLED))]
        {
            for part in [
                json!({"type": "image_url", "image_url": {"url": image}}),
                json!({"type": "input_image", "image_url": image}),
                json!({"type": "image", "image": image}),
                json!({"type": "file", "mediaType": "image/png", "url": image}),
            ] {
                assert_eq!(in_part(&part), Some(expected.clone()), "{part}");
            }
        }
        for part in [json!({"type": "image", "data": "aGk"}), json!({"type": "image", "source": {"data": "aGk="}})] {
            assert_eq!(in_part(&part), Some(Ok(b"hi".to_vec())), "{part}");
        }
        assert_eq!(in_part(&json!({"type": "image_url", "image_url": {"url": "/home/cat"}})), Some(Err(REMOTE)));
        assert_eq!(in_part(&json!({"type": "file", "mediaType": "application/pdf", "url": data})), None);
    }
}
