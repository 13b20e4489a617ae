import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { serve } from "../../../tests/e2e/support/loopback.mjs";
import { calls, says, startModelServer } from "../../../tests/e2e/support/model-server.mjs";
import { ask, becomes, say, see, shows, tap, textOf, textsOf, turnStates } from "../page";
import { launched, scripted, thisTest } from "./runtime";

const chunk = (content: string, reason: string | null = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason: reason }] })}\n\n`;
const times = (words: string) => (textsOf("turn").at(-1) ?? "").split(words).length - 1;

test("after an undo, the reply, the next prompt and the export all say so", async () => {
  const script = [calls("reminder_set", { text: "call Mia" }), says("It is set."), says("No.")];
  const model = await startModelServer(thisTest(), script);
  const { backend } = await launched(model.settings);
  await say("Remind me to call Mia");
  await see("question");
  await say("tomorrow at 9");
  await becomes(turnStates, ["completed"]);
  expect(shows("reply-undone")).toBe(false);
  await tap("undo");
  await becomes(() => textsOf("reply-undone"), [expect.stringMatching(/^Undone since: .*call Mia/)]);

  await ask("Did you add it?");
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/It is set\..*has since undone this: .*call Mia/);

  const [conversation] = await backend.conversations("");
  const exported = await readFile((await backend.exportConversation(conversation?.id ?? "")) ?? "", "utf8");
  expect(exported).toMatch(
    /\d{4}-\d\d-\d\d \d\d:\d\d.*At what time\?.*tomorrow at 9.*It is set\..*has since undone this/s,
  );
});

test.each([
  ["en", "Remind me tomorrow at 8pm to call Mia", "Make it 9pm", "undo that", /^Undone: Change .*20:00.*21:00/],
  ["zh", "明天晚上8点提醒我给小米打电话", "改到晚上9点", "撤销", /^已撤销：.*20:00.*21:00/],
])("in %s, an undo in words says that the change was taken back", async (language, set, change, undo, said) => {
  await launched({ "ui.language": language, "skills.undo": "always" });
  for (const request of [set, change, undo]) await ask(request);
  // The second card is struck through, so it must not show the time that holds again.
  await becomes(
    () => textsOf("card"),
    [expect.stringContaining("20:00"), expect.stringContaining("21:00"), expect.stringMatching(said)],
  );
  expect(screen.getAllByTestId("step").map((step) => step.classList.contains("undone"))).toEqual([false, true, false]);
});

test("a reload in the middle of a reply shows the text so far, and the rest follows it", async () => {
  let stream: ServerResponse | undefined;
  const runtime = await scripted([(response: ServerResponse) => (stream = response).write(chunk("Once upon "))]);
  await say("Tell me a story");
  await becomes(() => textsOf("stream"), ["Once upon"]);
  await runtime.reload();
  await becomes(() => textsOf("stream"), ["Once upon"]);
  stream?.write(chunk("a time "));
  await becomes(() => textsOf("stream"), ["Once upon a time"]);
});

test("a reply that reaches its limit is marked as cut, and can be continued", async () => {
  const cut = (response: ServerResponse) => response.end(`${chunk("Once upon a", "length")}data: [DONE]\n\n`);
  const runtime = await scripted([cut, says("time.")]);
  await ask("Tell me a story");
  expect([textsOf("reply"), textOf("cut-off")]).toEqual([["Once upon a"], expect.stringContaining("cut off")]);
  await tap("go-on");
  await becomes(() => textsOf("reply"), ["Once upon a", "time."]);
  expect([await runtime.requests(), textsOf("cut-off").length, shows("go-on")]).toEqual([
    ["Tell me a story", "Go on"],
    1,
    false,
  ]);
});

test.each([
  [
    "en",
    "Add swimming to my calendar on Saturday at 10am",
    "Add an event",
    "Set a timer for 90 minutes",
    "Set a timer",
  ],
  ["zh", "在日历里添加周六上午10点游泳", "添加日程", "设一个90分钟的计时器", "计时器"],
])("in %s, a denial and a refusal are said once, in the user's words", async (language, add, adding, time, timing) => {
  await launched({ "ui.language": language, "skills.timer_set": "never" });
  await say(add);
  await tap("approve-deny");
  await becomes(turnStates, ["completed"]);
  expect([textOf("result"), shows("reply")]).toEqual([expect.stringContaining(adding), false]);
  await ask(time);
  expect(textOf("reply")).toContain(timing);
  expect(document.body.textContent).not.toMatch(/[a-z]_[a-z]/);
});

test.each([
  ["en", "Set a timer for 1 hour and 30 minutes"],
  ["zh", "设一个1小时30分钟的计时器"],
])("in %s, a length of time is in words", async (language, request) => {
  await launched({ "ui.language": language, "skills.timer_set": "ask" });
  await say(request);
  await see("approval");
  expect(textOf("approval-summary")).toMatch(/1 (h|小时) 30 (min|分钟)/);
});

test("a memo, a forecast, a reminder, a sum and an error are each shown once", async () => {
  await launched();
  await ask("Save a memo: the gate code is 4711");
  // The other time is in the request.
  expect(times("4711")).toBe(2);
  await ask("Show my memos");
  expect(times("4711")).toBe(1);
  await ask("What is the weather in London tomorrow?");
  expect(times("90%")).toBe(1);
  await ask("Remind me tomorrow at half past four in the afternoon to call Mia");
  expect([times(":30"), times("call Mia")]).toEqual([1, 2]);
  await ask("What is 37 times 43");
  expect(times("1591")).toBe(1);
  await ask("What is 1 divided by 0");
  expect(times("cannot be worked out")).toBe(1);
});

test("in Chinese too, a memo, a forecast and an error are each shown once", async () => {
  await launched({ "ui.language": "zh" });
  await ask("记一条备忘录：门禁密码是4711");
  // The other time is in the request.
  expect(times("4711")).toBe(2);
  await ask("杭州明天天气怎么样");
  expect(times("90%")).toBe(1);
  await ask("1除以0等于多少");
  expect([textsOf("result").length, times(textOf("result"))]).toEqual([1, 1]);
});

test("what a card leaves out stays in the reply", async () => {
  const runtime = await launched();
  await runtime.call("todo_add", { items: ["milk"], list: "shopping" });
  await ask("Add milk and eggs to my shopping list");
  expect([textOf("card"), textsOf("reply")]).toEqual([
    expect.stringContaining("eggs"),
    ["Already on the shopping list: milk."],
  ]);
});

test("a step that is stopped does not read as failed", async () => {
  await launched();
  await say("Add swimming to my calendar on Saturday at 10am");
  await see("approval");
  await tap("stop");
  await becomes(turnStates, ["cancelled"]);
  expect([screen.getByTestId("step").dataset.status, shows("result")]).toEqual(["stopped", false]);
  expect([textOf("step"), times("Failed")]).toEqual([expect.stringContaining("Stopped"), 0]);
});

test("a step that is stopped while it runs does not read as failed", async () => {
  let asked = false;
  const origin = await serve(thisTest(), () => (asked = true));
  await launched({ "weather.geocoding_url": origin });
  await say("What is the weather in London tomorrow?");
  await becomes(() => asked, true);
  await tap("stop");
  await becomes(turnStates, ["cancelled"]);
  expect([screen.getByTestId("step").dataset.status, shows("result"), times("Failed")]).toEqual(["stopped", false, 0]);
});
