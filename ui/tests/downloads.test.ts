import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { fakeBackend, launched } from "./fake-backend";
import { READY } from "./memory-backend";
import { shows, tap, textOf, visit } from "./page";

const model = { id: "tiny", description: "", download_bytes: 4e8, installed: false, active: false, default: true };

test("the first model can be paused, resumed, and is then put to use", async () => {
  const backend = fakeBackend();
  backend.overview.mockResolvedValue({ ...READY, model_ready: false });
  backend.models.mockResolvedValue([model]);
  backend.pullModel.mockReturnValueOnce(
    new Promise((resolve) => backend.pausePull.mockImplementation(async () => resolve())),
  );
  await backend.launch();
  await tap("set-up-model", "download");
  await backend.push({ kind: "download", model: "tiny", progress: { stage: "downloading", done: 1e8, total: 4e8 } });
  expect(screen.getByRole("progressbar").getAttribute("aria-valuenow")).toBe("25");
  await tap("pause-download");
  expect(backend.setSetting).not.toHaveBeenCalled();

  backend.models.mockResolvedValue([{ ...model, installed: true }]);
  await tap("download");
  expect(backend.setSetting).toHaveBeenCalledWith("local.model", "tiny");
});

test("a download that works at the second try leaves no failure behind", async () => {
  const backend = await launched();
  backend.models.mockResolvedValue([model]);
  backend.pullModel.mockRejectedValueOnce("The download broke off.");
  await visit("models");
  await tap("download");
  expect(textOf("download-failure")).toBe("The download broke off.");
  await tap("download");
  expect(shows("download-failure")).toBe(false);
});

test.each(["android", "iOS"])("on %s, the download button tells of the prompt for notifications", async (platform) => {
  const backend = await launched(platform);
  backend.models.mockResolvedValue([model]);
  await visit("models");
  expect([shows("download"), shows("notifications-note")]).toEqual([true, true]);
});
