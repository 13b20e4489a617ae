//! A world to run Atlan in without touching the user's: for tests, and for scoring whole tasks.

pub mod chat;
mod device;
mod model;
pub mod services;
mod world;

pub use crate::{
    device::{DeviceState, FakeDevice},
    model::{Line, ScriptedModel},
    world::{NOW, World},
};
