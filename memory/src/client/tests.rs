//! The rules for clients, on a real vault with a scripted model.
