// An MCP server on stdio that keeps running when its input closes. It notes its process id once it has listed its tools.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const RESULTS = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
  "tools/list": { tools: [{ name: "wait", description: "Waits.", inputSchema: { type: "object" } }] },
};

// Longer than any test, but not for ever, in case one is cut off.
setTimeout(() => process.exit(), 300_000);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = RESULTS[method] ? { result: RESULTS[method] } : { error: { code: -32601, message: "No such method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  if (method === "tools/list") appendFileSync(process.argv[2], `${process.pid}\n`);
}
