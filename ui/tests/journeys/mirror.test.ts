import { expect, test } from "vitest";
import { fill, shows, tap, textOf, textsOf, valueOf, visit } from "../page";
import { launched, type Runtime } from "./runtime";

// The stand-in for the hub has no model, so every download fails.
const mirrorOf = ({ server }: Runtime): string => `${server.services.origin}/mirror`;

test("on the first run, a failed download says why, offers a mirror, and starts again once that is stored", async () => {
  const runtime = await launched({ "ui.welcomed": "false" });
  const mirrored = () => runtime.server.services.paths.map((path: string) => path.startsWith("/mirror/"));
  await tap("first-run-next");
  expect([shows("mirror"), shows("use-mirror")]).toEqual([true, false]);
  await tap("download");
  expect([textsOf("download")[0], textOf("download-failure")]).toEqual(["Try again", expect.stringContaining("404")]);
  await tap("use-mirror");
  await fill("mirror-address", ` ${mirrorOf(runtime)} `);
  await tap("submit");
  expect([mirrored(), shows("mirror-sheet")]).toEqual([[false, true], false]);
  expect(await runtime.setting("models.mirror")).toBe(mirrorOf(runtime));
});

test("a refused mirror stays in its form, and starts no download", async () => {
  const { server } = await launched();
  await visit("models");
  await tap("download", "use-mirror");
  await fill("mirror-address", "mirror");
  await tap("submit");
  expect([textOf("problem"), valueOf("mirror-address")]).toEqual([expect.stringContaining("https://"), "mirror"]);
  expect(server.services.paths).toHaveLength(1);
});

test("the mirror is set and cleared under Models", async () => {
  const runtime = await launched();
  await visit("models");
  await tap("mirror");
  await fill("mirror-address", mirrorOf(runtime));
  await tap("submit");
  expect(textOf("mirror")).toContain(mirrorOf(runtime));
  await tap("mirror");
  expect(valueOf("mirror-address")).toBe(mirrorOf(runtime));
  await fill("mirror-address", "");
  await tap("submit");
  expect([await runtime.setting("models.mirror"), runtime.server.services.paths]).toEqual(["", []]);
});
