import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { Event } from "../src/lib/generated";
import { call, ended, request, result } from "./events";
import { fill, launched, shows, tap, valueOf } from "./fake-backend";

const asks = (text: string): Event[] => [
  request(text),
  call("a", "weather"),
  { type: "question", call_id: "a", argument: "city", text: "Where?" },
];
const stops: Event[] = [{ type: "stop_requested" }, result("a", "Stopped.", { status: "error" }), ended("cancelled")];
const states = () => screen.getAllByTestId("turn").map(({ dataset }) => dataset.state);

async function say(text: string) {
  await fill("composer", text);
  await tap("send");
}

test("after an answer that stops the run, the next text is a request", async () => {
  const backend = await launched();
  await backend.emit(asks("Weather"));
  await say("never mind");
  await backend.emit(stops);
  expect([states(), shows("stopped"), shows("stop"), valueOf("composer")]).toEqual([["cancelled"], true, false, ""]);
  await say("Hello");
  expect([backend.answer.mock.calls.length, backend.send.mock.lastCall?.[1]]).toEqual([1, "Hello"]);
});

test.each(["before", "after"])(
  "an answer starts a new run, whose entries come %s the command returns",
  async (when) => {
    const backend = await launched();
    async function replace() {
      await backend.emit(stops);
      await backend.emit(asks("Will it snow?"), "new");
    }
    backend.answer.mockImplementationOnce(async () => {
      if (when === "before") await replace();
      return "new";
    });
    await backend.emit(asks("Weather"));
    await say("Will it snow?");
    if (when === "after") await replace();
    expect([states(), valueOf("composer")]).toEqual([["cancelled", "active"], ""]);

    await say("Oslo");
    await tap("stop");
    expect(backend.answer).toHaveBeenLastCalledWith("new", "a", "Oslo");
    expect([backend.stop.mock.calls, backend.send.mock.calls]).toEqual([[["new"]], []]);
  },
);

test("a new request that fails after it stopped the run is kept, and can be sent", async () => {
  const backend = await launched();
  backend.answer.mockImplementationOnce(async () => {
    await backend.emit(stops);
    throw new Error("The disk is full.");
  });
  await backend.emit(asks("Weather"));
  await say("Set a timer");
  expect(screen.getByRole("alert").textContent).toBe("The disk is full.");
  await tap("send");
  expect(backend.send.mock.lastCall?.[1]).toBe("Set a timer");
});
