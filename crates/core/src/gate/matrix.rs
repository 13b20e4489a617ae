//! The permission matrix, read from Tauri capability files.
//!
//! Tauri checks these files only for calls from the web view. The gate reads the same files for the agent,
//! whose permissions are granted to a window that is never created.

use std::collections::BTreeSet;

use serde::Deserialize;

pub const AGENT_WINDOW: &str = "agent";

#[derive(Debug, Clone, Default)]
pub struct Matrix {
    granted: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Capability {
    #[serde(default)]
    windows: Vec<String>,
    platforms: Option<Vec<String>>,
    permissions: Vec<Grant>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Grant {
    Plain(String),
    Scoped { identifier: String },
}

impl Matrix {
    /// What the files grant to a window on a platform. As in Tauri, a `deny-` line wins, whichever window it names.
    pub fn read<'a>(
        files: impl IntoIterator<Item = &'a str>,
        window: &str,
        platform: &str,
    ) -> serde_json::Result<Self> {
        let (mut granted, mut denied) = (BTreeSet::new(), BTreeSet::new());
        for file in files {
            let capability: Capability = serde_json::from_str(file)?;
            if capability.platforms.is_some_and(|platforms| !platforms.iter().any(|name| name == platform)) {
                continue;
            }
            for Grant::Plain(identifier) | Grant::Scoped { identifier } in capability.permissions {
                if identifier.contains(":deny-") {
                    denied.insert(identifier.replace(":deny-", ":allow-"));
                } else if capability.windows.iter().any(|name| name == window) {
                    granted.insert(identifier);
                }
            }
        }
        Ok(Self { granted: &granted - &denied })
    }

    pub fn grants(&self, permission: &str) -> bool {
        self.granted.contains(permission)
    }

    pub fn permissions(&self) -> impl Iterator<Item = &str> {
        self.granted.iter().map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grants_follow_window_platform_and_denials() {
        let files = [
            r#"{"windows": ["agent"], "permissions": ["skills:allow-a", {"identifier": "skills:allow-b"}, "skills:allow-c"]}"#,
            r#"{"windows": ["agent"], "platforms": ["iOS"], "permissions": ["skills:allow-d"]}"#,
            r#"{"windows": ["main"], "permissions": ["skills:allow-e", "skills:deny-c"]}"#,
        ];
        let granted = |platform| Vec::from_iter(Matrix::read(files, AGENT_WINDOW, platform).unwrap().granted);
        assert_eq!(granted("linux"), ["skills:allow-a", "skills:allow-b"]);
        assert_eq!(granted("iOS"), ["skills:allow-a", "skills:allow-b", "skills:allow-d"]);
    }
}
