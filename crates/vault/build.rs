//! With MinGW, links the library that OpenSSL takes its random bytes from, which `openssl-sys` leaves out.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.contains("windows-gnu")) {
        println!("cargo::rustc-link-lib=bcrypt");
        // In this crate's own tests that comes before OpenSSL, which is too early for the linker.
        println!("cargo::rustc-link-arg=-lbcrypt");
    }
}
