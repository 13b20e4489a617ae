// An OpenAI-compatible server on loopback that answers each request with the next step of a script.
import { json } from "node:stream/consumers";
import { serve } from "./loopback.mjs";

export const MODELS = ["another", "scripted"];

const chunk = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
const finish = (reason) => `${chunk({}, reason)}data: [DONE]\n\n`;

export const says = (text) => (response) => {
  for (const content of text.split(/(?<= )/)) response.write(chunk({ content }));
  response.end(finish("stop"));
};

/** `plan` is what the model says before the call. */
export const calls = (name, args, plan) => (response, number) => {
  const call = {
    index: 0,
    id: `call_${number}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  };
  response.end(chunk({ role: "assistant", content: plan, tool_calls: [call] }) + finish("tool_calls"));
};

/** Sends the headers and then nothing. */
export const hangs = (response) => response.flushHeaders();

export async function startModelServer(t, script) {
  const requests = [];
  const headers = [];
  const origin = await serve(t, async (request, response) => {
    headers.push(request.headers);
    if (request.url.endsWith("/models")) return response.end(JSON.stringify({ data: MODELS.map((id) => ({ id })) }));
    if (!request.url.endsWith("/chat/completions")) return response.writeHead(404).end();
    const number = requests.push(await json(request));
    const step = script[number - 1];
    if (!step) return response.writeHead(400).end(JSON.stringify({ error: { message: "The script has ended." } }));
    step(response.writeHead(200, { "content-type": "text/event-stream" }), number);
  });
  const url = `${origin}/v1`;
  return {
    url,
    requests,
    /** Of every request, whatever its path. */
    headers,
    /** The text of the tool results in the latest request. */
    results: () =>
      requests
        .at(-1)
        .messages.filter(({ role }) => role === "tool")
        .map(({ content }) => content),
    settings: {
      "remote.base_url": url,
      "remote.model": "scripted",
      "routing.mode": "remote-first",
      "routing.instant": "false",
      "consent.127.0.0.1": "all",
    },
  };
}
