// Most results are a list of titled rows. This turns their data into such rows.
import { bytes, day, dayAndClock, dotted as join, hostOf } from "../lib/format";
import type { ItemView } from "../lib/generated";
import { t } from "../lib/i18n/language.svelte";
import { dataText } from "../lib/i18n/messages";
import { listName } from "../library/kinds";
import type { IconName } from "../widgets/icons";
import { alertRow } from "./alerts";
import type { Alert, Card, Data, Todo } from "./data";
import { eventRow, slotRow } from "./events";

export interface Row {
  icon?: IconName;
  title: string;
  note?: string | null;
  body?: string | null;
  url?: string | null;
  removed?: boolean;
  /** Of the item whose present state the row shows. */
  handle?: string | null;
  /** What the result said of it, if it goes off. */
  alert?: Alert;
  timer?: ItemView;
}

export function rowsOf({ skill, data }: Card): Row[] {
  switch (skill) {
    case "device_status":
      return deviceRows(data);
    case "news":
      return data.headlines.map(({ title, url, source, published }) => ({
        title,
        url,
        note: join(source, published && dayAndClock(published)),
      }));
    case "web_search":
      return data.results.map(({ title, url, snippet }) => ({ title, url, note: hostOf(url ?? ""), body: snippet }));
    case "read_file":
    case "read_image":
      return [
        {
          icon: skill === "read_file" ? "file" : "image",
          title: data.name,
          note: data.pages > 1 ? t("cards-page", { page: data.page, pages: data.pages }) : null,
        },
      ];
    case "routine_list":
      return data.routines.map(routineRow);
    case "routine_set":
      return [routineRow(data)];
    case "routine_cancel":
      return [removed(routineRow(data))];
    case "calendar_add":
    case "calendar_update":
    case "calendar_remove":
      return [{ ...eventRow(data), removed: skill === "calendar_remove" }];
    case "calendar_free":
      return data.slots.map(slotRow);
    case "reminder_list":
      return data.reminders.map(alertRow);
    case "reminder_set":
    case "reminder_update":
    case "alarm_set":
    case "timer_set":
    case "timer_control":
      return [alertRow(data)];
    case "reminder_cancel":
      return [removed(alertRow(data))];
    case "memo_search":
      return data.memos.map(memoRow);
    case "memo_add":
    case "memo_update":
      return [memoRow(data)];
    case "memo_remove":
      return [removed(memoRow(data))];
    case "todo_update":
      return [todoRow(data)];
    case "todo_done":
      // Older results have only the one item.
      return (data.items ?? [data]).map((todo) => ({ ...todoRow(todo), icon: "done" }));
    case "todo_remove":
      return data.items.map(todoRow).map(removed);
    case "recall":
      return data.items.map(recalledRow);
    case "undo":
      return [{ icon: "undo", title: t("cards-undone", { action: dataText(data.message, data.undone) }) }];
    case "memory_search":
      return data.facts.map(({ handle, text }) => ({ handle, icon: "bookmark", title: text }));
    case "memory_save":
      return [
        {
          handle: data.handle,
          icon: "bookmark",
          title: data.fact,
          note: data.replaced && t("cards-replaces", { fact: data.replaced }),
        },
      ];
    case "contacts_search":
      return data.contacts.map(({ name, phones, emails }) => ({
        icon: "person",
        title: name,
        note: [...phones, ...emails].join("\n"),
      }));
    case "recipe_list":
      return data.recipes.map(({ text, app, steps }) => ({
        icon: "recipe",
        title: text,
        note: join(app, t("turn-steps", { count: steps })),
      }));
    case "notifications_read":
      return data.notifications.map(({ app, title, text, at }) => ({
        title: title || app,
        note: join(title && app, at && dayAndClock(at)),
        body: text,
      }));
    case "home_list":
      return data.things.map(homeRow);
    default:
      return [];
  }
}

/** It stays a record of the removal. */
const removed = (row: Row): Row => ({ ...row, handle: undefined, removed: true });

const memoRow = ({ handle, text }: Data<"memo_add">): Row => ({ handle, icon: "memo", title: text });

const routineRow = (routine: Data<"routine_set">): Row => alertRow({ ...routine, kind: "routine" });

const todoRow = ({ handle, text, list }: Todo): Row => ({ handle, icon: "todo", title: text, note: listName(list) });

const RECALLED_ICONS = { memo: "memo", fact: "bookmark", todo: "todo", reminder: "bell", event: "calendar" } as const;

function recalledRow({ handle, kind, text, at, list }: Data<"recall">["items"][number]): Row {
  const known = Object.hasOwn(RECALLED_ICONS, kind) ? (kind as keyof typeof RECALLED_ICONS) : undefined;
  const name = known && t(`cards-kinds-${known}`);
  // Nothing else here tells an event that takes the whole day.
  const wholeDay = kind === "event" && at?.endsWith("T00:00:00");
  return {
    ...(known && known !== "event" && { handle }),
    ...(known === "reminder" && { alert: { text, at } as Alert }),
    icon: known ? RECALLED_ICONS[known] : "search",
    title: text || (name ?? ""),
    note: join(text && name, list && listName(list), at && (wholeDay ? day(at) : dayAndClock(at))),
  };
}

function homeRow({ text, room, scene, on }: Data<"home_list">["things"][number]): Row {
  const state = typeof on === "boolean" && t(on ? "cards-home-on" : "cards-home-off");
  return { icon: scene ? "play" : "home", title: text, note: join(room, scene ? t("cards-home-scene") : state) };
}

function deviceRows(status: Data<"device_status">): Row[] {
  const { battery_percent: battery, storage_free_bytes: free, storage_total_bytes: total, online } = status;
  const rows: Row[] = [];
  if (typeof battery === "number") {
    rows.push({
      icon: "battery",
      title: join(t("cards-battery", { percent: Math.round(battery) }), status.charging && t("cards-charging")),
    });
  }
  if (typeof free === "number") {
    rows.push({
      icon: "storage",
      title: join(t("cards-free", { size: bytes(free) }), !!total && t("cards-total", { size: bytes(total) })),
    });
  }
  if (typeof online === "boolean") rows.push({ icon: "globe", title: online ? t("cards-online") : t("cards-offline") });
  if (status.hot) rows.push({ icon: "warning", title: t("cards-hot") });
  return rows;
}
