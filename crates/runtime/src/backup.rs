//! The backup: one file of JSON Lines, from a header with its version to a last line that proves it whole.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

use atlan_core::{
    event::Event,
    items::{Change, Kind},
    schedule::Scheduled,
    settings::{CONSENT_PREFIX, SKILL_PREFIX, Settings},
};
use atlan_extensions::{mcp, packs};
use atlan_store::Record;
use base64::{Engine, prelude::BASE64_STANDARD};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use crate::{
    Atlan, Error, Result,
    attachments::{ATTACHMENTS, write_new},
    imports::STAGED,
};

pub const BACKUP_VERSION: u64 = 1;
pub(crate) const FORMAT: &str = "atlan-backup";
pub(crate) const EXPORTS: &str = "exports";
pub(crate) const MAX_BACKUP_BYTES: u64 = 2_000_000_000;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    File {
        folder: String,
        name: String,
        base64: String,
    },
    End {
        lines: u64,
    },
    #[serde(untagged)]
    Record(Box<Record>),
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0'])
}

/// Without its password, and without any parameter that is named like a key.
fn bare_url(text: &str) -> String {
    const SECRETS: [&str; 7] = ["key", "token", "secret", "password", "auth", "sig", "signature"];
    let Some(mut url) = url::Url::parse(text.trim()).ok().filter(url::Url::has_host) else { return text.into() };
    let is_secret = |(name, _): &(String, String)| SECRETS.iter().any(|word| name.to_lowercase().ends_with(word));
    let (secret, kept): (Vec<_>, Vec<_>) = url.query_pairs().into_owned().partition(is_secret);
    if secret.is_empty() && url.username().is_empty() && url.password().is_none() {
        return text.into();
    }
    url.set_password(None).and_then(|()| url.set_username("")).ok();
    url.set_query(None);
    if !kept.is_empty() {
        url.query_pairs_mut().extend_pairs(kept);
    }
    url.into()
}

/// Where there is history already, such a setting could erase it, send it elsewhere, or let Atlan act unasked.
fn is_weighty(record: &Record) -> bool {
    const FAMILIES: [&str; 5] = ["history.", CONSENT_PREFIX, "operator.", "remote.", "web."];
    matches!(record, Record::Setting { key, value }
        if FAMILIES.iter().any(|family| key.starts_with(family)) || (key.ends_with("_url") && !key.starts_with(SKILL_PREFIX)) || value == "always")
}

/// An address or a command may hold a token, and so may a URL in a setting.
fn without_secrets(record: Record) -> Option<Record> {
    match record {
        Record::Extension { kind, .. } if kind == mcp::KIND || kind == crate::subscriptions::KIND => None,
        Record::Setting { key, .. } if key.starts_with(&format!("{SKILL_PREFIX}mcp_")) => None,
        Record::Setting { key, value } => {
            Some(Record::Setting { key, value: value.split(',').map(bare_url).collect::<Vec<String>>().join(",") })
        }
        record => Some(record),
    }
}

