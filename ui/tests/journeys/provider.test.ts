import { fireEvent, screen, waitFor } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { serve } from "../../../tests/e2e/support/loopback.mjs";
import { hangs, MODELS, says, startModelServer } from "../../../tests/e2e/support/model-server.mjs";
import { LANGUAGES } from "../../src/lib/i18n/locale";
import { wordingOf } from "../../src/lib/i18n/wording";
import { alertText, ask, becomes, choose, enabled, fill, shows, tap, textOf, valueOf, visit } from "../page";
import { launched, LOST, type Runtime, scripted, started, thisTest } from "./runtime";

const CONSENT = "consent.127.0.0.1";

async function connected(): Promise<Runtime> {
  const runtime = await scripted([]);
  await visit("models");
  return runtime;
}

async function fillIn(address: string): Promise<void> {
  await tap("connect-provider");
  await fill("provider-address", address);
  await fill("provider-model", "scripted");
}

type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

const KEY = "sk-for-the-first-server";
const answering = () => startModelServer(thisTest(), Array(6).fill(says("OK")));

async function connectedWithKey(model: ModelServer): Promise<Runtime> {
  const runtime = await started({ "routing.mode": "remote-first", "routing.instant": "false" }, { keyStore: true });
  await runtime.launch();
  await visit("models");
  await fillIn(model.url);
  await fill("provider-key", KEY);
  await tap("submit");
  expect(shows("provider-sheet")).toBe(false);
  return runtime;
}

/** Goes from Models to the chat and back, and gives the authorisation that a task sent to that server. */
async function sentTo(model: ModelServer): Promise<string | undefined> {
  const earlier = model.requests.length;
  await tap("back", "back");
  await ask("Tell me a story");
  await visit("models");
  expect(model.requests.length).toBeGreaterThan(earlier);
  return model.headers.at(-1).authorization;
}

const boxes = () => screen.queryAllByTestId<HTMLInputElement>(/^consent-/);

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
    "calendar,clipboard,files,home,images,lists,location,logs,mcp,memory,memos,motion,notifications,reminders,screen",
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

test("every kind of private data has a box, and a name in each language", async () => {
  const kinds = await (await connected()).backend.privateKinds();
  expect(kinds).toEqual(expect.arrayContaining(["calendar", "images", "mcp"]));
  expect(boxes().map(({ dataset }) => dataset.testid)).toEqual(kinds.map((kind) => `consent-${kind}`));
  for (const tag of LANGUAGES) {
    const unnamed = kinds.filter((kind) => !wordingOf(tag).whole().hasMessage(`settings-kinds-${kind}`));
    expect([tag, unnamed]).toEqual([tag, []]);
  }
});

test("after a disconnection, another port of that host starts with no consent", async () => {
  const [runtime, other] = [await connected(), await startModelServer(thisTest(), [says("OK")])];
  expect(new Set(boxes().map(({ checked }) => checked))).toEqual(new Set([true]));
  await tap("disconnect", "confirm");
  await fillIn(other.url);
  expect(valueOf("provider-key")).toBe("");
  await tap("submit");
  expect(await runtime.setting("remote.base_url")).toBe(other.url);
  expect(new Set(boxes().map(({ checked }) => checked))).toEqual(new Set([false]));
  expect((await runtime.backend.settings()).filter(({ key }) => key.startsWith("consent."))).toEqual([]);
});

test.each([
  ["after a disconnection", ["disconnect", "confirm"], undefined],
  ["in the first one's place", [], `Bearer ${KEY}`],
])("another port of the host, connected %s, gets no key", async (_, steps, kept) => {
  const [first, other] = [await answering(), await answering()];
  await connectedWithKey(first);
  expect(await sentTo(first)).toBe(`Bearer ${KEY}`);
  await tap(...steps);
  await fillIn(other.url);
  await tap("list-models", "submit");
  expect(await sentTo(other)).toBeUndefined();
  expect(JSON.stringify([other.headers, other.requests])).not.toContain(KEY);

  // Only a disconnection deletes the first server's key.
  await fillIn(first.url);
  await tap("submit");
  expect(await sentTo(first)).toBe(kept);
});

test("a key outlasts a restart until it is deleted, which leaves the provider connected", async () => {
  const model = await answering();
  const runtime = await connectedWithKey(model);
  await runtime.relaunch();
  await visit("models");
  await tap("remove-key", "cancel");
  expect(await sentTo(model)).toBe(`Bearer ${KEY}`);
  await tap("remove-key", "confirm");
  expect(textOf("notice")).toMatch(/key/i);
  expect(await sentTo(model)).toBeUndefined();
  await runtime.relaunch();
  await visit("models");
  expect(await sentTo(model)).toBeUndefined();
});

test("closing the sheet during the test connects nothing, even if the provider then answers", async () => {
  let answer = () => {};
  const slow = (response: unknown) => {
    hangs(response);
    answer = () => says("OK")(response);
  };
  const [runtime, model] = [await launched(), await startModelServer(thisTest(), [slow])];
  await visit("models");
  await fillIn(model.url);
  // `tap` would wait for the test to end.
  await fireEvent.click(await enabled("submit"));
  await waitFor(() => expect(model.requests).toHaveLength(1));
  await fireEvent.click(await enabled("close-sheet"));
  await becomes(() => textOf("notice").trim(), "The test was cancelled, so nothing was connected.");
  answer();
  expect([await runtime.setting("remote.model"), shows("provider-sheet"), shows("disconnect")]).toEqual([
    "",
    false,
    false,
  ]);
});

test.each([
  ["en", /resume|Settings/, ["enter it again.", "top it up", "check both.", "wait a moment", "model's name.", "broke"]],
  ["zh", /继续|设置/, ["核对后重新填写", "充值后重试", "没有模型", "稍后重试", "拒绝了请求", "格式不对"]],
])("a failed test says what to change in the form, and offers nothing to resume, in %s", async (tag, amiss, advice) => {
  let status = 0;
  const origin = await serve(thisTest(), (_, response) => void response.writeHead(status).end("No."));
  await launched({ "ui.language": tag });
  await visit("models");
  await fillIn(`${origin}/v1`);
  for (const [index, next] of [401, 402, 404, 503, 400, 200].entries()) {
    status = next;
    await tap("submit");
    expect(textOf("problem")).toContain(advice[index]);
    expect(textOf("problem")).not.toMatch(amiss);
  }
  status = 401;
  await tap("list-models");
  expect(textOf("list-problem")).toContain(advice[0]);
});
