// The order of commands, and a model to download, which the real runtime lacks here. The rest is in journeys/.
import { expect, test } from "vitest";
import type { Event, Message, WithMessage } from "../src/lib/generated";
import { ended, request } from "./events";
import { fakeBackend } from "./fake-backend";
import { READY } from "./memory-backend";
import { fill, see, settled, shows, tap } from "./page";

const interrupted = (message: Message): WithMessage<Event> => ({ ...ended("interrupted", "Stored words."), message });

test("a new key is stored under the provider's name, and then the task goes on", async () => {
  const backend = fakeBackend();
  backend.remoteName.mockResolvedValue("llm.example:8443");
  await backend.launch();
  await backend.emit([request("Hi"), interrupted({ id: "remote-key-refused", args: { host: "llm.example" } })]);
  await see("refused-key");
  backend.setKey.mockImplementation(async () => void expect(backend.resume).not.toHaveBeenCalled());
  await fill("new-key", " sk-new ");
  await tap("submit");
  expect([backend.setKey.mock.calls, backend.resume.mock.calls]).toEqual([[["llm.example:8443", "sk-new"]], [["run"]]]);
});

test("a missing model is downloaded in the chat, and then the task goes on", async () => {
  const model = { id: "tiny", description: "", download_bytes: 4e8, installed: false, active: true, default: false };
  const backend = fakeBackend();
  let finish = () => {};
  backend.overview.mockResolvedValue({ ...READY, model_ready: false });
  backend.models.mockResolvedValue([{ ...model, id: "other", active: false, default: true }, model]);
  backend.pullModel.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  await backend.launch();
  await backend.emit([request("Hi"), interrupted({ id: "model-not-installed", args: { name: "tiny" } })]);
  await tap("download");
  await backend.push({ kind: "download", model: "tiny", progress: { stage: "downloading", done: 1e8, total: 4e8 } });
  expect(document.querySelector("[data-testid=missing-model] [role=progressbar]")?.getAttribute("aria-valuenow")).toBe(
    "25",
  );
  expect([backend.pullModel.mock.calls, backend.resume.mock.calls, shows("resume")]).toEqual([[["tiny"]], [], false]);

  backend.overview.mockResolvedValue(READY);
  backend.models.mockResolvedValue([{ ...model, installed: true }]);
  finish();
  await settled();
  expect(backend.resume.mock.calls).toEqual([["run"]]);
});
