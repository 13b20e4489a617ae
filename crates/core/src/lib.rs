//! The parts of Atlan that decide. Nothing here knows Tauri, SQL or HTTP.

pub mod arguments;
pub mod cleaning;
pub mod clock;
pub mod closing;
pub mod context;
pub mod device;
pub mod event;
pub mod facts;
pub mod gate;
pub mod items;
pub mod lang;
pub mod link;
pub mod machine;
pub mod marks;
pub mod matrix;
pub mod model;
pub mod prompt;
pub mod provenance;
pub mod registry;
pub mod run;
pub mod settings;
pub mod skill;
pub mod summary;
pub mod text;
