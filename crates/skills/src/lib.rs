//! Atlan's built-in skills.

pub mod address;
mod alarms;
mod alerts;
mod anchors;
mod calculate;
mod calendar;
mod calendar_changes;
mod calendar_free;
mod clipboard;
mod clock_app;
mod contact_names;
mod contacts;
mod convert_units;
mod currencies;
mod date_time;
mod delegate;
mod device_control;
mod device_status;
pub mod documents;
mod drafts;
mod event_reminders;
mod events;
mod exchange_rate;
mod finding;
mod geocoding;
mod home;
mod html;
mod http;
mod listing;
mod location;
mod logs;
mod memory;
mod memos;
mod motion;
mod news;
mod notifications;
mod notify;
mod open;
mod outside;
mod pdf;
mod phone_numbers;
mod picture_headers;
pub mod pictures;
mod place_reminders;
mod public_web;
mod read_file;
mod read_image;
mod read_page;
mod recall;
mod recipes;
mod relatives;
mod reminder_update;
mod reminders;
mod retiming;
mod routines;
mod screen;
mod skipping;
mod timer_control;
mod times;
mod todo_changes;
mod todos;
mod weather;
mod web_search;
mod windows;

use std::sync::Arc;

use atlan_core::gate::registry::Registry;

pub use crate::{
    http::{Http, bounded_body},
    public_web::Unfetched,
    routines::RoutineReads,
    screen::ScreenRecords,
};

pub fn built_in(http: &Http) -> Registry {
    let mut registry = Registry::default();
    registry
        .add(weather::Weather(http.clone()))
        .add(exchange_rate::ExchangeRate(http.clone()))
        .add(news::News(http.clone()))
        .add(web_search::WebSearch(http.clone()))
        .add(read_page::ReadPage(http.clone()))
        .add(logs::LogsQuery(http.clone()))
        .add(calculate::Calculate)
        .add(convert_units::ConvertUnits)
        .add(date_time::DateTime)
        .add(device_status::DeviceStatus)
        .add(location::Locate)
        .add(clipboard::ClipboardRead)
        .add(clipboard::ClipboardWrite)
        .add(notify::Notify)
        .add(reminders::ReminderSet)
        .add(reminders::ReminderList)
        .add(reminders::ReminderCancel)
        .add(reminder_update::ReminderUpdate)
        .add(alarms::AlarmSet)
        .add(alarms::TimerSet)
        .add(timer_control::TimerControl)
        .add(calendar::CalendarQuery)
        .add(calendar_changes::CalendarAdd)
        .add(calendar_changes::CalendarUpdate)
        .add(calendar_changes::CalendarRemove)
        .add(calendar_free::CalendarFree)
        .add(contacts::ContactsSearch)
        .add(drafts::MessageDraft)
        .add(drafts::EmailDraft)
        .add(drafts::CallDial)
        .add(open::OpenApp)
        .add(open::OpenUrl)
        .add(open::OpenMap)
        .add(open::RunShortcut)
        .add(memos::MemoAdd)
        .add(memos::MemoSearch)
        .add(memos::MemoUpdate)
        .add(memos::MemoRemove)
        .add(todos::TodoAdd)
        .add(todos::TodoList)
        .add(todos::TodoDone)
        .add(todo_changes::TodoUpdate)
        .add(todo_changes::TodoRemove)
        .add(recall::Recall)
        .add(memory::MemorySave)
        .add(memory::MemorySearch)
        .add(memory::MemoryForget)
        .add(read_file::ReadFile)
        .add(read_image::ReadImage)
        .add(routines::RoutineSet(None))
        .add(routines::RoutineList)
        .add(routines::RoutineCancel)
        .add(delegate::Delegate)
        .add(device_control::DeviceControl)
        .add(motion::Motion)
        .add(notifications::NotificationsRead)
        .add(notifications::NotificationReply)
        .add(home::HomeList)
        .add(home::HomeControl);
    registry
}

pub fn add_screen_skills(registry: &mut Registry, records: Arc<dyn ScreenRecords>) {
    registry
        .add(screen::ScreenRead)
        .add(screen::ScreenAct(records.clone()))
        .add(recipes::RecipeSave(records.clone()))
        .add(recipes::RecipeRun(records.clone()))
        .add(recipes::RecipeList(records.clone()))
        .add(recipes::RecipeRemove(records));
}

/// Setting a routine then asks for what it will read.
pub fn let_routines_read(registry: &mut Registry, reads: Arc<dyn RoutineReads>) {
    registry.add(routines::RoutineSet(Some(reads)));
}

/// For a device that has one: alarms and timers go to its clock app while `alarms.clock_app` is on.
pub fn use_clock_app(registry: &mut Registry) {
    registry.add(clock_app::ClockAlarm).add(clock_app::ClockTimer);
}

/// The skill that saves the lasting facts in a user's words.
pub const REMEMBER_WITH: &str = <memory::MemorySave as atlan_core::skill::Skill>::SPEC.name;

/// What every skill file needs.
mod prelude {
    pub use async_trait::async_trait;
    pub use atlan_core::{
        device::Feature,
        items::{Change, Filter, Item, Kind, handles},
        message, say,
        skill::{
            Context, NoArgs, Output, Skill, SkillEffect, SkillError, SkillResult, Spec,
            arguments::{Duration, Link, Name, Page, Place, When},
        },
        text::{
            brief, fold,
            lang::Lang,
            message::{Argument, Message, add_line, join, skill_list, worded},
            phrase::{Phrase, groups},
        },
    };
    pub use atlan_when::Lean;
    pub use jiff::ZonedDateTime;
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};
    pub use serde_json::{Value, json};

    pub(crate) use crate::outside::{self, Outside};
}

#[cfg(test)]
mod tests {
    use super::{prelude::*, *};

    fn reads<S: Skill>(action: Value) -> bool {
        serde_json::from_value::<S::Action>(action).is_ok()
    }

    /// A run that waited for approval across an update resumes with an action in the old form.
    #[test]
    fn actions_that_an_earlier_release_journalled_are_read() {
        let at = "2027-01-15T15:00:00+08:00[Asia/Shanghai]";
        let event = json!({ "id": "a.ics", "title": "Tea", "start": at, "end": at, "all_day": false, "place": null, "rule": null });
        let item = json!({ "id": "1", "kind": "todo", "text": "tea", "topic": "", "done": false, "untrusted": false, "run": "" });
        assert!(reads::<calendar_changes::CalendarAdd>(json!([event, "Tea"])));
        assert!(reads::<calendar_changes::CalendarUpdate>(json!([event, event])));
        assert!(reads::<calendar_changes::CalendarRemove>(event));
        assert!(reads::<reminders::ReminderSet>(
            json!({ "kind": "reminder", "text": "tea", "at": at, "repeat": null })
        ));
        assert!(reads::<reminders::ReminderList>(Value::Null));
        assert!(reads::<todos::TodoDone>(item));
    }
}
