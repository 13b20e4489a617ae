import { screen } from "@testing-library/svelte";
import { tick } from "svelte";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Event } from "../src/lib/generated";
import { call, decision, ended, request, thinking, within } from "./events";
import { launched } from "./fake-backend";
import { shows, tap, textOf } from "./page";

const remote: Event = { type: "thinking", model: "big", tier: "remote", why: "complex" };
const announced = () =>
  screen
    .getAllByRole("status")
    .map((region) => region.textContent)
    .join();

async function pass(seconds: number) {
  vi.advanceTimersByTime(seconds * 1000);
  await tick();
}

// The time of a run's second entry.
beforeEach(
  () =>
    void vi.useFakeTimers({
      now: Date.parse("2027-01-13T08:00:00.400Z"),
      toFake: ["Date", "setInterval", "clearInterval"],
    }),
);
afterEach(() => void vi.useRealTimers());

test("a long silence is counted, announced once, and can be left for this device", async () => {
  const backend = await launched();
  await backend.emit([request("Plan"), remote]);
  await pass(7);
  expect(shows("remote-wait")).toBe(false);
  await pass(1);
  const first = announced();
  expect(first).toContain("Waiting for big");
  await pass(57);
  expect(screen.getByRole("timer").textContent).toContain("1 min 5 s");
  expect([announced(), shows("stop")]).toEqual([first, true]);
  await tap("go-on-locally");
  expect(backend.goOnLocally.mock.calls).toEqual([["run"]]);
});

test("text starts the count anew, and goes with the attempt that is given up", async () => {
  const backend = await launched();
  await backend.emit([request("Plan"), remote]);
  await pass(20);
  await backend.push({ kind: "delta", run: "run", text: "Half a" });
  // jsdom draws its frames by an interval.
  await pass(1);
  expect(shows("remote-wait")).toBe(false);
  await pass(9);
  expect([textOf("stream").trim(), screen.getByRole("timer").textContent]).toEqual([
    "Half a",
    expect.stringMatching(/^9 s/),
  ]);
  await backend.emit([thinking]);
  await pass(20);
  expect([shows("stream"), shows("remote-wait")]).toEqual([false, false]);
});

test.each<[string, Event[], boolean]>([
  ["a decision", [decision()], false],
  ["a stop", [{ type: "stop_requested" }], false],
  ["an interruption", [ended("interrupted")], false],
  ["a resumption", [ended("interrupted"), { type: "resumed" }], false],
  [
    "a worker's question to the model",
    [decision(), call("a", "delegate"), ...within("a", request("Look"), remote)],
    true,
  ],
])("whether the wait shows after %s", async (_, events, shown) => {
  const backend = await launched();
  await backend.emit([request("Plan"), remote, ...events]);
  await pass(20);
  expect(shows("remote-wait")).toBe(shown);
});
