import { screen } from "@testing-library/svelte";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { JsonValue } from "../src/lib/generated";
import { find } from "../src/lib/i18n/language.svelte";
import { call, request, result } from "./events";
import { fakeBackend } from "./fake-backend";
import { shows } from "./page";

const handle = "#k3f9ab";
const at = (time: string, day = 13) => `2027-01-${day}T${time}:00`;
const wordsOf = (id: string) => screen.getByTestId(id).textContent.replace(/\s+/g, " ").trim();

// A date in another year is shown with it.
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-01-13T07:00") }));
afterEach(() => void vi.useRealTimers());

async function cardText(skill: string, data: JsonValue, language = "en"): Promise<string> {
  const backend = fakeBackend();
  backend.stored.set("ui.language", language);
  // These are the cards as their results have them, before the items are read.
  backend.itemsWithHandles.mockReturnValue(new Promise(() => undefined));
  await backend.launch();
  await backend.emit([request("Go"), call("a", skill), result("a", "Nothing found.", { data })]);
  return wordsOf("card");
}

const pills = { handle, text: "Pills", at: at("08:00"), repeat: "every day", kind: "reminder" };
const timer = { handle, text: "", at: null, repeat: null, kind: "timer" };
const yoga = { handle: null, title: "Yoga", start: at("10:00"), end: at("11:00"), all_day: false, place: null };
const milk = { handle, text: "milk", list: "shopping" };
const errand = { handle: "#p7q2cd", text: "call Mia", list: "" };
const skipped = [
  { first: "2027-01-14", last: "2027-01-14" },
  { first: "2027-01-18", last: "2027-01-22" },
];
const fair = { title: "Fair", start: at("00:00", 11), end: at("00:00", 16), all_day: true };
const YOGA = "Yoga Wed, Jan 13, 10:00 – 11:00";

test.each<[string, JsonValue, string]>([
  [
    "reminder_update",
    { ...pills, skipped },
    "Pills Wed, Jan 13, 08:00 · every day Skips Thu, Jan 14; Mon, Jan 18 – Fri, Jan 22",
  ],
  ["reminder_update", { ...pills, kind: "routine" }, "Pills every day · Next: Wed, Jan 13, 08:00"],
  ["reminder_set", { ...pills, at: null, repeat: null, place: "the shop" }, "Pills On arriving at the shop"],
  ["reminder_list", { reminders: [{ ...timer, paused: true, seconds_left: 270 }] }, "Timer Paused · 4 min 30 s left"],
  ["timer_control", { ...timer, at: at("08:00"), seconds_left: 3900 }, "Timer 1 h 5 min left · Wed, Jan 13, 08:00"],
  ["timer_control", { ...timer, paused: true, seconds_left: 0 }, "Timer Paused · 0 s left"],
  ["timer_control", { ...timer, at: at("08:00"), seconds_left: 60, stopped: true }, "Timer Stopped"],
  ["timer_control", { ...pills, kind: "alarm", stopped: true }, "Pills Stopped · every day · Next: Wed, Jan 13, 08:00"],
  ["calendar_add", { event: { ...yoga, repeats: true }, clashes: [] }, `${YOGA} Repeats`],
  ["calendar_add", { event: fair }, "Fair Mon, Jan 11 – Fri, Jan 15 · All day"],
  ["calendar_add", { event: { ...fair, end: at("00:00", 12) } }, "Fair Mon, Jan 11 · All day"],
  ["calendar_query", { events: [fair] }, "Mon, Jan 11 All day Fair Mon, Jan 11 – Fri, Jan 15"],
  ["calendar_update", { event: yoga, scope: "one" }, YOGA],
  ["calendar_update", { event: { ...yoga, repeats: true }, scope: "one" }, `${YOGA} Only this event`],
  ["calendar_update", { event: yoga, scope: "following" }, `${YOGA} This and the following events`],
  ["calendar_remove", { event: yoga, scope: "all" }, `${YOGA} All events in the series`],
  [
    "calendar_free",
    { slots: [{ start: at("13:00"), end: at("15:30") }], more: 2 },
    "13:00 – 15:30 Wed, Jan 13 2 more not shown",
  ],
  ["calendar_free", { slots: [], more: 0 }, "Nothing found."],
  ["calendar_query", { events: [], reminders: [] }, "Nothing found."],
  ["calendar_query", { events: [], reminders: [pills] }, "Wed, Jan 13 08:00 Reminder Pills every day"],
  ["memo_update", { handle, text: "<b>gate</b> 4417" }, "<b>gate</b> 4417"],
  ["todo_update", milk, "milk Shopping"],
  ["todo_remove", { items: [errand] }, "call Mia To-do"],
  ["recall", { items: [{ ...milk, kind: "todo" }] }, "milk To-do · Shopping"],
  ["recall", { items: [{ ...pills }] }, "Pills Reminder · Wed, Jan 13, 08:00"],
  ["recall", { items: [{ handle: null, kind: "event", text: "Fair", at: at("00:00") }] }, "Fair Event · Wed, Jan 13"],
  ["recall", { items: [{ handle, kind: "constructor", text: "Odd" }] }, "Odd"],
  ["memo_remove", { text: "gate 4417" }, "gate 4417"],
  ["exchange_rate", { from: "USD", to: "EUR", amount: 1, rate: 0.9, value: 0.9 }, "1 USD = 0.9 EUR"],
  ["undo", { undone: "Add milk" }, "Undone: Add milk"],
])("the card of %s, case %#", async (skill, data, words) => {
  expect(await cardText(skill, data)).toBe(words);
});

