import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { setUpApp, startScripted } from "./support/app.mjs";
import { serve } from "./support/loopback.mjs";
import { calls, says } from "./support/model-server.mjs";
import { id, step } from "./support/page.mjs";
import { kill, runs } from "./support/processes.mjs";
import { until } from "./support/wait.mjs";

const SERVER = fileURLToPath(new URL("support/stubborn-server.mjs", import.meta.url));

test("servers: SIGTERM to the app ends the program of a server that it started", async (t) => {
  const app = await setUpApp(t, { "ui.welcomed": "true" });
  const notes = join(app.home, "pids");
  const pids = async () => (await readFile(notes, "utf8")).trim().split("\n").map(Number);
  await app.atlan("mcp", "add", "stubborn", "--", process.execPath, SERVER, notes);
  const earlier = await pids();

  await app.launch();
  const pid = await until("the server to start", async () => (await pids()).find((pid) => !earlier.includes(pid)));
  const isRunning = () => runs(pid, process.execPath);
  t.after(() => isRunning() && kill(pid));
  assert.ok(isRunning());
  await app.terminate();
  await until("the server to end", () => !isRunning(), 5000);
});

test("calendars: a subscription is added in the window, and its event is then listed", async (t) => {
  const start = new Date(Date.now() + 2 * 86_400_000).toISOString().replace(/[-:]|\.\d+/g, "");
  const event = ["BEGIN:VEVENT", "UID:regatta", `DTSTART:${start}`, "DURATION:PT1H", "SUMMARY:Regatta", "END:VEVENT"];
  const calendar = ["BEGIN:VCALENDAR", "VERSION:2.0", ...event, "END:VCALENDAR", ""].join("\r\n");
  const origin = await serve(t, (_, response) =>
    response.writeHead(200, { "content-type": "text/calendar" }).end(calendar),
  );
  const { page } = await startScripted(t, [calls("calendar_query", {}), says("There it is.")]);

  await page.go("settings", "calendars");
  await page.tap(id("add-calendar"));
  await page.fill(id("calendar-address"), `${origin}/club.ics`);
  await page.fill(id("calendar-name"), "Club");
  await page.tap(id("submit"));
  await page.gone(id("calendar-sheet"));
  await page.reads(id("calendar"), /Club/);

  await page.backToChat();
  await page.ask("What is on my calendar?");
  await page.tap(id("approve-once"));
  await page.ends("completed");
  assert.match(await page.see(step("calendar_query", "ok")), /Regatta/);
});
