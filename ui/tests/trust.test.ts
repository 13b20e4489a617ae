import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { launched } from "./fake-backend";
import { settled, tap, textOf, visit, wake } from "./page";

const model = { id: "tiny", description: "", download_bytes: 4e8, installed: true, active: true, default: true };
const outcome = () => textOf("trial-outcome").trim();
const canRun = () => !screen.getByTestId<HTMLButtonElement>("run-trial").disabled;

async function underModels() {
  const backend = await launched();
  backend.models.mockResolvedValue([model]);
  await visit("models");
  return backend;
}

test("the trial tells its outcome, for the model that took it", async () => {
  const backend = await underModels();
  await tap("run-trial");
  expect(outcome()).toBe("tiny passed the trial.");
  backend.tryModel.mockResolvedValue(false);
  await tap("run-trial");
  expect(outcome()).toBe("tiny did not pass the trial.");
  backend.models.mockResolvedValue([{ ...model, id: "large" }]);
  await wake();
  expect(outcome()).toBe("");
});

test("a trial goes on while the user is elsewhere, and cannot be started twice", async () => {
  const backend = await underModels();
  let finish = (passed: boolean): void => void passed;
  backend.tryModel.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  await tap("run-trial", "back", "go-models");
  expect([outcome(), canRun()]).toEqual(["Trying tiny…", false]);
  finish(true);
  await settled();
  expect([outcome(), canRun()]).toEqual(["tiny passed the trial.", true]);
});

test("a trial that could not run says why, and gives no outcome", async () => {
  const backend = await underModels();
  await tap("run-trial");
  backend.tryModel.mockRejectedValue("The on-device engine has stopped; restart Atlan.");
  await tap("run-trial");
  expect(screen.getByRole("alert").textContent).toContain("restart Atlan");
  expect([outcome(), canRun()]).toEqual(["", true]);
});
