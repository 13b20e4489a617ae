import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Put chromium on PATH, or set CHROMIUM to a Chromium binary.");
  return found;
}

/** @returns {Promise<import("playwright-core").Browser>} */
export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: FLAGS });
