import assert from "node:assert/strict";
import { test } from "node:test";
import { setUpApp } from "./support/app.mjs";

const DEVICE_COMMANDS = {
  "plugin:clipboard-manager|read_text": {},
  "plugin:clipboard-manager|write_text": { text: "past the gate" },
  "plugin:notification|notify": { options: { title: "past the gate" } },
};

test("isolation: the web view cannot call a device plugin", async (t) => {
  const page = await (await setUpApp(t)).launch();
  const invoke = (command, args) =>
    page.evaluate(
      (command, args) => globalThis.__TAURI_INTERNALS__.invoke(command, args).then(() => "accepted", String),
      command,
      args,
    );

  assert.equal(await invoke("overview", {}), "accepted", "the app's own commands get through");
  for (const [command, args] of Object.entries(DEVICE_COMMANDS)) {
    assert.match(await invoke(command, args), /not allowed/i, command);
  }
});
