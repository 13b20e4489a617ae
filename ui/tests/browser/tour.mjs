// Visits every scene and checks it for accessibility, overflow, small targets and errors.
//   --all          every size, theme and language; otherwise each scene gets one of these, in turn
//   --shots DIR    saves a screenshot of each view
//   --only REGEX   only the scenes whose name matches
import { join } from "node:path";
import { parseArgs } from "node:util";
import { faultsOf } from "./checks.mjs";
import { SCENES } from "./scenes.mjs";
import { onStage } from "./stage.mjs";

const SIZES = [
  [360, 740],
  [390, 844],
  [1024, 768],
];
const LANGUAGES = ["en", "zh"];
const THEMES = ["light", "dark"];
const ARMING = ["approve-once", "confirm", "accept-tools"].map((id) => `[data-testid=${id}]`).join();
const { values: options } = parseArgs({
  options: { all: { type: "boolean" }, shots: { type: "string" }, only: { type: "string", default: "" } },
});

async function perform(page, step) {
  const [id, action, text] = step.split(/([=<])/);
  const target = page.getByTestId(id).first();
  if (step === "*") await page.evaluate(() => document.querySelectorAll("details").forEach((one) => (one.open = true)));
  else if (action === "=") await target.fill(text);
  else if (action === "<") await target.setInputFiles({ name: text, mimeType: "text/plain", buffer: Buffer.from("x") });
  // A wide window has a sidebar instead of a menu button.
  else if (id !== "menu" || page.viewportSize().width < 896) await target.click();
}

async function reach(page, address, steps) {
  await page.goto(address);
  await page.locator("[data-testid=welcome], [data-testid=turn]").first().waitFor({ state: "attached" });
  for (const step of steps.split(" ").filter(Boolean)) await perform(page, step);
  await page.locator(`:is(${ARMING}):disabled`).waitFor({ state: "detached" });
  await page.locator("[data-testid=choice]:first-child:disabled").waitFor({ state: "detached" });
  await page.mouse.move(0, 0);
}

await onStage(async (browser, addressOf) => {
  const page = await browser.newPage({ reducedMotion: "reduce", hasTouch: true });
  const errors = [];
  let [views, faults] = [0, 0];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  // The CSP reports what it blocks here.
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(() => location.protocol === "http:" && localStorage.clear());

  for (const [index, [scene, [fixture, steps = ""]]] of Object.entries(SCENES).entries()) {
    if (!new RegExp(options.only).test(scene)) continue;
    const some = (choices, turn) => (options.all ? choices : [choices[turn % choices.length]]);
    for (const lang of some(LANGUAGES, index >> 1)) {
      for (const [width, height] of some(SIZES, index)) {
        // Resizing closes the drawer, and its step back in history would cancel the next load.
        await page.goto("about:blank");
        await page.setViewportSize({ width, height });
        await reach(page, addressOf({ fixture, lang }), steps);
        for (const theme of some(THEMES, index)) {
          const view = `${scene}.${width}.${lang}.${theme}`;
          await page.emulateMedia({ colorScheme: theme });
          await page.locator(`html[data-theme=${theme}]`).waitFor({ state: "attached" });
          if (options.shots) await page.screenshot({ path: join(options.shots, `${view}.png`) });
          const found = [...(await faultsOf(page)), ...errors.splice(0)];
          for (const fault of found) console.error(`${view}: ${fault}`);
          views++;
          faults += found.length;
        }
      }
    }
  }
  console.log(`${views} views, ${faults} faults`);
  if (faults > 0 || views === 0) process.exitCode = 1;
});
