import { fireEvent, screen, within } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { Cause } from "../src/lib/generated";
import { approval, call, ended, request, result } from "./events";
import { launched, settled } from "./fake-backend";

async function asking(cause: Cause) {
  const backend = await launched();
  await backend.emit([request("Copy it"), call("a", "clipboard_write"), approval("a", "Copy **<b>it</b>**", cause)]);
  return backend;
}

test.each([
  ["ask", ["Deny", "Always", "Allow once"], false],
  ["every_time", ["Deny", "Allow once"], false],
  ["outside_text", ["Deny", "Allow once"], true],
  ["unknown_outcome", ["Deny", "Allow once"], true],
] as const)("the card for %s", async (cause, buttons, warns) => {
  await asking(cause);
  const card = within(screen.getByTestId("approval"));
  expect(card.getByTestId("approval-summary").textContent).toBe("Copy **<b>it</b>**");
  expect(card.queryByText("Reason: You asked for a copy.")).not.toBeNull();
  expect(card.getAllByRole("button").map((button) => button.textContent?.trim())).toEqual(buttons);
  expect(card.queryByTestId("approval-warning") !== null).toBe(warns);
});

test.each(["once", "always", "deny"] as const)("a double tap on %s is sent once", async (choice) => {
  const backend = await asking("ask");
  const button = screen.getByTestId(`approve-${choice}`);
  button.click();
  button.click();
  expect(backend.approve.mock.calls).toEqual([["run", "a", choice]]);
  await backend.emit([{ type: "approval_answered", call_id: "a", choice }]);
  expect(screen.queryByTestId("approval")).toBeNull();
});

test("an answer that fails is reported and can be given again", async () => {
  const backend = await asking("ask");
  backend.approve.mockRejectedValueOnce("The database is busy.");
  await fireEvent.click(screen.getByTestId("approve-once"));
  await settled();
  expect(screen.getByRole("alert").textContent).toBe("The database is busy.");
  await fireEvent.click(screen.getByTestId("approve-once"));
  expect(backend.approve).toHaveBeenCalledTimes(2);
});

test("Stop withdraws the card", async () => {
  const backend = await asking("ask");
  await fireEvent.click(screen.getByTestId("stop"));
  expect(backend.stop).toHaveBeenCalledWith("run");
  await backend.emit([{ type: "stop_requested" }, result("a", "Stopped.", { status: "error" }), ended("cancelled")]);
  expect([screen.queryByTestId("approval"), screen.queryByTestId("stop")]).toEqual([null, null]);
});
