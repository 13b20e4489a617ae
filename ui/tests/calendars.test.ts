import { expect, test } from "vitest";
import { fill, launched, shows, tap, textOf, valueOf, visit } from "./fake-backend";

const ADDRESS = "webcal://club.example/a.ics";
const club = { name: "Club", host: "club.example", fetched: "2027-01-13T08:00:00Z", failure: null, left_out: 0 };

test("a calendar is added by its address, which a refusal leaves in the form", async () => {
  const backend = await launched();
  backend.addSubscription.mockRejectedValueOnce("It cannot be reached.");
  await visit("calendars");
  expect(textOf("screen")).toContain("read-only");
  await tap("add-calendar");
  await fill("calendar-address", ADDRESS);
  await tap("submit");
  expect([textOf("problem"), valueOf("calendar-address")]).toEqual(["It cannot be reached.", ADDRESS]);
  backend.subscriptions.mockResolvedValue([club]);
  await tap("submit");
  expect(backend.addSubscription).toHaveBeenLastCalledWith(null, ADDRESS);
  expect([shows("calendar-sheet"), textOf("calendar")]).toEqual([false, expect.stringContaining("club.example")]);
});

test("a refresh shows what went wrong, and removing asks first", async () => {
  const backend = await launched();
  backend.subscriptions.mockResolvedValue([club]);
  backend.refreshSubscriptions.mockImplementation(
    async () => (backend.subscriptions.mockResolvedValue([{ ...club, failure: "It is gone.", left_out: 2 }]), []),
  );
  await visit("calendars");
  await tap("refresh-calendars", "remove-calendar");
  expect(textOf("calendar")).toMatch(/It is gone\.\s*2 events cannot be read/);
  expect(backend.removeSubscription).not.toHaveBeenCalled();
  await tap("confirm");
  expect(backend.removeSubscription).toHaveBeenCalledWith("Club");
});

test.each(["android", "iOS"])("%s has no such screen", async (platform) => {
  await launched(platform);
  await tap("menu", "go-settings");
  expect([shows("go-servers"), shows("go-calendars")]).toEqual([true, false]);
});
