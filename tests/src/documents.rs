//! PDFs through the command.

use std::fs;
use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::Value;

use crate::harness::{Home, alone, program, text};

/// A page for each stream, which is given with the settings that it needs.
fn pdf(streams: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let kids: String = (0..streams.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)).collect();
    let fonts = "/Plain<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Odd<</Type/Font>>";
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Kids[{kids}]/Resources<</Font<<{fonts}>>>>>>").into_bytes(),
    ];
    for (settings, content) in streams {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2).into_bytes());
        let opening = format!("<<{settings}/Length {}>>stream\n", content.len());
        objects.push([opening.as_bytes(), content, b"\nendstream"].concat());
    }
    let (mut file, size) = (b"%PDF-1.5\n".to_vec(), objects.len() + 1);
    let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let ending = format!("{index}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, ending.into_bytes()].concat()
}

fn page(font: &str, words: &str) -> (&'static str, Vec<u8>) {
    ("", format!("BT /{font} 10 Tf ({words}) Tj ET").into_bytes())
}

fn packed(piece: &[u8], times: usize) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    (0..times).for_each(|_| encoder.write_all(piece).unwrap());
    encoder.finish().unwrap()
}

#[test]
fn pdfs_that_swell_or_make_the_library_panic_cost_only_themselves() {
    let home = Home::new();
    let swollen = packed(&vec![b' '; 1 << 20], 1_200);
    fs::create_dir(home.path("papers")).unwrap();
    for (name, streams) in [
        ("good", vec![page("Plain", "The hives stand by the wall.")]),
        ("index", vec![("/Type/ObjStm/N 1/First 1/Filter/FlateDecode", swollen.clone())]),
        ("odd", vec![page("Odd", "Lost.")]),
        ("twice", vec![("/Filter[/FlateDecode/FlateDecode]", packed(&swollen, 1))]),
    ] {
        home.write(&format!("papers/{name}.pdf"), pdf(&streams));
    }
    // A gigabyte of memory, and a minute.
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -d 1000000 && ulimit -t 60 && exec "$@""#, "sh"]).arg(program("rosemary"));
    capped.args(["--json", "import", "--embed-later", text(&home.path("papers"))]).envs(home.environment());
    let output = capped.output().unwrap();
    assert_eq!((String::from_utf8_lossy(&output.stderr).as_ref(), output.status.code()), ("", Some(0)));

    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let skipped = report["skipped"].as_array().unwrap();
    assert_eq!((report["messages"].as_u64(), skipped.len()), (Some(1), 3), "{report}");
    for (skip, [name, cause]) in skipped.iter().zip([["index", "32 MiB"], ["odd", "font"], ["twice", "256 MiB"]]) {
        assert!(skip["where"].as_str().unwrap().ends_with(&format!("{name}.pdf")), "{skip}");
        assert!(skip["reason"].as_str().unwrap().contains(cause), "{skip}");
    }
}

#[test]
fn an_answer_cites_a_pdf_by_its_name_and_page() {
    let _alone = alone();
    let home = Home::new();
    let pages = ["The flat is let unfurnished.", "The boiler is serviced every October by Halloran Heating."];
    home.run(&["import", &home.write("lease.pdf", pdf(&pages.map(|words| page("Plain", words))))]);
    assert!(home.results(&["list", "--all"]).is_empty());

    let mut chat = Command::new(program("rosemary"));
    let output = chat.args(["chat", "--private", "Who services my boiler?"]).envs(home.environment()).output().unwrap();
    let [reply, sources] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(reply.starts_with("From lease.pdf, page 2: ") && reply.contains("Halloran"), "{reply}{sources}");
    assert!(sources.contains("source: lease.pdf, page 2: “The boiler"), "{sources}");
}
