import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Serves on a free loopback port until the test ends, and returns the origin.
 * @param {import("./home.mjs").Scope} t
 * @param {import("node:http").RequestListener} handler
 */
export async function serve(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
