//! The runtime's methods, divided by subject. Each service is a view of one [`Atlan`], and costs nothing to get.

use std::ops::Deref;

use ref_cast::RefCast;

use crate::Atlan;

macro_rules! services {
    ($(#[doc = $doc:literal] $accessor:ident: $service:ident,)+) => {$(
        #[doc = $doc]
        #[derive(RefCast)]
        #[repr(transparent)]
        pub struct $service(pub(crate) Atlan);

        impl Atlan {
            #[doc = $doc]
            pub fn $accessor(&self) -> &$service {
                $service::ref_cast(self)
            }
        }

        impl Deref for $service {
            type Target = Atlan;

            fn deref(&self) -> &Atlan {
                &self.0
            }
        }
    )+};
}

services! {
    /// Requests, and the runs that carry them out.
    runs: Runs,
    /// What the user keeps: items and their alerts, imports, backups and erasing.
    library: Library,
    /// The models: fetching, choosing and trusting one on the device, and connecting a provider.
    model_setup: ModelSetup,
    /// What the user adds: skill packs, MCP servers and subscribed calendars.
    extensions: Extensions,
    /// Settings, keys and permissions, the user's and an operator's.
    configuration: Configuration,
}