/// Whether Atlan could have written the record. What it could not might stop it from starting, or name a file elsewhere.
fn is_sound(record: &Record) -> bool {
    match record {
        Record::Setting { key, value } => Settings::from_stored(&[(key.clone(), value.clone())].into()).is_ok(),
        Record::Extension { kind, body, .. } => packs::is_stored_form(kind, body),
        Record::Item(item) => item.repeat.as_ref().is_none_or(|repeat| (1..=1_000_000).contains(&repeat.every)),
        Record::Run { id, events, .. } => {
            let starts_well = matches!(events.first(), Some((_, Event::Request { attachments, .. }))
                if attachments.iter().all(|attachment| is_plain_name(&attachment.file)));
            is_plain_name(id) && starts_well
        }
        Record::Conversation { .. } | Record::Verdict { .. } => true,
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    format!("The backup is damaged or incomplete ({cause}), so nothing was imported; export it again.").into()
}

pub(crate) fn unwritten(file: &Path, error: io::Error) -> Error {
    format!("{} cannot be written ({error}); check the path and the free space.", file.display()).into()
}

/// The file that an export is to replace, behind any link.
pub(crate) fn checked_target(file: &Path) -> Result<PathBuf> {
    let target = file.canonicalize().or_else(|_| std::path::absolute(file)).map_err(|error| unwritten(file, error))?;
    let is_database = target.file_name().is_some_and(|name| name.to_string_lossy().starts_with("atlan.db"));
    match is_database || (target.exists() && !target.is_file()) {
        true => {
            Err(format!("{} is a folder, a device or Atlan's database; name an ordinary file.", file.display()).into())
        }
        false => Ok(target),
    }
}

impl Atlan {
    /// The folders whose files a backup holds.
    pub(crate) fn own_folders(&self) -> impl Iterator<Item = &'static str> {
        [ATTACHMENTS].into_iter().chain(self.device().folders().iter().copied())
    }

    /// The file appears only once it is whole.
    pub async fn export(&self, file: &Path) -> Result<()> {
        let (target, unwritten) = (checked_target(file)?, |error| unwritten(file, error));
        self.expire_history().await?;
        let partial = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target)).map_err(unwritten)?;
        let (mut output, mut lines) = (BufWriter::new(partial.as_file()), 0);
        let header = serde_json::json!(Header { format: FORMAT.into(), version: BACKUP_VERSION });
        writeln!(output, "{header}").map_err(unwritten)?;
        let mut write = |line: Option<Line>| {
            let line = line.unwrap_or(Line::End { lines });
            lines += 1;
            serde_json::to_writer(&mut output, &line)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(output))
                .map_err(unwritten)
        };
        let record =
            |record| without_secrets(record).map_or(Ok(()), |record| write(Some(Line::Record(Box::new(record)))));
        self.store.export(record).await?;
        for folder in self.own_folders() {
            for entry in fs::read_dir(self.parts.data_dir.join(folder)).into_iter().flatten() {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                if is_plain_name(&name) && entry.path().is_file() {
                    write(Some(Line::File {
                        folder: folder.into(),
                        name,
                        base64: BASE64_STANDARD.encode(fs::read(entry.path())?),
                    }))?;
                }
            }
        }
        write(None)?;
        output.flush().and_then(|()| partial.as_file().sync_all()).map_err(unwritten)?;
        drop(output);
        partial.persist(&target).map(drop).map_err(|error| unwritten(error.error))
    }

    /// Adds what is not here yet, all or nothing. Returns how many records and files that was.
    pub(crate) async fn restore(&self, file: &Path) -> Result<usize> {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(file)?);
        let mut input = serde_json::Deserializer::from_reader(BufReader::new(text));
        match Header::deserialize(&mut input).map_err(damaged)? {
            Header { version, .. } if version > BACKUP_VERSION => {
                return Err(format!(
                    "The backup is of version {version}, from a newer Atlan, so nothing was imported; update Atlan first."
                )
                .into());
            }
            Header { format, .. } if format != FORMAT => return Err(damaged("its first line is no header")),
            Header { .. } => {}
        }
        let (staged, now) = (self.parts.data_dir.join(STAGED), self.parts.clock.now());
        let is_in_use = self.store.is_in_use().await?;
        let settings = self.settings().await.ok();
        // The backup's consent may have been for another server on that host.
        let is_for_a_claimed_host = |record: &Record| {
            matches!((record, &settings), (Record::Setting { key, .. }, Some(settings))
                if key.strip_prefix(CONSENT_PREFIX).is_some_and(|host| settings.is_host_claimed(host)))
        };
        fs::create_dir_all(&staged)?;
        let (mut merge, waiting) = (self.store.merge().await?, tempfile::tempdir_in(staged)?);
        let (mut added, mut files, mut overdue) = (0, Vec::new(), Vec::new());
        for number in 0.. {
            let altered = || damaged(format!("record {} is not as Atlan writes it", number + 1));
            match Line::deserialize(&mut input)
                .map_err(|error| if error.is_data() { altered() } else { damaged(error) })?
            {
                Line::End { lines } if lines == number && input.end().is_ok() => break,
                Line::End { .. } => return Err(damaged("lines are missing or have been added")),
                Line::Record(record) if is_sound(&record) => {
                    let record = match *record {
                        record if (is_in_use && is_weighty(&record)) || is_for_a_claimed_host(&record) => continue,
                        // Its time came on the device that it is from.
                        Record::Item(item)
                            if item.kind == Kind::Routine && item.due.as_ref().is_some_and(|due| *due <= now) =>
                        {
                            let advanced = Scheduled::new(item.clone()).advanced(&now);
                            overdue.push((item, advanced.clone()));
                            Record::Item(advanced)
                        }
                        record => record,
                    };
                    added += usize::from(merge.add(record).await?);
                }
                Line::File { folder, name, base64 } if is_plain_name(&name) && is_plain_name(&folder) => {
                    let target = self.parts.data_dir.join(&folder).join(name);
                    // A phone has no use for the desktop's calendar files.
                    if self.own_folders().any(|own| own == folder) && !target.exists() {
                        let held = waiting.path().join(number.to_string());
                        write_new(&held, &BASE64_STANDARD.decode(base64).map_err(damaged)?)?;
                        files.push((held, target));
                    }
                }
                _ => return Err(altered()),
            }
        }
        merge.commit().await?;
        // Its end and its skipped days are in another record, which is there only now.
        for (original, added) in overdue {
            if self.store.item(&added.id).await?.as_ref() == Some(&added) {
                self.store
                    .change_items(&[Change { before: Some(added), ..self.advanced(&original, &now).await? }])
                    .await?;
            }
        }
        for (held, target) in &files {
            target.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(held, target)?;
        }
        self.items_changed().await;
        self.adopt_data().await?;
        self.load_extensions().await.map(|()| added + files.len())
    }

    /// A place for a file that is about to be handed out. A phone's share sheet reads it later, so it stays until the next.
    pub(crate) fn export_file(&self, name: &str, extension: &str) -> Result<PathBuf> {
        let folder = self.parts.data_dir.join(EXPORTS);
        folder.exists().then(|| fs::remove_dir_all(&folder)).transpose()?;
        fs::create_dir_all(&folder)?;
        Ok(folder.join(format!("atlan-{name}-{}.{extension}", self.parts.clock.now().date())))
    }

    pub(crate) async fn hand_out(&self, file: &Path, media_type: &str) -> Result<Option<String>> {
        let place = self.device().hand_out(file, media_type).await.map_err(|error| error.to_string())?;
        place.as_ref().map(|_| fs::remove_file(file)).transpose()?;
        Ok(place)
    }

    /// Returns where the backup is, unless the user picks the place.
    pub async fn hand_out_backup(&self) -> Result<Option<String>> {
        let file = self.export_file("backup", "jsonl")?;
        self.export(&file).await?;
        self.hand_out(&file, "application/octet-stream").await
    }
}
