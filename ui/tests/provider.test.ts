import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { fakeBackend, fill, launched, shows, tap, textOf, valueOf, visit } from "./fake-backend";

const NAME = "box.lan:11434";

async function connected() {
  const backend = fakeBackend();
  backend.stored.set("remote.model", "big").set("remote.base_url", `http://${NAME}/v1`).set(`consent.${NAME}`, "all");
  backend.remoteName.mockResolvedValue(NAME);
  await backend.launch();
  await visit("models");
  return backend;
}

test("a provider is tested before it is kept, and a key does not follow a change of provider", async () => {
  const backend = await launched();
  backend.presets.mockResolvedValue([{ id: "deepseek", base_url: "https://api.example", needs_key: true }]);
  backend.connectProvider.mockRejectedValueOnce("The key was refused.");
  backend.listRemoteModels.mockResolvedValue(["chat"]);
  await visit("models");
  await tap("connect-provider");
  await fill("provider-key", "other");
  await fireEvent.change(screen.getByTestId("provider"), { target: { value: "deepseek" } });
  expect(valueOf("provider-key")).toBe("");
  await fill("provider-key", " secret ");
  await tap("list-models", "submit");
  expect(screen.getByRole("alert").textContent).toBe("The key was refused.");
  await tap("submit");
  expect(backend.connectProvider).toHaveBeenLastCalledWith({
    provider: "deepseek",
    base_url: "",
    key: "secret",
    model: "chat",
  });
  expect(shows("provider-sheet")).toBe(false);
});

test("withdrawing one kind from a blanket consent keeps the others, under the backend's name for the server", async () => {
  const backend = await connected();
  await tap("consent-contacts");
  expect(backend.setSetting.mock.calls).toEqual([
    [`consent.${NAME}`, "calendar,clipboard,files,images,lists,location,logs,mcp,memory,memos,reminders"],
  ]);
});

test("another server on the same host shows its own consent", async () => {
  const backend = await connected();
  const given = () => screen.getByTestId<HTMLInputElement>("consent-memos").checked;
  expect(given()).toBe(true);
  backend.remoteName.mockResolvedValue("box.lan:8000");
  await tap("connect-provider", "submit");
  expect([textOf("connect-provider"), given()]).toEqual([expect.stringContaining("box.lan:8000"), false]);
});

test("disconnecting says first that the key and the consent go", async () => {
  const backend = await connected();
  backend.disconnectProvider.mockImplementation(async () => void backend.stored.delete("remote.model"));
  await tap("disconnect");
  expect(screen.getByRole("alert").textContent).toMatch(/key and your consent .* are deleted/);
  expect(backend.disconnectProvider).not.toHaveBeenCalled();
  await tap("confirm");
  expect([backend.disconnectProvider.mock.calls.length, shows("disconnect")]).toEqual([1, false]);
});

test("a disconnection that fails does not claim to have deleted anything", async () => {
  const backend = await connected();
  backend.disconnectProvider.mockRejectedValue("The key store is locked.");
  await tap("disconnect", "confirm");
  expect([textOf("notice").trim(), shows("disconnect")]).toEqual(["The key store is locked.", true]);
});

test("the key can be deleted by itself", async () => {
  const backend = await connected();
  await tap("remove-key", "confirm");
  expect([backend.setKey.mock.calls, backend.disconnectProvider.mock.calls]).toEqual([[[NAME, null]], []]);
});

test("the stored key is offered only for the stored address", async () => {
  await connected();
  await tap("connect-provider");
  expect(textOf("provider-sheet")).toContain("Leave it empty");
  await fill("provider-address", "http://box.lan:8000/v1");
  expect(textOf("provider-sheet")).not.toContain("Leave it empty");
  expect(textOf("provider-sheet")).toContain("never goes to another server");
});

test.each([
  ["qwen", "", "qwen", "Qwen (China, Beijing)"],
  ["qwen", "https://intl.example/v1", "qwen-intl", "Qwen (international)"],
  ["kimi", "", "kimi", "Kimi (international)"],
  ["kimi", "https://cn.example/v1", "kimi-cn", "Kimi (China)"],
])("%s at '%s' reopens as the preset %s", async (provider, address, id, name) => {
  const backend = fakeBackend();
  const hosts = { qwen: "qwen", "qwen-intl": "intl", kimi: "kimi", "kimi-cn": "cn" };
  backend.presets.mockResolvedValue(
    Object.entries(hosts).map(([id, host]) => ({ id, base_url: `https://${host}.example/v1`, needs_key: true })),
  );
  backend.stored.set("remote.provider", provider).set("remote.base_url", address).set("remote.model", "big");
  await backend.launch();
  await visit("models");
  expect(textOf("connect-provider")).toContain(name);
  await tap("connect-provider");
  expect([valueOf("provider"), textOf("provider-sheet")]).toEqual([id, expect.stringContaining("Leave it empty")]);
  await tap("submit");
  expect(backend.connectProvider).toHaveBeenCalledWith({ provider: id, base_url: "", key: "", model: "big" });
});
