// Which card a result gets. Data that does not fit gets none, and the result's text is shown instead.
import type { ToolResult } from "../lib/generated";
import { isMessage } from "../lib/i18n/messages";
import { boolean, type Checked, list, maybe, number, object, scalar, string } from "../lib/shape";

const text = maybe(string);
const amount = maybe(number);
const flag = maybe(boolean);
/** Of the one field beside it that is in Atlan's own words. */
const message = maybe(isMessage);
const event = object({ title: string, start: string, end: text, all_day: flag, place: text, repeats: flag });
const changedEvent = object({ event, scope: text, clashes: maybe(list(event)) });
const alert = object({
  handle: text,
  text: string,
  at: text,
  kind: text,
  skipped: maybe(list(object({ first: string, last: string }))),
  place: text,
  seconds_left: amount,
  paused: flag,
  stopped: flag,
  message,
});
const todo = object({ handle: text, text: string, list: text });
const todos = object({ items: list(todo) });
const paged = object({ name: string, page: number, pages: number });
const note = object({ handle: text, text: string });
const notes = list(note);

const SHAPES = {
  calculate: object({ expression: string, value: scalar }),
  convert_units: object({ value: scalar }),
  date_time: object({ local: string, zone: text, days_away: amount }),
  exchange_rate: object({ from: string, to: string, amount: number, rate: number, value: number, date: text }),
  device_status: object({
    battery_percent: amount,
    charging: flag,
    storage_free_bytes: amount,
    storage_total_bytes: amount,
    online: flag,
    hot: flag,
  }),
  weather: object({
    place: string,
    region: text,
    now: maybe(object({ temperature: amount, description: text, message })),
    days: list(
      object({
        date: string,
        code: amount,
        description: text,
        message,
        low: amount,
        high: amount,
        rain_chance: amount,
      }),
    ),
  }),
  news: object({ headlines: list(object({ title: string, url: text, source: text, published: text })) }),
  web_search: object({ results: list(object({ title: string, url: text, snippet: text })) }),
  read_page: object({ title: text, url: string, image: text, page: number, pages: number }),
  read_file: paged,
  read_image: paged,
  routine_list: object({ routines: list(alert) }),
  routine_set: alert,
  routine_cancel: alert,
  logs_query: object({ total: number, groups: list(object({ key: scalar, count: number })), samples: list(string) }),
  calendar_query: object({ events: list(event), reminders: maybe(list(alert)) }),
  calendar_free: object({ slots: list(object({ start: string, end: string })) }),
  calendar_add: changedEvent,
  calendar_update: changedEvent,
  calendar_remove: changedEvent,
  reminder_list: object({ reminders: list(alert) }),
  reminder_set: alert,
  reminder_update: alert,
  reminder_cancel: alert,
  alarm_set: alert,
  timer_set: alert,
  timer_control: alert,
  memo_search: object({ memos: notes }),
  memo_add: note,
  memo_update: note,
  memo_remove: note,
  memory_search: object({ facts: notes }),
  memory_save: object({ handle: text, fact: string, replaced: text }),
  todo_list: todos,
  todo_add: todos,
  todo_update: todo,
  todo_remove: todos,
  todo_done: object({ handle: text, text: string, list: text, items: maybe(list(todo)) }),
  recall: object({ items: list(object({ handle: text, kind: string, text: string, at: text, list: text })) }),
  recipe_list: object({ recipes: list(object({ text: string, app: string, steps: number })) }),
  notifications_read: object({ notifications: list(object({ app: string, title: string, text: string, at: text })) }),
  home_list: object({ things: list(object({ text: string, room: text, scene: flag, on: flag })) }),
  undo: object({ undone: string, message }),
  contacts_search: object({ contacts: list(object({ name: string, phones: list(string), emails: list(string) })) }),
};

type Skill = keyof typeof SHAPES;
export type Data<S extends Skill> = Checked<(typeof SHAPES)[S]>;
/** `repeat` is not checked: one that is not in words still gets its card. `anchor` comes from the item. */
export type Alert = Checked<typeof alert> & { repeat?: unknown; anchor?: string };
export type CalendarEvent = Checked<typeof event>;
export type Todo = Checked<typeof todo>;
export type Card = { [S in Skill]: { skill: S; data: Data<S> } }[Skill];

export function cardOf(skill: string, result: ToolResult | undefined): Card | undefined {
  if (result?.status !== "ok" || !Object.hasOwn(SHAPES, skill)) return undefined;
  return SHAPES[skill as Skill](result.data) ? ({ skill, data: result.data } as Card) : undefined;
}

const credited = object({ credit: object({ text: string, url: text, message }) });
const served = object({ server: string, tool: string });
const shortened = object({ more: number });
const long = object({ whole: string });

export const creditOf = (data: unknown) => (credited(data) ? data.credit : undefined);
export const serverOf = (data: unknown) => (served(data) ? `${data.server} · ${data.tool}` : undefined);
export const rowsLeftOut = (data: unknown) => (shortened(data) ? data.more : 0);
/** A long MCP result keeps all of its text, up to 5 MB, for later pages. */
export const withoutWhole = (data: unknown) => (long(data) ? { ...data, whole: "…" } : data);
