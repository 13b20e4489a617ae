import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { Event } from "../src/lib/generated";
import { call, ended, request, result } from "./events";
import { launched } from "./fake-backend";
import { say, tap, turnStates, valueOf } from "./page";

const asks = (text: string): Event[] => [
  request(text),
  call("a", "weather"),
  { type: "question", call_id: "a", argument: "city", text: "Where?" },
];
const stops: Event[] = [{ type: "stop_requested" }, result("a", "Stopped.", { status: "error" }), ended("cancelled")];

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
    expect([turnStates(), valueOf("composer")]).toEqual([["cancelled", "active"], ""]);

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
