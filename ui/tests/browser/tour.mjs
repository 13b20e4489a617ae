// Visits every scene and checks it for accessibility, overflow, small targets and errors.
//   --all          every size, theme and language; otherwise each scene gets one of these, in turn
//   --large        only the smallest screen, with the largest text that Settings offers
//   --width N, --lang L, --theme T   only that one
//   --shots DIR    saves a screenshot of each view
//   --only REGEX   only the scenes whose name matches
import { join } from "node:path";
import { parseArgs } from "node:util";
import { faultsOf } from "./checks.mjs";
import { SCENES } from "./scenes.mjs";
import { onStage } from "./stage.mjs";

const LARGE = { width: 360, height: 740, text: "150" };
const SIZES = [
  { width: 360, height: 740, text: "100" },
  { width: 390, height: 844, text: "100" },
  { width: 1024, height: 768, text: "100" },
  LARGE,
];
const LANGUAGES = ["en", "zh"];
const THEMES = ["light", "dark"];
const ARMING = ["approve-once", "confirm", "accept-tools", "allow-sharing"].map((id) => `[data-testid=${id}]`).join();
const { values: options } = parseArgs({
  options: {
    all: { type: "boolean" },
    large: { type: "boolean" },
    width: { type: "string" },
    lang: { type: "string" },
    theme: { type: "string" },
    shots: { type: "string" },
    only: { type: "string", default: "" },
  },
});

const onlySize = options.large ? LARGE : SIZES.find(({ width }) => String(width) === options.width);

function some(choices, turn, only) {
  if (only) return [only];
  return options.all ? choices : [choices[turn % choices.length]];
}

async function perform(page, step) {
  const [id, action, text] = step.split(/([=~<?])/);
  const target = page.getByTestId(id).first();
  if (step === "*") await page.evaluate(() => document.querySelectorAll("details").forEach((one) => (one.open = true)));
  else if (action === "=") await target.fill(text);
  else if (action === "~") await target.selectOption(text);
  else if (action === "?") await target.scrollIntoViewIfNeeded();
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
  page.setDefaultTimeout(10_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  // The CSP reports what it blocks here.
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(() => location.protocol === "http:" && localStorage.clear());

  for (const [index, [scene, [fixture, steps = "", ownText]]] of Object.entries(SCENES).entries()) {
    if (!new RegExp(options.only).test(scene)) continue;
    for (const lang of some(LANGUAGES, index >> 2, options.lang)) {
      for (const { width, height, text } of some(SIZES, index, ownText ? { ...LARGE, text: ownText } : onlySize)) {
        // Resizing closes the drawer, and its step back in history would cancel the next load.
        await page.goto("about:blank");
        await page.setViewportSize({ width, height });
        await reach(page, addressOf({ fixture, lang, text }), steps).catch((error) => errors.push(error.message));
        for (const theme of some(THEMES, Math.floor(index / 3), options.theme)) {
          const view = `${scene}.${width}.${text}.${lang}.${theme}`;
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
