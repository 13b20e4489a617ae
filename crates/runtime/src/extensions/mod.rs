//! The methods of [`crate::Extensions`].

pub(crate) mod packs_and_servers;
pub(crate) mod server_tools;
pub(crate) mod subscriptions;
