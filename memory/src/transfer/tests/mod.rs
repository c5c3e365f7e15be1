//! Imports and exports through a real vault.
