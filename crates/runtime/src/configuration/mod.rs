//! The methods of [`crate::Configuration`].

pub(crate) mod key_names;
pub(crate) mod operator;
pub(crate) mod permissions;
pub(crate) mod settings;
