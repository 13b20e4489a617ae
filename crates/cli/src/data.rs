//! The commands that also work where the database is too damaged to open.

use std::path::Path;

use anyhow::Result;
use atlan_runtime::{Atlan, Error, Parts};
use atlan_store::StoreError;
use serde_json::json;

use crate::output::{self, Output};

pub async fn export(parts: Parts, file: &Path, out: Output) -> Result<()> {
    // Opening brings the database up to date, and drops the history that has expired.
    match Atlan::open(parts.clone()).await {
        Ok(atlan) => atlan.close().await,
        Err(Error::Store(error @ (StoreError::Newer | StoreError::Migration(_)))) => return Err(error.into()),
        Err(_) => {}
    }
    let unread = parts.export_readable(file).await?;
    let row = json!({ "file": file.to_string_lossy(), "whole": unread.is_empty() });
    out.row(&row, &format!("Written to {}.", file.display()));
    if !unread.is_empty() {
        output::note(&format!(
            "The database is damaged, and these could not be read:\n{unread}\n`atlan recover` fills them in from the snapshot, if there is one."
        ));
    }
    Ok(())
}

pub async fn recover(parts: Parts, out: Output) -> Result<()> {
    let (atlan, report) = Atlan::recover(parts).await?;
    atlan.close().await;
    out.row(&json!({ "text": report.to_string() }), &report.to_string());
    Ok(())
}
