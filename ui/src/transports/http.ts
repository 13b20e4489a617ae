// The way to the development server. Only a build in the mode `browser` holds it.
import type { Backend } from "../lib/backend";
import { commands } from "../lib/generated";

const LOST = "The development server does not answer; start it again, and open the URL that it prints.";

const lost = (): Promise<never> => Promise.reject(LOST);

async function readLines(response: Response, onLine: (line: string) => void): Promise<void> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    // A stream that breaks off just ends: the next command says that the server is lost.
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) return;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    lines.filter(Boolean).forEach(onLine);
  }
}

/** `url` is the one that the server printed, with the token as its fragment. */
export function httpBackend(
  url: string,
  request: (url: string, init: RequestInit) => Promise<Response> = fetch,
): Backend {
  const { origin, hash } = new URL(url);
  const headers = { authorization: `Bearer ${hash.slice(1)}`, "content-type": "application/json" };

  async function post(path: string, args: object): Promise<Response> {
    const response = await request(origin + path, { method: "POST", headers, body: JSON.stringify(args) }).catch(lost);
    if (response.ok) return response;
    // A request that reaches no command, such as one that is too large, is refused in plain text.
    const isJson = response.headers.get("content-type") === "application/json";
    throw await (isJson ? response.json() : response.text()).catch(lost);
  }

  return {
    ...commands(async (command, args) => (await post(`/commands/${command}`, args)).json().catch(lost)),
    async subscribe(onUpdate) {
      void readLines(await post("/updates", {}), (line) => onUpdate(JSON.parse(line)));
    },
  };
}
