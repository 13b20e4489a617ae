import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { RecoveryOffer } from "../src/lib/generated";
import { fakeBackend, launched, settled, shows, tap, textOf, visit } from "./fake-backend";
import { READY } from "./memory-backend";

const DAMAGE =
  "The database is damaged, and was left as it is; `atlan recover` rebuilds it from what can be read and from its snapshot.";
const snapshot = new Date(2027, 0, 13, 8, 30).toISOString();

/** Every command that opens the database fails until it is recovered. */
async function damaged(offer: RecoveryOffer = { damaged: true, snapshot }) {
  const backend = fakeBackend();
  const { overview, settings, publisher, entries, conversations, voiceState, doctor } = backend;
  const commands = [overview, settings, publisher, entries, conversations, voiceState, doctor];
  for (const command of commands) command.mockRejectedValue(DAMAGE);
  backend.recoveryOffer.mockResolvedValue(offer);
  backend.recover.mockImplementation(async () => {
    for (const command of commands) command.mockReset();
    return "Records recovered: 9.\nThe snapshot of 2027-01-13 08:30 has filled in what it held.";
  });
  await backend.launch();
  return backend;
}

async function emptied() {
  const backend = fakeBackend();
  backend.stored.clear();
  backend.overview.mockResolvedValue({ ...READY, model_ready: false });
  backend.recoveryOffer.mockResolvedValue({ damaged: false, snapshot });
  await backend.launch();
  return backend;
}

test("the app does not wait for the offer", async () => {
  const backend = fakeBackend();
  backend.recoveryOffer.mockReturnValue(new Promise(() => undefined));
  await backend.launch();
  expect([backend.recoveryOffer.mock.calls.length, shows("welcome")]).toEqual([1, true]);
});

test("a damaged database is recovered, and closing the report loads everything anew", async () => {
  const backend = await damaged();
  expect(textOf("recovery-offer")).toMatch(/damaged.*snapshot of .*2027.*8:30/);
  expect(shows("discard-earlier")).toBe(false);
  backend.stored.set("ui.theme", "dark");
  await tap("recover");
  expect([screen.getByTestId("outcome").children.length, shows("recovery-sheet")]).toEqual([2, false]);
  const unfinished = [{ run: "run", conversation: "chat", request: "", phase: "awaiting_approval" as const }];
  backend.overview.mockResolvedValue({ ...READY, unfinished });
  await tap("close-outcome");
  expect([document.documentElement.dataset.theme, backend.entries.mock.lastCall?.[0]]).toEqual(["dark", "chat"]);
  expect(backend.overview).toHaveBeenCalledOnce();
  await visit("data");
  expect(["outcome", "notice", "show-recovery"].map(shows)).toEqual([false, false, false]);
});

test("an offer that was put off is found in the settings, and a failed recovery can be tried again", async () => {
  const backend = await damaged({ damaged: true, snapshot: null });
  expect(textOf("recovery-offer")).not.toContain("snapshot");
  await tap("recover-later");
  expect(shows("recovery-sheet")).toBe(false);
  await visit("data");
  backend.recover.mockRejectedValueOnce("The disk is full.");
  await tap("show-recovery", "recover");
  expect(textOf("notice")).toContain("The disk is full.");
  await tap("recover");
  expect(["outcome", "notice"].map(shows)).toEqual([true, false]);
});

test("earlier data is offered over the first run, which ends once that data is back", async () => {
  const backend = await emptied();
  expect([shows("first-run"), textOf("recover")]).toEqual([true, "Bring it back"]);
  backend.stored.set("ui.welcomed", "true");
  await tap("recover", "close-sheet");
  expect(shows("first-run")).toBe(false);
});

test("earlier data is deleted only once that is confirmed", async () => {
  const backend = await emptied();
  await tap("discard-earlier", "cancel", "discard-earlier");
  expect(backend.discardEarlierData).not.toHaveBeenCalled();
  await tap("confirm");
  expect([backend.discardEarlierData.mock.calls.length, shows("recovery-sheet")]).toEqual([1, false]);
});

test("the health check asks again, even if it fails itself", async () => {
  const backend = await launched();
  backend.doctor.mockRejectedValue(DAMAGE);
  backend.recoveryOffer.mockResolvedValue({ damaged: true, snapshot });
  await visit("health");
  await settled();
  expect([shows("recovery-sheet"), backend.doctor.mock.calls.length]).toEqual([true, 1]);
});
