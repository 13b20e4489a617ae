//! Turns plain functions into commands that take and give JSON.

use futures_util::future::BoxFuture;
use serde_json::Value;

use crate::{Backend, Reply};

pub(crate) struct Command {
    pub name: &'static str,
    pub run: for<'a> fn(&'a Backend, Value) -> BoxFuture<'a, Reply<Value>>,
    #[cfg(test)]
    pub signature: fn(&mut crate::typescript::Types) -> crate::typescript::Signature,
}

/// Keeps the functions as they are written, and lists them as `ALL`.
macro_rules! commands {
    ($(
        $(#[doc = $doc:literal])*
        async fn $name:ident($backend:ident: &Backend $(, $argument:ident: $type:ty)* $(,)?) -> Reply<$result:ty> $body:block
    )+) => {
        $(
            $(#[doc = $doc])*
            async fn $name($backend: &Backend $(, $argument: $type)*) -> Reply<$result> $body
        )+

        pub(crate) const ALL: &[$crate::declaration::Command] = &[$($crate::declaration::Command {
            name: stringify!($name),
            run: |backend, arguments| {
                #[derive(serde::Deserialize)]
                #[serde(rename_all = "camelCase")]
                struct Arguments {
                    $($argument: $type,)*
                }
                Box::pin(async move {
                    let Arguments { $($argument),* } = serde_json::from_value(arguments)?;
                    Ok(serde_json::to_value($name(backend $(, $argument)*).await?)?)
                })
            },
            #[cfg(test)]
            signature: |types| $crate::typescript::Signature {
                doc: &[$($doc),*],
                arguments: vec![$((stringify!($argument), types.name::<$type>())),*],
                result: types.name::<$result>(),
            },
        }),+];
    };
}

pub(crate) use commands;
