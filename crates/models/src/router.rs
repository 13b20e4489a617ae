//! Chooses the model for a step. It is asked again at every step, so a run can change models halfway.

use atlan_core::{
    journal::event::{Routing, Tier},
    settings::RoutingMode,
};

#[derive(Debug, Clone, Copy)]
pub struct Situation {
    pub mode: RoutingMode,
    pub has_local: bool,
    pub has_remote: bool,
    pub offline: bool,
    /// The prompt holds private data that the remote provider has no consent for.
    pub private: bool,
    pub complex: bool,
    /// The remote model has failed in this run.
    pub remote_failed: bool,
}

pub fn route(now: Situation) -> (Tier, Routing) {
    match now {
        Situation { mode: RoutingMode::OnDevice, .. } => (Tier::Local, Routing::Chosen),
        Situation { has_remote: false, .. } => (Tier::Local, Routing::OnlyModel),
        Situation { private: true, .. } => (Tier::Local, Routing::PrivateData),
        Situation { remote_failed: true, .. } => (Tier::Local, Routing::Fallback),
        Situation { has_local: false, .. } => (Tier::Remote, Routing::OnlyModel),
        Situation { offline: true, .. } => (Tier::Local, Routing::Offline),
        Situation { mode: RoutingMode::RemoteFirst, .. } => (Tier::Remote, Routing::Chosen),
        Situation { complex: true, .. } => (Tier::Remote, Routing::Complex),
        Situation { complex: false, .. } => (Tier::Local, Routing::Simple),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_outranks_the_next() {
        let simple = Situation {
            mode: RoutingMode::Automatic,
            has_local: true,
            has_remote: true,
            offline: false,
            private: false,
            complex: false,
            remote_failed: false,
        };
        let complex = Situation { complex: true, ..simple };
        let remote_first = Situation { mode: RoutingMode::RemoteFirst, ..simple };
        assert_eq!(route(simple), (Tier::Local, Routing::Simple));
        assert_eq!(route(complex), (Tier::Remote, Routing::Complex));
        assert_eq!(route(remote_first), (Tier::Remote, Routing::Chosen));
        assert_eq!(route(Situation { offline: true, ..remote_first }), (Tier::Local, Routing::Offline));
        assert_eq!(route(Situation { has_local: false, ..simple }), (Tier::Remote, Routing::OnlyModel));
        assert_eq!(route(Situation { remote_failed: true, ..complex }), (Tier::Local, Routing::Fallback));
        assert_eq!(
            route(Situation { private: true, has_local: false, ..remote_first }),
            (Tier::Local, Routing::PrivateData)
        );
        assert_eq!(route(Situation { has_remote: false, ..complex }), (Tier::Local, Routing::OnlyModel));
        assert_eq!(
            route(Situation { mode: RoutingMode::OnDevice, has_local: false, ..complex }),
            (Tier::Local, Routing::Chosen)
        );
    }
}
