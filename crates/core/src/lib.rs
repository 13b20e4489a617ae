//! The parts of Atlan that decide. Nothing here knows Tauri, SQL or HTTP.
//!
//! Each module uses only those before it: `text`, `journal`, `items`, `device`, `settings`, `skill`, `model`, `gate`,
//! `machine`.

pub mod device;
pub mod gate;
pub mod items;
pub mod journal;
pub mod machine;
pub mod model;
pub mod settings;
pub mod skill;
pub mod text;

macro_rules! moved {
    ($($group:ident: $($module:ident)+;)+) => {$($(
        #[doc = concat!("Now [`crate::", stringify!($group), "::", stringify!($module), "`].")]
        #[deprecated = "it is within a group now; see its documentation"]
        pub mod $module {
            pub use crate::$group::$module::*;
        }
    )+)+};
}

moved! {
    device: clock keys;
    gate: matrix provenance registry;
    items: facts handles lists recall schedule;
    journal: event marks run;
    machine: closing delegation questions;
    model: context prompt summary;
    skill: arguments cleaning paging schemas;
    text: arithmetic lang link phrase places redaction;
}
