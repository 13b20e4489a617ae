//! Items as the app's screens and cards show them.

use atlan_core::{
    items::{Filter, Item, Items, Kind, handles, lists, order, schedule::Scheduled},
    text::{
        lang::Lang,
        matching::Typed,
        message::{Argument, Message},
    },
};
use atlan_when::Recurrence;
use serde::Serialize;
use ts_rs::TS;

use crate::{ItemRow, Library, Result};

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct ItemView {
    #[serde(flatten)]
    pub row: ItemRow,
    /// What is behind `repeat`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub message: Option<Message>,
    /// Names it in a skill's arguments, and in a result's data.
    pub handle: String,
    /// A to-do's list, the same in every language. The main list has no name.
    pub list: String,
    pub done: bool,
    /// In milliseconds since 1970.
    pub due_ms: Option<i64>,
    /// Weekdays count from 1 for Monday. With none, it is the day of `due`.
    #[ts(
        type = r#"{ period: "minute" | "hour" | "day" | "week" | "month" | "year", every: number, weekdays: number[] } | null"#
    )]
    pub series: Option<Recurrence>,
    /// What is left of a paused timer.
    pub paused_seconds: Option<i64>,
    /// What a timer was set for.
    pub length_seconds: Option<i64>,
    /// A series' times after `due` that were moved for one day, in local time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub moved: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct ItemViews {
    pub items: Vec<ItemView>,
    pub total: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct ListRow {
    /// As [`ItemView::list`].
    pub list: String,
    /// In the language asked for. The main list has none.
    pub name: String,
    pub open: u32,
}

impl Library {
    pub(crate) fn view(&self, scheduled: Scheduled, lang: Lang) -> ItemView {
        let repeat = scheduled.item.repeat.as_ref().map(|repeat| repeat.to_message().in_lang(lang));
        let repeat = repeat.or_else(|| scheduled.waiting_for(lang));
        let Scheduled { item, details, .. } = scheduled;
        let (Item { id, kind, text, topic, done, due, untrusted, .. }, series) = (item.clone(), item.repeat);
        let due = due.map(|due| due.with_time_zone(self.parts.clock.now().time_zone().clone()));
        let moved =
            details.extra.iter().filter(|time| !done && due.as_ref().is_some_and(|due| **time > due.datetime()));
        let moved: Vec<String> = moved.map(|time| time.strftime("%Y-%m-%dT%H:%M:%S").to_string()).collect();
        ItemView {
            moved: Some(moved).filter(|moved| !moved.is_empty()),
            message: repeat.as_deref().and_then(Message::behind),
            handle: handles::of(&id),
            list: if kind == Kind::Todo { topic.clone() } else { String::new() },
            done,
            due_ms: due.as_ref().map(|due| due.timestamp().as_millisecond()),
            series,
            paused_seconds: details.paused.map(|left| left.as_secs()),
            length_seconds: details.length.map(|length| length.as_secs()),
            row: ItemRow {
                due: due.map(|due| due.strftime("%Y-%m-%dT%H:%M:%S").to_string()),
                topic: if kind == Kind::Todo { lists::shown(&topic, lang).to_owned() } else { topic },
                id,
                kind,
                text,
                repeat,
                untrusted,
            },
        }
    }

    pub(crate) async fn views(&self, items: Vec<Item>, lang: Lang) -> Result<Vec<ItemView>> {
        Ok(Scheduled::read_all(items, &self.store).await?.into_iter().map(|one| self.view(one, lang)).collect())
    }

    /// The open items that have a word beginning with each word of the query.
    pub async fn open_items(&self, kind: Kind, query: &str, limit: usize, lang: Lang) -> Result<ItemViews> {
        let (items, total) = match query.trim() {
            "" => self.store.find(kind, Filter::All, limit).await.map(|found| (found.items, found.total))?,
            query => self.store.items_matching(&Typed::new(query), Some(kind), limit).await?,
        };
        Ok(ItemViews { items: self.views(items, lang).await?, total })
    }

    pub async fn done_items(&self, kind: Kind, list: Option<&str>, limit: usize, lang: Lang) -> Result<Vec<ItemView>> {
        self.views(self.store.done_items(kind, list.map(lists::identity).as_deref(), limit).await?, lang).await
    }

    /// Done or not. One that is gone is left out.
    pub async fn items_with_handles(&self, handles: &[String], lang: Lang) -> Result<Vec<ItemView>> {
        self.views(self.store.by_handles(handles).await?, lang).await
    }

    /// The main list first, also when it is empty.
    pub async fn lists(&self, lang: Lang) -> Result<Vec<ListRow>> {
        let mut all = self.store.lists().await?;
        if all.first().is_none_or(|(list, _)| !list.is_empty()) {
            all.insert(0, (String::new(), 0));
        }
        let row = |(list, open): (String, u32)| ListRow {
            name: if list.is_empty() { String::new() } else { lists::shown(&list, lang).into() },
            list,
            open,
        };
        Ok(all.into_iter().map(row).collect())
    }

    /// Its open items, in the user's order.
    pub async fn list(&self, list: &str, lang: Lang) -> Result<Vec<ItemView>> {
        let mut items = self.store.find(Kind::Todo, Filter::Topic(&lists::identity(list)), usize::MAX).await?.items;
        order::sort(&mut items, &self.store).await?;
        self.views(items, lang).await
    }
}
