//! Rosemary as its users meet it: the built programs, the installed models and the real window.
//!
//! `make test` prepares all of those first.
#![cfg(test)]

mod bad_input;
mod bindings;
mod built_in_model;
mod command;
mod connect;
mod crashes;
mod demo;
mod doctor;
mod documents;
mod encoders;
mod forward_pass;
mod guides;
mod harness;
mod learning;
mod own_model;
mod ownership;
mod photos;
mod readme;
mod recall;
mod stories;
mod story;
mod watching;
mod window;
