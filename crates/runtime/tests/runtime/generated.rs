//! Files that follow from the Rust source. `ATLAN_REGENERATE=1` rewrites the UI's types.

use atlan_core::{
    event::*,
    gate::Cause,
    items::Kind,
    lang::Lang,
    marks::Marks,
    run::Phase,
    settings::*,
    skill::{SkillEffect, Source},
};
use atlan_models::pull::{Progress, Stage};
use atlan_runtime::*;
use atlan_store::{AuditRow, Conversation};
use serde_json::Value;
use ts_rs::{Config, TS};

use crate::prelude::in_repository;

macro_rules! declarations {
    ($($type:ty),+) => {
        [$(format!("export {}\n", <$type>::decl(&Config::new().with_large_int("number")))),+].concat()
    };
}

#[test]
fn the_uis_types_are_up_to_date() {
    let types = declarations!(
        Value,
        Lang,
        Marks,
        Attachment,
        Origin,
        RawCall,
        Usage,
        Decision,
        Tier,
        Routing,
        Action,
        Choice,
        CallStatus,
        RunStatus,
        ToolResult,
        Cause,
        Event,
        Entry,
        Phase,
        Policy,
        SkillEffect,
        Stage,
        Progress,
        Update,
        Unfinished,
        Overview,
        Conversation,
        SkillRow,
        AuditRow,
        SettingRow,
        ModelRow,
        Source,
        Kind,
        ItemRow,
        ItemPage,
        ItemEdit,
        Preset,
        Connection,
        PackRow,
        ServerRow,
        Recogniser,
        VoiceState,
        Finding,
        Publisher,
        SubscriptionRow,
        ToolState,
        ToolRow,
        ServerTools,
        RecoveryOffer
    );
    let (file, text) = (
        in_repository("ui/src/lib/generated.ts"),
        format!("// Generated from the Rust types. Do not edit.\n\n{types}"),
    );
    if std::env::var_os("ATLAN_REGENERATE").is_some() {
        std::fs::write(&file, &text).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == text, "run this test with ATLAN_REGENERATE=1");
}

#[test]
fn the_manual_gives_every_setting_with_its_default() {
    let manual = std::fs::read_to_string(in_repository("docs/settings.md")).unwrap();
    for (key, default) in DEFAULTS {
        let row =
            manual.lines().find(|line| line.starts_with(&format!("| `{key}` |"))).unwrap_or_else(|| panic!("{key}"));
        assert!(default.split(',').all(|part| row.contains(part)), "{key}");
    }
}
