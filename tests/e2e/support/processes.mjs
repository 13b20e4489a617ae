// The driver starts the app, so the app's process is found among the driver's descendants, never by name.
import { readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";

/** A process may end at any moment between being listed and being used. */
function unlessGone(action) {
  try {
    return action();
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return undefined;
    throw error;
  }
}

function childrenOf(pid) {
  const parentOf = (other) =>
    unlessGone(() => readFileSync(`/proc/${other}/status`, "utf8"))?.match(/^PPid:\s*(\d+)/m)[1];
  return readdirSync("/proc")
    .map(Number)
    .filter((other) => other > 0 && parentOf(other) === String(pid));
}

export const familyOf = (pid) => [pid, ...childrenOf(pid).flatMap(familyOf)];

export const runs = (pid, binary) => unlessGone(() => readlinkSync(`/proc/${pid}/exe`)) === realpathSync(binary);

export const kill = (pid) => unlessGone(() => process.kill(pid, "SIGKILL"));
