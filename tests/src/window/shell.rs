//! The palette, the themes and accessibility, in the real window.
