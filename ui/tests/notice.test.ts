import { expect, test } from "vitest";
import { Notice } from "../src/state/notice.svelte";

test("news waits until the last confirmation has closed", async () => {
  const notice = new Notice();
  const offer = { label: "Open", action: () => {} };
  const confirmations = [notice.makeWay(), notice.makeWay()];
  notice.say("A task waits for you.", offer);
  for (const close of confirmations) {
    expect(notice.current).toBeUndefined();
    close();
    await Promise.resolve();
  }
  expect(notice.current).toMatchObject({ text: "A task waits for you.", offer });
  notice.dismiss();
});
