//! Review, in the real window.
