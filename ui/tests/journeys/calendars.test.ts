import { expect, test } from "vitest";
import { serve } from "../../../tests/e2e/support/loopback.mjs";
import { fill, shows, tap, textOf, valueOf, visit } from "../page";
import { launched, thisTest } from "./runtime";

const event = (title: string, start: string): string =>
  ["BEGIN:VEVENT", `UID:${title}`, `DTSTART:${start}`, `SUMMARY:${title}`, "END:VEVENT"].join("\r\n");
const EVENTS = [event("Regatta", "20270113T080000Z"), event("Fair", "soon"), event("Ball", "later")];
const CALENDAR = ["BEGIN:VCALENDAR", "VERSION:2.0", ...EVENTS, "END:VCALENDAR", ""].join("\r\n");

/** A test may change the status that it answers with. */
async function club(status: number): Promise<{ status: number; url: string }> {
  const site = { status, url: "" };
  const origin = await serve(thisTest(), (_, response) => response.writeHead(site.status).end(CALENDAR));
  site.url = `${origin}/a.ics`;
  return site;
}

test("a calendar is added by its address, which a refusal leaves in the form", async () => {
  const [{ backend }, site] = [await launched(), await club(404)];
  await visit("calendars");
  expect(textOf("screen")).toContain("read-only");
  await tap("add-calendar");
  await fill("calendar-address", site.url);
  await tap("submit");
  expect([textOf("problem"), valueOf("calendar-address")]).toEqual([expect.stringContaining("status 404"), site.url]);
  site.status = 200;
  await tap("submit");
  expect([shows("calendar-sheet"), textOf("calendar")]).toEqual([false, expect.stringContaining("127.0.0.1")]);
  expect(await backend.subscriptions()).toMatchObject([{ name: "127.0.0.1", failure: null }]);
});

test("a refresh shows what went wrong, and removing asks first", async () => {
  const [{ backend }, site] = [await launched(), await club(200)];
  await backend.addSubscription("Club", site.url);
  site.status = 410;
  await visit("calendars");
  await tap("refresh-calendars", "remove-calendar");
  expect(textOf("calendar")).toMatch(/status 410.*2 events cannot be read/s);
  expect(await backend.subscriptions()).toHaveLength(1);
  await tap("confirm");
  expect([await backend.subscriptions(), shows("calendar")]).toEqual([[], false]);
});
