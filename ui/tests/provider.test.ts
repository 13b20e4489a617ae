import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { fakeBackend, launched } from "./fake-backend";
import { fill, shows, tap, textOf, valueOf, visit } from "./page";

const NAME = "box.lan:11434";

async function connected() {
  const backend = fakeBackend();
  backend.stored.set("remote.model", "big").set("remote.base_url", `http://${NAME}/v1`).set(`consent.${NAME}`, "all");
  backend.remoteName.mockResolvedValue(NAME);
  await backend.launch();
  await visit("models");
  return backend;
}

test("a preset takes a key, and its only model is filled in", async () => {
  const backend = await launched();
  backend.presets.mockResolvedValue([{ id: "deepseek", base_url: "https://api.example", needs_key: true }]);
  backend.listRemoteModels.mockResolvedValue(["chat"]);
  await visit("models");
  await tap("connect-provider");
  await fireEvent.change(screen.getByTestId("provider"), { target: { value: "deepseek" } });
  await fill("provider-key", " secret ");
  await tap("list-models", "submit");
  expect(backend.connectProvider).toHaveBeenLastCalledWith({
    provider: "deepseek",
    base_url: "",
    key: "secret",
    model: "chat",
  });
  expect(shows("provider-sheet")).toBe(false);
});

test("the key can be deleted by itself", async () => {
  const backend = await connected();
  await tap("remove-key", "confirm");
  expect([backend.setKey.mock.calls, backend.disconnectProvider.mock.calls]).toEqual([[[NAME, null]], []]);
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
