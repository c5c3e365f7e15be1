//! Settings, in the real window.
