//! PDFs: damaged ones, and sound ones with any page and any map of letters, which offsets would keep a mutation from
//! making.
#![no_main]

use libfuzzer_sys::fuzz_target;
use rosemary_fuzz::read_checked;

fuzz_target!(|bytes: &[u8]| {
    read_checked("a.pdf", &if bytes.starts_with(b"%PDF-") { bytes.to_vec() } else { around(bytes) });
});

/// The one stream is the page, the form `X` and the map of the font `G`.
fn around(stream: &[u8]) -> Vec<u8> {
    let font = "/Type/Font/Subtype/Type1/BaseFont/Helvetica";
    let resources = format!("<</Font<</F<<{font}>>/G<<{font}/ToUnicode 4 0 R>>>>/XObject<</X 4 0 R>>>>");
    let objects = [
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        b"<</Type/Pages/Kids[3 0 R]>>".to_vec(),
        format!("<</Type/Page/Contents 4 0 R/Resources{resources}>>").into_bytes(),
        [format!("<</Subtype/Form/Length {}>>stream\n", stream.len()).as_bytes(), stream, b"\nendstream"].concat(),
    ];
    let (mut file, mut index) = (b"%PDF-1.5\n".to_vec(), "xref\n0 5\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let ending = format!("{index}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, ending.into_bytes()].concat()
}
