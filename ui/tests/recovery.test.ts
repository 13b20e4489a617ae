import { expect, test } from "vitest";
import { fakeBackend } from "./fake-backend";
import { shows } from "./page";

test("the app does not wait for the offer", async () => {
  const backend = fakeBackend();
  backend.recoveryOffer.mockReturnValue(new Promise(() => undefined));
  await backend.launch();
  expect([backend.recoveryOffer.mock.calls.length, shows("welcome")]).toEqual([1, true]);
});
