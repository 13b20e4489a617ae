//! Declares the permissions that capability files may name. Tauri refuses to build with a line that names no other.

use std::error::Error;

use tauri_build::{AppManifest, Attributes, InlinedPlugin};

/// A command that is not declared here would be open to the web view without a capability.
const COMMANDS: &[&str] = &[
    "subscribe",
    "overview",
    "entries",
    "send",
    "approve",
    "answer",
    "stop",
    "resume",
    "undo",
    "call_skill",
    "open_link",
    "conversations",
    "rename_conversation",
    "delete_conversation",
    "skills",
    "audit",
    "settings",
    "set_setting",
    "models",
    "pull_model",
    "pause_pull",
    "remove_model",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=../capabilities");
    // Skills are no Tauri commands, so their names come from the lines that grant them. A test holds those to the registry.
    let mut skills: Vec<&'static str> = Vec::new();
    for file in std::fs::read_dir("../capabilities")? {
        let text: &'static str = std::fs::read_to_string(file?.path())?.leak();
        skills.extend(
            text.split('"').filter_map(|line| line.strip_prefix("skills:allow-").or(line.strip_prefix("skills:deny-"))),
        );
    }
    skills.sort_unstable();
    skills.dedup();
    let attributes = Attributes::new()
        .capabilities_path_pattern("../capabilities/**/*")
        .plugin("skills", InlinedPlugin::new().commands(skills.leak()))
        .app_manifest(AppManifest::new().commands(COMMANDS));
    Ok(tauri_build::try_build(attributes)?)
}
