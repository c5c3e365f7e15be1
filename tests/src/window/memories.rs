//! The list of memories, and one memory, in the real window.
