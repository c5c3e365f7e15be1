//! People and things, in the real window.
