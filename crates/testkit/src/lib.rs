//! A world to run Atlan in without touching the user's: for tests, and for scoring whole tasks.

pub mod chat;
mod device;
mod model;
mod ollama;
pub mod services;
mod world;

pub use crate::{
    device::{DeviceState, FakeDevice},
    model::{Line, ScriptedModel},
    ollama::Ollama,
    world::{NOW, World},
};
