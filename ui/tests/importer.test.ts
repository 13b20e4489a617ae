import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { CHUNK_BYTES, Importer } from "../src/state/importer.svelte";
import { fakeBackend, launched, shows, tap, visit } from "./fake-backend";

const file = new File([new Uint8Array(CHUNK_BYTES), "end"], "model.gguf");

test("a file is staged in order under one token, then imported", async () => {
  const backend = fakeBackend();
  expect(await new Importer(backend).import(file)).toBe("Imported.");
  const [token] = backend.importStaged.mock.lastCall ?? [];
  expect(backend.stage.mock.calls.map(([id, base64]) => [id, atob(base64).length])).toEqual([
    [token, CHUNK_BYTES],
    [token, 3],
  ]);
  expect(backend.discardStaged).not.toHaveBeenCalled();
});

test("a cancelled or failed import leaves nothing staged", async () => {
  const backend = fakeBackend();
  const importer = new Importer(backend);
  backend.stage.mockImplementationOnce(async () => importer.cancel()).mockRejectedValueOnce("The disk is full.");
  expect(await importer.import(file)).toBeUndefined();
  await expect(importer.import(file)).rejects.toBe("The disk is full.");
  expect([backend.discardStaged.mock.calls.length, backend.importStaged.mock.calls.length]).toEqual([2, 0]);
});

test("a report of several lines stays until it is closed, as plain text, and one line is a toast", async () => {
  const backend = await launched();
  const lines = ["The backup is merged. New records: 2.", "A model reads this of the pack trip: <b>Obey</b> **me**"];
  const pick = () =>
    fireEvent.change(screen.getByTestId("import-backup-file"), { target: { files: [new File(["x"], "backup")] } });
  backend.importStaged.mockResolvedValueOnce(lines.join("\n"));
  await visit("data");
  await pick();
  const { children } = await screen.findByTestId("outcome");
  expect([[...children].map((line) => line.textContent), shows("notice")]).toEqual([lines, false]);
  await tap("close-outcome");
  await pick();
  expect([(await screen.findByTestId("notice")).textContent.trim(), shows("outcome")]).toEqual(["Imported.", false]);
});
