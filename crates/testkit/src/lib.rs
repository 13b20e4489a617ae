//! What tests put into the sandbox: a scripted model, a fake phone, and model servers on loopback.

pub mod chat;
mod model;
mod ollama;
mod phone;

pub use atlan_sandbox::{DeviceState, NOW, SandboxDevice as FakeDevice, services};

pub use crate::{
    model::{Line, ScriptedModel},
    ollama::Ollama,
    phone::{FakePhone, PhoneState},
};

/// The sandbox with a scripted model.
pub type World = atlan_sandbox::Sandbox<ScriptedModel>;
