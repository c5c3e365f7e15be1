//! Chat and the first run, in the real window.
