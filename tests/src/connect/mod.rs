//! Other programs, connected to the built command.
