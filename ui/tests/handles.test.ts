import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { call, ended, request, result } from "./events";
import { launched } from "./fake-backend";
import { tap } from "./page";

test.each([
  ["of the same release", { text: "milk", list: "shopping" }],
  ["that words the list in another language", { handle: "#k3f9ab", text: "milk", list: "购物" }],
])("a card from before handles is ticked by its words, with a result %s", async (_, done) => {
  const backend = await launched();
  const data = { items: [{ text: "milk", list: "shopping" }] };
  const args = { item: "milk", list: "shopping" };
  await backend.emit([request("My list"), call("a", "todo_list"), result("a", "", { data }), ended()]);
  await tap("tick");
  expect(backend.callSkill).toHaveBeenCalledWith(expect.any(String), "todo_done", args);
  await backend.emit([request(""), call("b", "todo_done", args), result("b", "", { data: done }), ended()], "later");
  expect(screen.getByTestId<HTMLInputElement>("tick").checked).toBe(true);
});
