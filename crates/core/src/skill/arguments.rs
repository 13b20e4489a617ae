//! Argument types that say where their value comes from, so that code can find it and a model need not invent it.

use std::{borrow::Cow, fmt, ops::Deref};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::message::{Argument, Message};

pub(super) const ROLE_KEY: &str = "x-role";
/// A schema with this key keeps the spaces and empty texts in its arguments, as a tool that edits files needs.
pub const VERBATIM: &str = "x-verbatim";

macro_rules! roles {
    ($($(#[doc = $doc:literal])+ $name:ident,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Role {
            $($name,)+
            /// The number of a page of a long result.
            Page,
        }

        $(
            $(#[doc = $doc])+
            #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
            pub struct $name(pub String);

            impl Deref for $name {
                type Target = str;

                fn deref(&self) -> &str {
                    &self.0
                }
            }

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    self.0.fmt(f)
                }
            }

            impl Argument for $name {
                fn to_message(&self) -> Message {
                    self.0.to_message()
                }
            }

            json_schema_for!($name, { "type": "string", ROLE_KEY: Role::$name });
        )+
    };
}

macro_rules! json_schema_for {
    ($name:ident, $schema:tt) => {
        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

roles! {
    /// A time or a day, in the user's words or ISO 8601.
    When,
    /// A length of time, in the user's words or ISO 8601.
    Duration,
    /// How something recurs, such as "every weekday".
    Repeat,
    /// A URL.
    Link,
    /// A town, region or address.
    Place,
    /// The name of a person, app, list, unit or the like.
    Name,
    /// Arithmetic.
    Expression,
    /// The name of an attached file.
    File,
}

/// The number of a page of a long result, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page(pub usize);

json_schema_for!(Page, { "type": "integer", "minimum": 1, ROLE_KEY: Role::Page });

/// One property of an object's schema.
#[derive(Debug, Clone, Copy)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub schema: &'a Value,
    pub required: bool,
}

impl Parameter<'_> {
    pub fn role(&self) -> Option<Role> {
        Role::deserialize(self.schema.get(ROLE_KEY)?).ok()
    }

    pub fn description(&self) -> &str {
        self.schema["description"].as_str().unwrap_or_default()
    }
}

pub fn parameters(schema: &Value) -> impl Iterator<Item = Parameter<'_>> {
    let required = |name: &str| schema["required"].as_array().is_some_and(|names| names.iter().any(|n| n == name));
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.map(move |(name, schema)| Parameter { name, schema, required: required(name) })
}

/// The JSON type that a schema asks for, leaving aside `null`.
pub fn type_of(schema: &Value) -> Option<&str> {
    match &schema["type"] {
        Value::Array(types) => types.iter().filter_map(Value::as_str).find(|name| *name != "null"),
        single => single.as_str(),
    }
}

/// The schema of an argument type, in the plain form that every provider accepts.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = schemars::generate::SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    if let Some(object) = schema.as_object_mut() {
        object.retain(|key, _| !["$schema", "title", "description"].contains(&key.as_str()));
        let properties = object.entry("properties").or_insert_with(|| Value::Object(Default::default()));
        for property in properties.as_object_mut().into_iter().flat_map(|properties| properties.values_mut()) {
            if let Some(plain) = type_of(property).map(Value::from) {
                property["type"] = plain;
            }
            property.as_object_mut().map(|property| property.shift_remove("format"));
        }
    }
    schema
}

/// The schema without the roles, which only Atlan reads.
pub fn without_roles(schema: &Value) -> Value {
    let mut schema = schema.clone();
    schema.as_object_mut().map(|fields| fields.shift_remove(VERBATIM));
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(|all| all.values_mut()).filter_map(Value::as_object_mut) {
        property.shift_remove(ROLE_KEY);
    }
    schema
}
