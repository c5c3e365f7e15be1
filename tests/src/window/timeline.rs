//! The timeline, in the real window.
