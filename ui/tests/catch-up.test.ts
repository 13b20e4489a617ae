import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { Overview } from "../src/lib/generated";
import { call, ended, reply, request, result, thinking } from "./events";
import { launched } from "./fake-backend";
import { settled, wake } from "./page";

test("entries lost while hidden are read, even when a later one got through", async () => {
  const backend = await launched();
  await backend.emit([request("Sum"), call("a", "calculate")]);
  backend.record([result("a", "4"), reply("It is 4.")]);
  await backend.emit([ended()]);
  await wake();
  expect(screen.getByTestId("step").dataset.status).toBe("ok");
  expect(screen.getByTestId("reply").textContent).toContain("It is 4.");
});

test("an overview that a live entry overtook is not believed", async () => {
  const backend = await launched();
  let answer: (overview: Overview) => void = () => undefined;
  backend.overview.mockReturnValueOnce(new Promise((resolve) => (answer = resolve)));
  await wake();
  await backend.emit([request("Sum"), thinking]);
  answer({
    model_ready: true,
    platform: "linux",
    unfinished: [{ run: "run", conversation: "", request: "Sum", phase: "received" }],
  });
  await settled();
  expect(screen.queryByTestId("interrupted")).toBeNull();
});
