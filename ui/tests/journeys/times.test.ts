import { expect, test, vi } from "vitest";
import { calls, says } from "../../../tests/e2e/support/model-server.mjs";
import { ask, becomes, fill, gone, say, see, tap, textOf, textsOf, turnStates, valueOf } from "../page";
import { go, store, stored } from "./items";
import { launched, scripted, ZONE_AT_NOON } from "./runtime";

vi.stubEnv("TZ", ZONE_AT_NOON);

const THIS_YEAR = new Date().getFullYear();
const LATER = THIS_YEAR + 2;

/** Every time of day and every year in the texts, each once. */
const timesIn = (...texts: string[]) => [
  ...new Set(texts.join("\n").match(/(?:[上下]午\s*)?\d{1,2}:\d\d(?:\s*[AP]M)?|(?<!\d)20\d\d(?!\d)/gi)),
];

test.each([
  ["en", "today", "Remind me of the rent", ["16:30"]],
  ["en", `5 March ${LATER}`, "Remind me of the rent", [`${LATER}`, "16:30"]],
  ["zh", "today", "提醒我交房租", ["16:30"]],
  ["zh", `5 March ${LATER}`, "提醒我交房租", [`${LATER}`, "16:30"]],
])(
  "in %s, a time on %s reads alike in an approval, a denial, a card and a list",
  async (language, day, request, expected) => {
    const set = calls("reminder_set", { text: "rent", when: `${day} at 4:30 PM` });
    await scripted([set, says("No."), set, says("Set.")], { "ui.language": language, "skills.reminder_set": "ask" });
    await say(request);
    await see("approval");
    expect(timesIn(textOf("approval-summary"))).toEqual(expected);
    await tap("approve-deny");
    await becomes(turnStates, ["completed"]);
    expect(timesIn(textOf("step"))).toEqual(expected);
    await say(request);
    await tap("approve-once");
    await becomes(turnStates, ["completed", "completed"]);
    expect(timesIn(textOf("card"))).toEqual(expected);
    await go("reminder");
    expect(timesIn(textOf("item"))).toEqual(expected);
  },
);

test.each([
  ["en", `Remind me on 5 March ${THIS_YEAR - 2} at 4:30 PM to pay the rent`],
  ["zh", `提醒我${THIS_YEAR - 2}年3月5日下午4点半交房租`],
])("in %s, an error names a time of another year once, with that year", async (language, request) => {
  await launched({ "ui.language": language });
  await ask(request);
  const said = textOf("turn").replace(textOf("request"), "");
  expect([timesIn(said), said.match(/16:30/g)?.length]).toEqual([[`${THIS_YEAR - 2}`, "16:30"], 1]);
});

test.each([
  ["en", (day: number) => `Move ${"Sun Mon Tues Wednes Thurs Fri".split(" ")[day]}day's alarm to 7`, "usually at"],
  ["zh", (day: number) => `周${"日一二三四五"[day]}的闹钟改到七点`, "平时"],
])("in %s, a series whose next time is moved still shows its usual time", async (language, moving, usually) => {
  const runtime = await launched({ "ui.language": language });
  await store(runtime, "alarm_set", { when: "every weekday at 6:40" });
  const [alarm] = await stored(runtime, "reminder");
  await ask(moving(new Date(`${alarm?.due}Z`).getUTCDay()));
  const both = new RegExp(`07:00.*${usually} 06:40`, "s");
  expect(textOf("card")).toMatch(both);
  await go("reminder");
  expect(textOf("item")).toMatch(both);

  // The form is for the whole series.
  await tap("open-item");
  expect(valueOf("item-time")).toBe("06:40");
  await tap("close-sheet", "back", "undo");
  await go("reminder");
  await becomes(() => textOf("item").match(/\d\d:\d\d/g), ["06:40"]);
});

test("Today shows the usual time of a series that is moved for today, and none for an hourly one", async () => {
  const runtime = await launched();
  await store(runtime, "reminder_set", { text: "pills", when: "every day at 6pm" });
  await store(runtime, "reminder_update", { text: "pills", new_when: "today at 7pm" });
  await store(runtime, "reminder_set", { text: "water", when: "every 2 hours" });
  await store(runtime, "reminder_update", { text: "water", skip: "next" });
  await runtime.reload();
  await becomes(
    () => textsOf("today-reminder"),
    [expect.stringMatching(/every 2 hours$/), expect.stringContaining("19:00 · every day, usually at 18:00")],
  );
});

test("a series whose next time is moved can be given that time for good", async () => {
  const runtime = await launched();
  await store(runtime, "reminder_set", { text: "pills", when: "every day at 6pm" });
  await store(runtime, "reminder_update", { text: "pills", new_when: "today at 7pm" });
  await go("reminder");
  await tap("open-item");
  await fill("item-time", "19:00");
  await tap("submit");
  await gone("item-sheet");
  expect(textOf("item")).toMatch(/19:00 every day\s*$/);
});

test("a later day of a series that is moved shows its own time", async () => {
  const runtime = await launched();
  await store(runtime, "alarm_set", { when: "every day at 6:40am" });
  await store(runtime, "reminder_update", { text: "alarm", new_when: "the day after tomorrow at 5:15am" });
  await go("reminder");
  expect(textOf("item")).toMatch(/06:40.*Just once: .*05:15/s);
});
