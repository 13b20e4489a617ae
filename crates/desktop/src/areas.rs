//! Each area of a device, on files and on the desktop's programs.

use std::{collections::HashSet, path::Path};

use async_trait::async_trait;
use atlan_core::{
    device::{
        App, CalendarEdit, CalendarEvent, Contact, DeviceResult, Location, Readable, Relation, SeriesEdit,
        areas::{Alerts, Apps, Calendar, Contacts, Senses},
    },
    text::lang::Lang,
};
use jiff::ZonedDateTime;
use serde_json::Value;

use crate::{
    Desktop, SUBSCRIPTIONS, blocking, calendar, contacts, files, launcher, notification_body, speech, subscriptions,
    tesseract,
};

#[async_trait]
impl Calendar for Desktop {
    async fn events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Vec<CalendarEvent>> {
        Ok(self.readable_events(from, to).await?.found)
    }

    async fn readable_events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Readable<CalendarEvent>> {
        let (own, subscribed) = (self.calendar_dir(), self.data_dir.join(SUBSCRIPTIONS));
        let (from, to) = (from.clone(), to.clone());
        let both = move || Ok((calendar::events(&own, &from, &to)?, subscriptions::events(&subscribed, &from, &to)?));
        let (mut all, mut others) = blocking(both).await?;
        // A calendar may have been imported before it was subscribed to.
        let own: HashSet<_> =
            all.found.iter().map(|own| (own.start.timestamp(), own.end.timestamp(), &own.title)).collect();
        others.found.retain(|other| !own.contains(&(other.start.timestamp(), other.end.timestamp(), &other.title)));
        all.found.extend(others.found);
        all.found.sort_by(|a, b| (&a.start, &a.title).cmp(&(&b.start, &b.title)));
        all.faults.extend(others.faults);
        Ok(all)
    }

    async fn edit_calendar(&self, edit: &CalendarEdit) -> DeviceResult<Value> {
        let (folder, edit) = (self.calendar_dir(), edit.clone());
        blocking(move || calendar::edit(&folder, &edit)).await
    }

    async fn edit_series(&self, edit: &SeriesEdit) -> DeviceResult<Value> {
        let (folder, edit) = (self.calendar_dir(), edit.clone());
        blocking(move || calendar::edit_series(&folder, &edit)).await
    }

    async fn revert_calendar(&self, receipt: &Value) -> DeviceResult<()> {
        let (folder, receipt) = (self.calendar_dir(), receipt.clone());
        blocking(move || calendar::revert(&folder, receipt)).await
    }

    async fn keep_subscription(&self, name: &str, calendar: Option<&[u8]>) -> DeviceResult<Vec<String>> {
        let (folder, name, bytes) = (self.data_dir.join(SUBSCRIPTIONS), name.to_owned(), calendar.map(<[u8]>::to_vec));
        blocking(move || subscriptions::keep(&folder, &name, bytes.as_deref())).await
    }
}

#[async_trait]
impl Contacts for Desktop {
    async fn contacts(&self) -> DeviceResult<Vec<Contact>> {
        Ok(self.readable_contacts().await?.found)
    }

    async fn readable_contacts(&self) -> DeviceResult<Readable<Contact>> {
        let folder = self.contacts_dir();
        blocking(move || contacts::all(&folder)).await
    }

    async fn relations(&self) -> DeviceResult<Vec<Relation>> {
        let folder = self.contacts_dir();
        blocking(move || contacts::relations(&folder)).await
    }
}

#[async_trait]
impl Alerts for Desktop {
    async fn notify(&self, title: &str, body: &str) -> DeviceResult<()> {
        let (shell, title, body) = (self.shell.clone(), title.to_owned(), notification_body(body));
        blocking(move || shell.notify(&title, &body)).await
    }
}

#[async_trait]
impl Apps for Desktop {
    async fn apps(&self) -> DeviceResult<Vec<App>> {
        blocking(launcher::apps).await
    }

    async fn open_app(&self, id: &str) -> DeviceResult<()> {
        let id = id.to_owned();
        blocking(move || launcher::open_app(&id)).await
    }

    async fn open_url(&self, url: &str) -> DeviceResult<()> {
        let url = url.to_owned();
        blocking(move || launcher::open_url(&url)).await
    }

    async fn read_clipboard(&self) -> DeviceResult<String> {
        let shell = self.shell.clone();
        blocking(move || shell.read_clipboard()).await
    }

    async fn write_clipboard(&self, text: &str) -> DeviceResult<()> {
        let (shell, text) = (self.shell.clone(), text.to_owned());
        blocking(move || shell.write_clipboard(&text)).await
    }

    async fn hand_out(&self, file: &Path, _: &str) -> DeviceResult<Option<String>> {
        let file = file.to_owned();
        blocking(move || files::into_downloads(&file).map(|kept| Some(kept.display().to_string()))).await
    }
}

#[async_trait]
impl Senses for Desktop {
    async fn location(&self) -> DeviceResult<Option<Location>> {
        Ok(None)
    }

    async fn recognise_text(&self, jpeg: &[u8]) -> DeviceResult<String> {
        tesseract::read(jpeg).await
    }

    fn can_speak(&self) -> bool {
        speech::is_installed()
    }

    async fn speak(&self, text: &str, lang: Lang) -> DeviceResult<()> {
        self.hush.notify_waiters();
        tokio::select! {
            spoken = speech::say(text, lang) => spoken,
            () = self.hush.notified() => Ok(()),
        }
    }

    async fn stop_speaking(&self) {
        self.hush.notify_waiters();
    }
}
