import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { Cause } from "../src/lib/generated";
import { approval, call, request, result } from "./events";
import { launched } from "./fake-backend";
import { buttonsOf, shows, tap } from "./page";

async function asking(cause: Cause, platform?: string) {
  const backend = await launched(platform);
  await backend.emit([
    request("Copy it"),
    call("a", "clipboard_write", { text: "it" }),
    approval("a", "Copy it", cause),
  ]);
  return backend;
}

test("an action that may have happened already warns, and cannot be allowed for always", async () => {
  await asking("unknown_outcome");
  expect([buttonsOf("approval"), shows("approval-warning")]).toEqual([["Edit", "Deny", "Allow once"], true]);
});

test("the system's prompt is explained first, and a second tap does not answer the approval after it", async () => {
  const backend = await asking("system_prompt");
  expect(buttonsOf("approval")).toEqual(["Not now", "Continue"]);
  await tap("approve-once");
  await backend.emit([{ type: "approval_answered", call_id: "a", choice: "once" }, approval("a", "Copy it")]);
  screen.getByTestId("approve-once").click();
  expect(backend.approve.mock.calls).toEqual([["run", "a", "once"]]);
});

test.each([
  ["iOS", ["Continue"]],
  ["android", ["Not now", "Continue"]],
])("on %s, the explanation of the system's prompt offers %j", async (platform, choices) => {
  await asking("system_prompt", platform);
  expect(buttonsOf("approval")).toEqual(choices);
});

test.each([
  ["system_revoked", true],
  ["system_silent", false],
])("the way to the system's settings after %s", async (cause, offered) => {
  const backend = await launched();
  await backend.emit([request("Go"), call("a", "location"), result("a", "No.", { status: "denied", data: { cause } })]);
  expect(shows("open-system-settings")).toBe(offered);
});
