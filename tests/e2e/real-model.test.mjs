// Needs `atlan model pull smollm2-1.7b` first.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setUpApp } from "./support/app.mjs";
import { id, step } from "./support/page.mjs";

test("real model: works out 37 times 43 and saves it as a memo", async (t) => {
  const app = await setUpApp(t, { "local.model": "smollm2-1.7b" });
  const page = await app.launch();
  await page.ask("Work out 37 times 43 and save the result as a memo");
  await page.ends("completed", 5 * 60_000);

  assert.notEqual(await page.see(id("reply")), "");
  await page.tap(id("fold"));
  await page.see(id("plan"));
  assert.match(await page.see(step("calculate", "ok")), /1,?591/);
  await page.see(step("memo_add", "ok"));
  const memos = await app.memos();
  assert.equal(memos.length, 1);
  assert.match(memos[0], /1,?591/);
});
