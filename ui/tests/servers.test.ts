import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { ServerRow, ToolRow, ToolState } from "../src/lib/generated";
import { fill, launched, settled, shows, tap, textOf, visit, wake } from "./fake-backend";

const home = { name: "home", address: "https://home.example/mcp", enabled: true, skills: [] };

const tool = (name: string, state: ToolState = "accepted"): ToolRow => ({
  skill: `mcp_home_${name}`,
  description: "Turns <b>it</b> **on**.",
  arguments: ["room: <img src=x> Where"],
  state,
});
const states = () => screen.queryAllByTestId("tool").map(({ dataset }) => dataset.state);

/** A sign-in that the test ends. */
function inBrowser() {
  let resolve!: (row: ServerRow) => void, fail!: (message: string) => void;
  const promise = new Promise<ServerRow>((...ends) => ([resolve, fail] = ends));
  return { promise, finish: () => resolve(home), fail };
}

async function add() {
  await tap("add-server");
  await fill("server-name", "home");
  await fill("server-address", home.address);
  await tap("submit");
}

async function pending() {
  const [backend, signIn] = [await launched(), inBrowser()];
  backend.addServer.mockReturnValueOnce(signIn.promise);
  await visit("servers");
  await add();
  return { backend, signIn };
}

test("a sign-in goes on after its form is closed, and leaves the next form alone", async () => {
  const { backend, signIn } = await pending();
  expect(backend.addServer).toHaveBeenCalledWith("home", home.address, null);
  expect(textOf("signing-in")).toContain("Sign in in your browser");
  await tap("close-sheet");
  expect(textOf("arriving-server")).toContain("home");
  await tap("add-server");
  backend.servers.mockResolvedValue([home]);
  signIn.finish();
  await settled();
  expect(["server", "arriving-server", "server-sheet"].map(shows)).toEqual([true, false, true]);
});

test("a failure shows in the form while it is open", async () => {
  const { signIn } = await pending();
  signIn.fail("It was refused.");
  await settled();
  expect([textOf("problem"), shows("signing-in")]).toEqual(["It was refused.", false]);
});

test("a failure reaches a user who has gone elsewhere", async () => {
  const { signIn } = await pending();
  await tap("close-sheet", "back");
  signIn.fail("It was refused.");
  await settled();
  expect(textOf("notice")).toContain("It was refused.");
});

test("a sign-in that was started over does not report its end", async () => {
  const { signIn } = await pending();
  await tap("close-sheet");
  await add();
  signIn.fail("It took too long.");
  await settled();
  expect(screen.queryByText("It took too long.")).toBeNull();
});

test("only a server with a URL signs in again", async () => {
  const [backend, signIn] = [await launched(), inBrowser()];
  backend.servers.mockResolvedValue([{ ...home, name: "files", address: "npx files" }, home]);
  backend.signInServer.mockReturnValue(signIn.promise);
  await visit("servers");
  await tap("sign-in");
  expect([backend.signInServer.mock.calls, shows("signing-in")]).toEqual([[["home"]], true]);
  signIn.finish();
  await settled();
  expect([textOf("notice").trim(), shows("signing-in")]).toEqual(["Signed in to home.", false]);
  expect(shows("tools-sheet")).toBe(true);
});

test.each([[[]], [["close-sheet", "back"]]])("an added server's tools show as plain text, after %j", async (steps) => {
  const { backend, signIn } = await pending();
  backend.serverTools.mockResolvedValue({ tools: [tool("light")], change: null });
  await tap(...steps);
  signIn.finish();
  await settled();
  expect(textOf("tool")).toMatch(/mcp_home_light\s+Turns <b>it<\/b> \*\*on\*\*\.\s+room: <img src=x> Where/);
  expect(["server-sheet", "accept-tools"].map(shows)).toEqual([false, false]);
});

async function listing(tools: ToolRow[], change: string | null) {
  const backend = await launched();
  backend.servers.mockImplementation(async () => [{ ...home }]);
  backend.serverTools.mockResolvedValue({ tools, change });
  await visit("servers");
  return backend;
}

test("tools that are held back are flagged on the row, labelled in the list, and accepted", async () => {
  const backend = await listing([tool("lock", "new"), tool("fan", "changed"), tool("light")], "v1");
  await tap("held-back");
  expect(states()).toEqual(["new", "changed", "accepted"]);
  expect(textOf("tools-sheet")).toMatch(/lock\s+New.*fan\s+Changed.*Accept these 2 tools.*light/s);
  backend.serverTools.mockResolvedValue({ tools: ["lock", "fan", "light"].map((name) => tool(name)), change: null });
  await tap("accept-tools");
  expect(backend.acceptServerTools.mock.calls).toEqual([["home", "v1"]]);
  expect([states().length, shows("accept-tools"), shows("held-back")]).toEqual([3, false, false]);
});

test("only the change that was read is accepted, and a refusal shows the newer one", async () => {
  const backend = await listing([tool("lock", "new")], "v1");
  await tap("show-tools");
  backend.serverTools.mockResolvedValue({ tools: [tool("door", "new")], change: "v2" });
  backend.acceptServerTools.mockRejectedValue("It has changed again.");
  await wake();
  await tap("accept-tools");
  expect(backend.acceptServerTools.mock.calls).toEqual([["home", "v1"]]);
  expect([textOf("notice").trim(), textOf("tool").includes("door")]).toEqual(["It has changed again.", true]);
});

test("a thousand tools are paged and searched, but none that is held back is hidden", async () => {
  const tools = Array.from({ length: 1000 }, (_, index) => tool(`light_${index}`, index < 120 ? "new" : "accepted"));
  await listing(tools, "v1");
  await tap("show-tools");
  expect(states().length).toBe(220);
  await tap("show-more");
  expect(states().length).toBe(320);
  await fill("search", "light_999");
  expect(states().length).toBe(121);
});

test("a server is removed only once that is confirmed", async () => {
  const backend = await listing([], null);
  await tap("remove-server", "cancel", "remove-server");
  expect(backend.removeServer).not.toHaveBeenCalled();
  backend.servers.mockResolvedValue([]);
  await tap("confirm");
  expect([backend.removeServer.mock.calls, shows("server"), shows("notice")]).toEqual([[["home"]], false, false]);
});
