import { expect, test } from "vitest";
import type { Publisher } from "../src/lib/generated";
import { ended, reply, request, thinking } from "./events";
import { fakeBackend } from "./fake-backend";
import { READY } from "./memory-backend";
import { fill, shows, tap, textOf, valueOf } from "./page";

const POLICY = "https://publisher.example/privacy";

async function publishedBy(publisher: Partial<Publisher>) {
  const backend = fakeBackend();
  backend.publisher.mockResolvedValue({ privacy_url: null, takes_reports: false, ...publisher });
  backend.stored.delete("ui.welcomed");
  backend.overview.mockResolvedValue({ ...READY, model_ready: false });
  await backend.launch();
  return backend;
}

async function answered(publisher: Partial<Publisher>) {
  const backend = await publishedBy(publisher);
  await tap("first-run-skip");
  await backend.emit([request("My question"), thinking, reply("A **rude** answer"), ended()]);
  return backend;
}

test("a report shows what it holds, and needs no reason", async () => {
  const backend = await answered({ takes_reports: true });
  await tap("report");
  expect(textOf("reported-reply")).toBe("A **rude** answer");
  expect(textOf("report-sheet")).toContain("smollm2-1.7b");
  expect(textOf("report-sheet")).not.toContain("My question");
  expect(backend.reportReply).not.toHaveBeenCalled();
  await tap("submit");
  expect([backend.reportReply.mock.calls, shows("report-sheet")]).toEqual([[["run", ""]], false]);
  expect(textOf("notice")).toContain("The report is sent.");
});

test("a report that fails keeps its reason for the next try", async () => {
  const backend = await answered({ takes_reports: true });
  backend.reportReply.mockRejectedValueOnce("There is no network.");
  await tap("report");
  await fill("report-reason", "Rude ");
  await tap("submit");
  expect([textOf("problem"), valueOf("report-reason"), shows("notice")]).toEqual([
    "There is no network.",
    "Rude ",
    false,
  ]);
  await tap("submit");
  expect(backend.reportReply).toHaveBeenLastCalledWith("run", "Rude");
});

test("a build that takes no reports offers none", async () => {
  await answered({ privacy_url: POLICY });
  expect([shows("copy"), shows("report")]).toEqual([true, false]);
});

test("the privacy policy opens from the first run and from Settings", async () => {
  const backend = await publishedBy({ privacy_url: POLICY });
  await tap("privacy-policy", "first-run-skip", "menu", "go-settings", "privacy-policy");
  expect(backend.openLink.mock.calls).toEqual([[POLICY], [POLICY]]);
});

test("a build with no privacy policy links to none", async () => {
  await publishedBy({ takes_reports: true });
  expect([shows("first-run"), shows("privacy-policy")]).toEqual([true, false]);
  await tap("first-run-skip", "menu", "go-settings");
  expect([shows("go-audit"), shows("privacy-policy")]).toEqual([true, false]);
});
