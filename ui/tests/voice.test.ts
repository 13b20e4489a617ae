import { fireEvent, screen, waitFor, within } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { ended, reply, request } from "./events";
import { fakeBackend, launched } from "./fake-backend";
import { READY } from "./memory-backend";
import { fill, settled, shows, tap, textOf, valueOf, visit } from "./page";

async function hearing(words: string, platform = "linux") {
  const backend = fakeBackend();
  backend.overview.mockResolvedValue({ ...READY, platform });
  backend.listen.mockImplementation(
    () => new Promise((resolve) => backend.stopListening.mockImplementation(async () => resolve(words))),
  );
  await backend.launch();
  return backend;
}

/** The system's recogniser fails once, and the backend changes to Whisper. */
async function failing({ whisperInstalled }: { whisperInstalled: boolean }) {
  const backend = await hearing("hello", "android");
  const state = await backend.voiceState();
  backend.voiceState.mockImplementation(async () =>
    backend.stored.get("voice.recogniser") === "whisper"
      ? { ...state, ready: whisperInstalled || backend.pullModel.mock.calls.length > 0 }
      : { ...state, recogniser: "system" },
  );
  backend.listen.mockImplementationOnce(async () => {
    backend.stored.set("voice.recogniser", "whisper");
    throw new Error("The recogniser is busy.");
  });
  await tap("microphone", "voice-continue");
  return backend;
}

test("dictation joins the draft and is not sent", async () => {
  const backend = await hearing("buy milk");
  await fill("composer", "Remind me to");
  await tap("microphone", "microphone");
  expect([valueOf("composer"), backend.send.mock.calls]).toEqual(["Remind me to buy milk", []]);
});

test("a recording that ends by itself shows as being written down", async () => {
  const backend = await hearing("hello");
  await backend.push({ kind: "heard" });
  expect(shows("dictation")).toBe(false);
  await tap("microphone");
  await backend.push({ kind: "heard" });
  await settled();
  expect(screen.getByTestId("dictation").textContent).toContain("Writing it down");
  expect(backend.stopListening).not.toHaveBeenCalled();
});

test("holding listens until the release", async () => {
  const backend = await hearing("hello");
  const microphone = screen.getByTestId("microphone");
  await fireEvent.pointerDown(microphone, { button: 0 });
  await waitFor(() => expect(shows("dictation")).toBe(true));
  await fireEvent.pointerUp(microphone);
  await settled();
  await fireEvent.click(microphone, { detail: 1 });
  await settled();
  expect([valueOf("composer"), backend.listen.mock.calls.length]).toEqual(["hello", 1]);
});

test("a phone explains the microphone first, and a refusal leads to the system's settings", async () => {
  const backend = await hearing("", "iOS");
  backend.listen.mockRejectedValue("The microphone is not allowed.");
  await backend.push({ kind: "compose", text: "", listen: true });
  await settled();
  expect([shows("voice-sheet"), shows("outside-draft"), backend.listen.mock.calls]).toEqual([true, false, []]);
  await tap("voice-continue", "notice-action");
  expect(backend.openSystemSettings).toHaveBeenCalled();
});

test.each([
  ["iOS", ["Continue"], true],
  ["android", ["Close", "Not now", "Continue"], false],
])("on %s, the explanation of the microphone offers %j", async (platform, choices, stays) => {
  await hearing("", platform);
  await tap("microphone");
  const sheet = within(screen.getByTestId("voice-sheet"));
  expect(sheet.getAllByRole("button").map((button) => button.title || button.textContent?.trim())).toEqual(choices);
  await fireEvent.click(sheet.getByRole("presentation"));
  expect(shows("voice-sheet")).toBe(stays);
});

test("when the system's recogniser fails, Whisper is offered in place of the error", async () => {
  const backend = await failing({ whisperInstalled: false });
  expect([textOf("voice-sheet"), shows("notice")]).toEqual([expect.stringContaining("recogniser failed"), false]);
  await tap("download", "voice-continue", "microphone");
  expect([backend.pullModel.mock.calls, valueOf("composer")]).toEqual([[["whisper"]], "hello"]);
});

test("the offer of Whisper also leads back to the system's recogniser", async () => {
  const backend = await failing({ whisperInstalled: false });
  await tap("use-system-recogniser", "voice-continue", "microphone");
  expect([backend.pullModel.mock.calls, valueOf("composer")]).toEqual([[], "hello"]);
});

test("a phone's settings show the change to Whisper, and take it back", async () => {
  const backend = await failing({ whisperInstalled: true });
  expect([shows("voice-sheet"), screen.getByRole("alert").textContent]).toEqual([false, "The recogniser is busy."]);
  await visit("services");
  expect(valueOf("setting-voice.recogniser")).toBe("whisper");
  await fireEvent.change(screen.getByTestId("setting-voice.recogniser"), { target: { value: "system" } });
  expect(backend.stored.get("voice.recogniser")).toBe("system");
});

test("with no recogniser, Whisper is offered", async () => {
  const backend = await hearing("");
  const state = await backend.voiceState();
  backend.voiceState.mockResolvedValue({ ...state, ready: false });
  backend.pullModel.mockImplementation(async () => void backend.voiceState.mockResolvedValue(state));
  await tap("microphone", "download", "voice-continue");
  expect([backend.pullModel.mock.calls, backend.setSetting.mock.calls, shows("dictation")]).toEqual([
    [["whisper"]],
    [],
    true,
  ]);
});

test("a reply is read aloud in its own language, without its markup", async () => {
  const backend = await launched();
  backend.speak.mockReturnValue(new Promise(() => undefined));
  await backend.emit([request("Hi"), reply("# **你好**，[看这里](https://example.com)"), ended()]);
  await tap("speak", "stop-speaking");
  expect([backend.speak.mock.calls, backend.stopSpeaking.mock.calls.length]).toEqual([[["你好，看这里", "zh"]], 1]);
});
