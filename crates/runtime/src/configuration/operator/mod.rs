//! What an operator can switch on for the devices that they run. All of it is off by default.

mod budget;
mod narrowing;
pub mod replies;
mod settings;
mod traces;