test.each<[string, JsonValue, string]>([
  ["reminder_set", { text: "Fern", at: at("08:00") }, "Fern Wed, Jan 13, 08:00"],
  ["alarm_set", { text: "", at: at("08:00"), kind: "alarm", repeat: true }, "Alarm Wed, Jan 13, 08:00 · Repeats"],
  ["routine_set", { text: "Brief", at: at("08:00"), repeat: "daily" }, "Brief daily · Next: Wed, Jan 13, 08:00"],
  ["calendar_add", { event: { title: "Yoga", start: at("10:00"), end: at("11:00") } }, YOGA],
  ["calendar_query", { events: [{ title: "Fair", start: at("00:00"), all_day: true }] }, "Wed, Jan 13 All day Fair"],
  ["todo_done", { text: "milk", list: "shopping" }, "milk Shopping"],
])("a result of %s from an earlier release still shows", async (skill, data, words) => {
  expect(await cardText(skill, data)).toBe(words);
});

test.each<[string, JsonValue, string]>([
  ["recipe_list", { recipes: [{ text: "Tip", app: "Calculator", steps: 4 }] }, "Tip Calculator · 4 steps"],
  [
    "notifications_read",
    { notifications: [{ handle, app: "Signal", title: "Noor", text: "Late", at: at("06:30"), can_reply: true }] },
    "Noor Signal · Wed, Jan 13, 06:30 Late",
  ],
  ["home_list", { things: [{ text: "Lamp", room: "Hall", scene: false, on: false }] }, "Lamp Hall · Off"],
  ["home_list", { things: [{ text: "Film", room: "", scene: true, on: null }] }, "Film Scene"],
])("a result of %s is a list of rows", async (skill, data, words) => {
  expect(await cardText(skill, data)).toBe(words);
});

test("a tick of several items names them all", async () => {
  expect(await cardText("todo_done", { ...milk, items: [milk, errand] })).toMatch(/^milk Shopping ?call Mia To-do$/);
});

test("the agenda has events and reminders in order of time, and those without a time last", async () => {
  const events = [yoga, { ...yoga, title: "Fair", start: at("00:00", 14), all_day: true }];
  const reminders = [
    { ...pills, text: "Stamps", at: null, repeat: null, place: "the shop" },
    { ...pills, text: "Bins", at: at("00:00", 14) },
    pills,
  ];
  expect(await cardText("calendar_query", { events, reminders })).toMatch(
    /^Wed, Jan 13.*Pills.*Yoga.*Thu, Jan 14.*Fair.*Bins.*Stamps On arriving at the shop$/,
  );
});

test("clashes are named in a warning", async () => {
  await cardText("calendar_add", { event: yoga, clashes: [{ ...yoga, title: "Dentist", start: at("10:30") }] });
  expect(wordsOf("clashes")).toBe("Clashes with Dentist · Wed, Jan 13, 10:30 – 11:00");
});

test("cards speak Chinese", async () => {
  const reminders = [{ ...timer, paused: true, seconds_left: 3870 }];
  expect(await cardText("reminder_list", { reminders }, "zh")).toBe("计时器 已暂停 · 还剩 1 小时 4 分钟 30 秒");
  expect(shows("result")).toBe(false);
});

test("the skills that change and find items have names, and so have their arguments", () => {
  const skills = "reminder_update timer_control calendar_free memo_update todo_update todo_remove recall undo";
  const names = "action append new_duration new_list new_place new_text new_when scope skip";
  expect(skills.split(" ").filter((skill) => !find(`skill-name-${skill}`))).toEqual([]);
  expect(names.split(" ").filter((name) => !find(`argument-name-${name}`))).toEqual([]);
});
