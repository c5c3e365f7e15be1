//! The queries behind the window's lists, which read a page without reading the whole vault.
