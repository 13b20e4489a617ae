// The browser build on the real runtime. Run `npm run build:browser` first.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { setUpDevServer } from "../../../tests/e2e/support/dev-server.mjs";
import { launchChromium } from "./chromium.mjs";

const PAGES = fileURLToPath(new URL("../../dist-browser", import.meta.url));

test("a request is answered and outlasts a reload, and a page without the token is refused", async (t) => {
  assert.ok(existsSync(PAGES), "Run `npm run build:browser` first.");
  const server = await setUpDevServer(t, PAGES);
  await server.configure({ ...server.services.settings, "ui.welcomed": "true" });
  const url = await server.start();
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, locale: "en" });
  page.setDefaultTimeout(60_000);
  const answered = () => page.getByTestId("reply").getByText("37 * 43 = 1591").waitFor();

  await page.goto(url);
  await page.getByTestId("composer").fill("What is 37 times 43");
  await page.getByTestId("send").click();
  await answered();

  // The drawer has an entry of its own in the history.
  await page.getByTestId("menu").click();
  await page.getByTestId("conversation").waitFor();
  await page.reload();
  await page.getByTestId("menu").click();
  await page.getByTestId("conversation").click();
  await answered();
  assert.equal(page.url(), url);

  const stranger = await browser.newPage({ locale: "en" });
  stranger.setDefaultTimeout(60_000);
  await stranger.goto(new URL(url).origin);
  assert.match(await stranger.getByRole("alert").textContent(), /may not use Atlan; open the whole URL/);
  assert.equal(await stranger.getByTestId("conversation").count(), 0);
  await stranger.goto(url);
  await stranger.getByTestId("conversation").getByText("What is 37 times 43").waitFor();
});
