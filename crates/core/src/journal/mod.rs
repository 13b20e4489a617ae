//! A run's events, and the state that follows from them.

pub mod event;
pub mod marks;
pub mod run;
