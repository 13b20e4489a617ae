//! Everything that decides a step: the on-device planner and its engines, the matching of skills, remote providers,
//! the router between them, and model downloads.

pub mod catalogue;
pub mod engine;
pub mod local;
pub mod planner;
pub mod pull;
pub mod remote;
pub mod router;
pub mod selector;
