//! Joins the planner to an engine as the on-device model, and chooses between that and a remote one.

pub mod local;
pub mod router;

#[deprecated = "use `atlan_downloads::catalogue`"]
pub mod catalogue {
    pub use atlan_downloads::catalogue::{ModelFolder as Shelf, *};
}

#[deprecated = "use the crate `atlan_engine`"]
pub mod engine {
    pub use atlan_engine::*;
}

#[deprecated = "use the crate `atlan_planner`"]
pub mod planner {
    pub use atlan_planner::*;
}

#[deprecated = "use the crate `atlan_downloads`"]
pub mod pull {
    pub use atlan_downloads::*;
}

#[deprecated = "use the crate `atlan_providers`"]
pub mod remote {
    pub use atlan_providers::*;
}

#[deprecated = "use `atlan_planner::selector`"]
pub mod selector {
    pub use atlan_planner::selector::*;
}
