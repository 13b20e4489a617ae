import { fireEvent, screen } from "@testing-library/svelte";
import { afterEach, expect, test } from "vitest";
import { language } from "../src/lib/i18n/language.svelte";
import { fakeBackend, launched, settled } from "./fake-backend";

const model = { id: "tiny", description: "", download_bytes: 4e8, installed: false, active: false, default: true };
const setting = (key: string, value: string) => ({ key, value, default: "" });

async function tap(element: HTMLElement) {
  await fireEvent.click(element);
  await settled();
}

async function visit(name: string) {
  await tap(screen.getByLabelText("Menu"));
  await tap(screen.getByTestId(`go-${name}`));
}

afterEach(() => (language.choice = "system"));

test("the first model can be paused, resumed, and is then put to use", async () => {
  const backend = fakeBackend();
  backend.overview.mockResolvedValue({ model_ready: false, unfinished: [] });
  backend.models.mockResolvedValue([model]);
  backend.pullModel.mockReturnValueOnce(
    new Promise((resolve) => backend.pausePull.mockImplementation(async () => resolve())),
  );
  await backend.launch();
  await tap(screen.getByTestId("set-up-model"));
  await tap(screen.getByText("Download 400 MB"));
  await backend.push({ kind: "download", model: "tiny", progress: { stage: "downloading", done: 1e8, total: 4e8 } });
  expect(screen.getByRole("progressbar").getAttribute("aria-valuenow")).toBe("25");
  await tap(screen.getByText("Pause"));
  expect(backend.setSetting).not.toHaveBeenCalled();

  backend.models.mockResolvedValue([{ ...model, installed: true }]);
  await tap(screen.getByText("Resume"));
  expect(backend.setSetting).toHaveBeenCalledWith("local.model", "tiny");
});

test("a refused download says why", async () => {
  const backend = await launched();
  backend.models.mockResolvedValue([model]);
  backend.pullModel.mockRejectedValue("The download was refused. Try smollm2-1.7b.");
  await visit("models");
  await tap(screen.getByText("Download 400 MB"));
  expect(screen.getByRole("alert").textContent).toContain("smollm2-1.7b");
});

test("a refused setting keeps what was typed", async () => {
  const backend = await launched();
  backend.settings.mockResolvedValue([setting("history.days", "0")]);
  backend.setSetting.mockRejectedValue("The setting takes a whole number.");
  await visit("settings");
  const field = screen.getByLabelText<HTMLInputElement>("Days of history to keep");
  await fireEvent.input(field, { target: { value: "ten" } });
  await fireEvent.change(field);
  expect((await screen.findByRole("alert")).textContent).toBe("The setting takes a whole number.");
  expect(field.value).toBe("ten");
});

test("withdrawing one kind from a blanket consent keeps the others, for that host", async () => {
  const backend = await launched();
  backend.settings.mockResolvedValue([
    setting("remote.base_url", "http://box.lan:11434/v1"),
    setting("consent.box.lan", "all"),
  ]);
  await visit("settings");
  await tap(screen.getByLabelText("Contacts"));
  const rest = "calendar,clipboard,files,lists,location,logs,memory,memos,reminders";
  expect(backend.setSetting).toHaveBeenCalledWith("consent.box.lan", rest);
});

test("a skill's policy is stored under its name", async () => {
  const backend = await launched();
  backend.skills.mockResolvedValue([
    { name: "notify", description: "", effect: "write", permission: "", policy: null, standing: "ask" },
  ]);
  await visit("permissions");
  await fireEvent.change(screen.getByLabelText(/Notification/), { target: { value: "never" } });
  expect(backend.setSetting).toHaveBeenCalledWith("skills.notify", "never");
});

test("a conversation is deleted only after confirmation", async () => {
  const backend = await launched();
  backend.conversations.mockResolvedValue([{ id: "old", title: "Trip", updated: "2027-01-13T08:00:00Z" }]);
  await tap(screen.getByLabelText("Menu"));
  await tap(screen.getByLabelText("Options for Trip"));
  await tap(screen.getByText("Delete"));
  expect(backend.deleteConversation).not.toHaveBeenCalled();
  await tap(screen.getByText("Delete"));
  expect(backend.deleteConversation).toHaveBeenCalledWith("old");
});

test("the language changes at once and is kept", async () => {
  await launched();
  await visit("settings");
  await fireEvent.change(screen.getByTestId("language"), { target: { value: "zh" } });
  expect(screen.getByRole("heading", { level: 1 }).textContent).toBe("设置");
  expect([document.documentElement.lang, localStorage.getItem("atlan.language")]).toEqual(["zh-CN", "zh"]);
});
