import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { becomes, gone, see, shows, tap, textOf, textsOf, visit } from "../page";
import { LOST, type Runtime, started } from "./runtime";

/** Opens the app after `harm` was done to a database that held a memo, a conversation and the dark theme. */
async function after(harm: (database: string) => Promise<void>, { snapshot = true } = {}): Promise<Runtime> {
  const runtime = await started({ "ui.theme": "dark" });
  const { dataDir, atlan, stop } = runtime.server;
  const database = join(dataDir, "atlan.db");
  const remove = (ending: string) => rm(database + ending, { recursive: true, force: true });
  await runtime.backend.send("chat", "Save a memo: buy stamps", [], false);
  await becomes(async () => (await runtime.events("run_ended")).length, 1);
  await stop();
  // A command takes a snapshot as it ends, unless there is a recent one.
  await remove(".snapshots");
  if (snapshot) await atlan("config", "set", "ui.text_size", "100");
  await Promise.all(["-wal", "-shm"].map(remove));
  await harm(database);
  await runtime.start();
  await runtime.launch();
  await see("recovery-sheet");
  return runtime;
}

const damage = (database: string): Promise<void> => writeFile(database, "no database ".repeat(1000));

test("a damaged database is recovered, and closing the report loads everything anew", async () => {
  const runtime = await after(damage);
  expect(textOf("recovery-offer")).toMatch(/damaged.*snapshot of .*\d{4}.*\d:\d\d/);
  expect([shows("discard-earlier"), document.documentElement.dataset.theme]).toEqual([false, "light"]);
  await tap("recover");
  const lines = [...screen.getByTestId("outcome").children].map((line) => line.textContent);
  expect([lines[0], lines.at(-1)]).toEqual([
    expect.stringMatching(/^Records recovered: [1-9]/),
    expect.stringContaining("has filled in"),
  ]);
  expect(shows("recovery-sheet")).toBe(false);
  await tap("close-outcome");
  expect([document.documentElement.dataset.theme, await runtime.texts("memo")]).toEqual(["dark", ["buy stamps"]]);
  await tap("menu");
  expect(textsOf("conversation")).toEqual(["Save a memo: buy stamps"]);
  await tap("go-settings", "go-data");
  expect(["outcome", "notice", "show-recovery"].map(shows)).toEqual([false, false, false]);
});

test("an offer that was put off is found in the settings, and a failed recovery can be tried again", async () => {
  const runtime = await after(damage, { snapshot: false });
  expect(textOf("recovery-offer")).not.toContain("snapshot");
  await tap("recover-later");
  expect(shows("recovery-sheet")).toBe(false);
  await visit("data");
  runtime.drop("recover");
  await tap("show-recovery", "recover");
  expect(textOf("notice")).toContain(LOST);
  await tap("recover");
  expect([textOf("outcome"), shows("notice")]).toEqual([expect.stringContaining("Records recovered: 0."), false]);
});

test("the health check asks again, even if it fails itself", async () => {
  await after(damage);
  await tap("recover-later");
  await gone("recovery-sheet");
  await visit("health");
  expect(shows("recovery-sheet")).toBe(true);
});

test("earlier data is offered over the first run, which ends once that data is back", async () => {
  const runtime = await after(rm);
  expect([shows("first-run"), textOf("recover")]).toEqual([true, "Bring it back"]);
  await tap("recover", "close-sheet");
  expect([shows("first-run"), await runtime.texts("memo")]).toEqual([false, ["buy stamps"]]);
});

test("earlier data is deleted only once that is confirmed", async () => {
  const { backend } = await after(rm);
  await tap("discard-earlier", "cancel", "discard-earlier");
  expect(await backend.recoveryOffer()).toMatchObject({ damaged: false });
  await tap("confirm");
  expect([await backend.recoveryOffer(), shows("recovery-sheet")]).toEqual([null, false]);
});
