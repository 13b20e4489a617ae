import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import type { ServerRow, ToolRow } from "../src/lib/generated";
import { launched } from "./fake-backend";
import { fill, settled, shows, tap, textOf, visit } from "./page";

const home = { name: "home", address: "https://home.example/mcp", enabled: true, skills: [] };

const light: ToolRow = { skill: "mcp_home_light", description: "Turns it on.", arguments: [], state: "accepted" };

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

test("a failed sign-in shows in the form while it is open", async () => {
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

test("the tools show after a sign-in that ends while the user is elsewhere", async () => {
  const { backend, signIn } = await pending();
  backend.serverTools.mockResolvedValue({ tools: [light], change: null });
  await tap("close-sheet", "back");
  signIn.finish();
  await settled();
  expect(textOf("tool")).toContain(light.skill);
  expect(["server-sheet", "accept-tools"].map(shows)).toEqual([false, false]);
});
