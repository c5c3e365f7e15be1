//! Import and Privacy, in the real window.
