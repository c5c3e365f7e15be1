//! A photo in chat: refused without its model and with nothing lost, and described once that is there.

use std::os::unix::fs::symlink;
use std::path::Path;

use rosemary_models::PHOTOS;

use crate::harness::{Home, Window, alone, installed_models};
use crate::photos::red_disc;

#[test]
fn a_photo_waits_for_its_model_and_is_then_described() {
    let _alone = alone();
    let mut home = Home::new();
    home.link_models();
    home.run(&["queue", "pause"]);
    let window = Window::open(&home);
    window.click("attach");
    window.answer_dialog("Choose photos", Path::new(&home.write("disc.jpg", red_disc())));
    assert!(window.read("get-photo-model").contains("517 MB"));
    window.click("send");
    assert!(window.read("error").contains("optional model"));
    assert_eq!(window.read("attached").trim(), "disc.jpg");
    window.screenshot("photo-attached");

    symlink(installed_models().join(PHOTOS.name), home.models.join(PHOTOS.name)).unwrap();
    window.click("send");
    assert!(window.read("suggested").contains("Held"));
    let photo = window.read("photo");
    assert!(
        photo.contains("disc.jpg") && photo.contains("circle") && photo.contains("A model’s description"),
        "{photo}"
    );
    window.read_when("attached", <[String]>::is_empty);
    window.assert_accessible();
    window.screenshot("photo-described");
    window.set_theme("dark");
    window.resize(760, 520);
    window.screenshot("photo-narrow");
}
