import { expect, test } from "vitest";
import { launched } from "./fake-backend";
import { shows, tap } from "./page";

test.each(["android", "iOS"])("%s has no such screen", async (platform) => {
  await launched(platform);
  await tap("menu", "go-settings");
  expect([shows("go-servers"), shows("go-calendars")]).toEqual([true, false]);
});
