import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { MODELS, says, startModelServer } from "../../../tests/e2e/support/model-server.mjs";
import { alertText, choose, fill, shows, tap, textOf, valueOf, visit } from "../page";
import { launched, LOST, type Runtime, scripted, thisTest } from "./runtime";

const CONSENT = "consent.127.0.0.1";

async function connected(): Promise<Runtime> {
  const runtime = await scripted([]);
  await visit("models");
  return runtime;
}

test("a provider is tested before it is kept, and a key does not follow a change of provider", async () => {
  const script: unknown[] = [];
  const [runtime, model] = [await launched(), await startModelServer(thisTest(), script)];
  await visit("models");
  await tap("connect-provider");
  await fill("provider-key", "other");
  await choose(screen.getByTestId("provider"), "vllm");
  expect(valueOf("provider-key")).toBe("");
  await fill("provider-address", model.url);
  await tap("list-models");
  expect(textOf("offered-models")).toContain(MODELS.join(""));
  await choose(screen.getByTestId("offered-models"), "scripted");
  await tap("submit");
  expect([alertText(), await runtime.setting("remote.model")]).toEqual([
    expect.stringContaining("The script has ended"),
    "",
  ]);
  script[model.requests.length] = says("OK");
  await tap("submit");
  const stored = await Promise.all(["provider", "base_url", "model"].map((key) => runtime.setting(`remote.${key}`)));
  expect([stored, shows("provider-sheet")]).toEqual([["vllm", model.url, "scripted"], false]);
});

test("withdrawing one kind from a blanket consent keeps the others", async () => {
  const runtime = await connected();
  await tap("consent-contacts");
  expect(await runtime.setting(CONSENT)).toBe(
    "calendar,clipboard,files,images,lists,location,logs,mcp,memory,memos,reminders",
  );
});

test("another server on the same host has its own consent, under the runtime's name for it", async () => {
  const [runtime, other] = [await connected(), await startModelServer(thisTest(), [says("OK")])];
  const { host } = new URL(other.url);
  const given = () => screen.getByTestId<HTMLInputElement>("consent-memos").checked;
  expect(given()).toBe(true);
  await tap("connect-provider");
  await fill("provider-address", other.url);
  await tap("submit");
  expect([textOf("connect-provider"), given()]).toEqual([expect.stringContaining(host), false]);
  await tap("consent-memos");
  expect([await runtime.setting(`consent.${host}`), await runtime.setting(CONSENT)]).toEqual(["memos", "all"]);
});

test("disconnecting says first that the key and the consent go", async () => {
  const runtime = await connected();
  await tap("disconnect");
  expect(alertText()).toMatch(/key and your consent .* are deleted/);
  expect(await runtime.setting("remote.model")).toBe("scripted");
  await tap("confirm");
  expect([await runtime.setting("remote.model"), await runtime.setting(CONSENT), shows("disconnect")]).toEqual([
    "",
    undefined,
    false,
  ]);
});

test("a disconnection that fails does not claim to have deleted anything", async () => {
  (await connected()).drop("disconnect_provider");
  await tap("disconnect", "confirm");
  expect([textOf("notice").trim(), shows("disconnect")]).toEqual([LOST, true]);
});

test("the stored key is offered only for the stored address", async () => {
  const { server } = await connected();
  await tap("connect-provider");
  expect(textOf("provider-sheet")).toContain("Leave it empty");
  await fill("provider-address", server.services.origin);
  expect(textOf("provider-sheet")).not.toContain("Leave it empty");
  expect(textOf("provider-sheet")).toContain("never goes to another server");
});
