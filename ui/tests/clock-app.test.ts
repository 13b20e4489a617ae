import { expect, test } from "vitest";
import { launched } from "./fake-backend";
import { shows, tap, textOf, visit } from "./page";

const SWITCH = "setting-alarms.clock_app";

test("on Android, a switch hands alarms to the clock app and says what that costs", async () => {
  const backend = await launched("Android");
  await visit("services");
  expect(textOf(SWITCH)).toContain("cannot list, change or undo");
  await tap(SWITCH);
  expect(backend.stored.get("alarms.clock_app")).toBe("true");
});

test("iOS has no such switch", async () => {
  await launched("iOS");
  await visit("services");
  expect(shows(SWITCH)).toBe(false);
});
