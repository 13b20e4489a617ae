//! What Atlan needs from the phone or the desktop.

pub mod areas;
pub mod clock;
pub mod keys;
mod types;

pub use self::{areas::Device, types::*};
pub use crate::items::schedule::Spot;
