//! Connections, in the real window.
