// An MCP server on stdio that keeps running when its input closes. It notes its process id once it has listed its tools.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { answerTo } from "./mcp.mjs";

const TOOLS = [{ name: "wait", description: "Waits.", inputSchema: { type: "object" } }];

// Longer than any test, but not for ever, in case one is cut off.
setTimeout(() => process.exit(), 300_000);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id === undefined) continue;
  console.log(answerTo({ id, method }, TOOLS));
  if (method === "tools/list") appendFileSync(process.argv[2], `${process.pid}\n`);
}
