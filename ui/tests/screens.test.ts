import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { SkillRow } from "../src/lib/generated";
import { fakeBackend, fill, launched, settled, shows, tap, visit } from "./fake-backend";
import { READY } from "./memory-backend";

const skill: SkillRow = {
  name: "notify",
  description: "",
  effect: "write",
  permission: "",
  policy: null,
  standing: "ask",
  schema: {},
  source: "code",
};

test("the first run can be skipped, once and for all", async () => {
  const backend = fakeBackend();
  backend.stored.delete("ui.welcomed");
  backend.overview.mockResolvedValue({ ...READY, model_ready: false });
  await backend.launch();
  await tap("first-run-next", "first-run-finish");
  expect([shows("first-run"), backend.stored.get("ui.welcomed")]).toEqual([false, "true"]);
});

test("with no model, errands are suggested and sent", async () => {
  const backend = fakeBackend();
  backend.overview.mockResolvedValue({ ...READY, model_ready: false });
  await backend.launch();
  expect(screen.getByTestId("set-up-model").textContent).toContain("Most errands work without one.");
  await fireEvent.click(screen.getByRole("button", { name: "Add milk and eggs to my shopping list" }));
  await settled();
  expect(backend.send.mock.lastCall?.[1]).toBe("Add milk and eggs to my shopping list");
});

test("a refused setting keeps what was typed", async () => {
  const backend = await launched();
  backend.setSetting.mockRejectedValue("The setting takes a whole number.");
  await visit("data");
  const field = screen.getByLabelText<HTMLInputElement>("Days of history to keep");
  await fireEvent.input(field, { target: { value: "ten" } });
  await fireEvent.change(field);
  expect((await screen.findByRole("alert")).textContent).toBe("The setting takes a whole number.");
  expect(field.value).toBe("ten");
});

test("one skill is found among 250, and its policy is stored under its name", async () => {
  const backend = await launched();
  const tools = Array.from({ length: 249 }, (_, index): SkillRow => ({
    ...skill,
    name: `mcp_tool_${index}`,
    source: "server",
  }));
  backend.skills.mockResolvedValue([skill, ...tools]);
  await visit("permissions");
  expect(screen.getAllByTestId(/^skill-/)).toHaveLength(1);
  await fill("search", "TOOL ２４８");
  await fireEvent.change(screen.getByRole("combobox"), { target: { value: "never" } });
  expect(backend.setSetting).toHaveBeenCalledWith("skills.mcp_tool_248", "never");
});

test("the audit log filters by verdict and words", async () => {
  const backend = await launched();
  const row = { at: "2027-01-13T08:00:00Z", run: "", call_id: "", cause: "default", summary: null } as const;
  backend.audit.mockResolvedValue([
    { ...row, seq: 1, skill: "notify", allowed: true },
    { ...row, seq: 2, skill: "weather", allowed: false },
  ]);
  await visit("audit");
  await tap("verdicts-refused");
  expect(screen.getByTestId("verdict").textContent).toContain("Weather");
  await fill("search", "notif");
  expect(shows("verdict")).toBe(false);
});

test("a conversation can be exported, and is deleted only after confirmation", async () => {
  const backend = await launched();
  backend.conversations.mockResolvedValue([{ id: "old", title: "Trip", updated: "2027-01-13T08:00:00Z" }]);
  await tap("menu", "conversation-options", "export");
  expect(screen.getByTestId("notice").textContent).toContain("/home/ada/Trip.md");
  await tap("conversation-options", "delete");
  expect(backend.deleteConversation).not.toHaveBeenCalled();
  await tap("confirm");
  expect(backend.deleteConversation).toHaveBeenCalledWith("old");
});

test("everything is deleted only after confirmation", async () => {
  const backend = await launched();
  await visit("data");
  await tap("erase", "cancel", "erase");
  expect(backend.eraseEverything).not.toHaveBeenCalled();
  await tap("confirm");
  expect([backend.eraseEverything.mock.calls.length, shows("screen"), shows("erase-sheet")]).toEqual([1, false, false]);
});

test("language, theme and text size apply at once, and an English failure gets a lead-in", async () => {
  const backend = await launched();
  await tap("menu", "go-settings", "setting-ui.language-zh", "setting-ui.theme-dark", "setting-ui.text_size-130");
  const { lang, dataset, style } = document.documentElement;
  expect([lang, dataset.theme, style.fontSize, backend.stored.get("ui.language")]).toEqual([
    "zh-CN",
    "dark",
    "130%",
    "zh",
  ]);
  backend.doctor.mockRejectedValue("The database is locked.");
  await tap("go-health");
  await settled();
  expect(screen.getByRole("alert").textContent).toBe("操作未成功：The database is locked.");
});
