// An MCP server on the official TypeScript SDK, with the same interface as tests/sdks/mcp_server.py.
// Over HTTP, the first line of stdout is the server's URL.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import process from "node:process";
import { URL } from "node:url";

import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

// Zod writes a type out at each use unless it has an id; with one, the schema gets a $ref.
const address = z.object({ street: z.string(), city: z.string() }).meta({ id: "Address" });
const parcel = {
  sender: address,
  recipient: address,
  weight: z.union([z.int(), z.string()]),
  note: z.string().nullish(),
};

function storeroom() {
  const server = new McpServer({ name: "storeroom", version: "1.0.0" });
  const say = (text) => ({ content: [{ type: "text", text }] });
  server.registerTool(
    "add",
    { description: "Add two numbers.", inputSchema: { a: z.number(), b: z.number() } },
    ({ a, b }) => say(String(a + b)),
  );
  server.registerTool(
    "find_item",
    { description: "Find an item in the storeroom.", inputSchema: { query: z.string() } },
    () => ({ ...say("Found 1 item."), structuredContent: { name: "brass hinge", shelf: 7 } }),
  );
  server.registerTool("long_report", { description: "Read the long report." }, () =>
    say(Array.from({ length: 400 }, (_, i) => `Line ${i + 1} of the report.`).join("\n")),
  );
  server.registerTool("ship", { description: "Ship a parcel.", inputSchema: parcel }, (sent) =>
    say(JSON.stringify(sent)),
  );
  return server;
}

// Approves at once. The SDK checks PKCE, and a token's expiry and resource.
function provider(life) {
  const [clients, codes, refreshTokens, accessTokens] = [new Map(), new Map(), new Map(), new Map()];
  const find = (grants, key, client) => {
    const grant = grants.get(key);
    if (grant?.clientId !== client.client_id) throw new InvalidGrantError("The grant is unknown or already used");
    return grant;
  };
  const redeem = (grants, key, client) => {
    const { clientId, scopes = [], resource } = find(grants, key, client);
    grants.delete(key);
    const [access, refresh] = [randomUUID(), randomUUID()];
    accessTokens.set(access, { token: access, clientId, scopes, resource, expiresAt: Date.now() / 1000 + life });
    refreshTokens.set(refresh, { clientId, scopes, resource });
    return { token_type: "Bearer", access_token: access, refresh_token: refresh, expires_in: life };
  };
  return {
    clientsStore: {
      getClient: (id) => clients.get(id),
      registerClient(client) {
        clients.set(client.client_id, client);
        return client;
      },
    },
    authorize(client, params, response) {
      const code = randomUUID();
      codes.set(code, { ...params, clientId: client.client_id });
      const target = new URL(params.redirectUri);
      target.searchParams.set("code", code);
      if (params.state !== undefined) target.searchParams.set("state", params.state);
      response.redirect(target.href);
    },
    challengeForAuthorizationCode: (client, code) => find(codes, code, client).codeChallenge,
    exchangeAuthorizationCode(client, code, _verifier, redirectUri) {
      if (redirectUri !== find(codes, code, client).redirectUri) throw new InvalidGrantError("Wrong redirect_uri");
      return redeem(codes, code, client);
    },
    exchangeRefreshToken: (client, token) => redeem(refreshTokens, token, client),
    verifyAccessToken(token) {
      if (!accessTokens.has(token)) throw new InvalidTokenError("The token is unknown");
      return accessTokens.get(token);
    },
  };
}

async function serve(oauth) {
  const app = createMcpExpressApp();
  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  const url = new URL(`http://127.0.0.1:${listener.address().port}/mcp`);
  if (oauth) {
    const resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(url);
    app.use(mcpAuthRouter({ provider: oauth, issuerUrl: new URL(url.origin), resourceServerUrl: url }));
    app.use("/mcp", requireBearerAuth({ verifier: oauth, resourceMetadataUrl, expectedResource: url }));
  }
  const sessions = new Map();
  app.all("/mcp", async (request, response) => {
    const session = request.get("mcp-session-id");
    let transport = sessions.get(session);
    if (!transport) {
      if (session) return response.sendStatus(404);
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
        onsessionclosed: (id) => sessions.delete(id),
      });
      await storeroom().connect(transport);
    }
    await transport.handleRequest(request, response, request.body);
  });
  process.stdout.write(`${url.href}\n`);
}

const [mode, life = "3600"] = process.argv.slice(2);
if (mode === "stdio") await storeroom().connect(new StdioServerTransport());
else if (mode === "http") await serve();
else if (mode === "oauth") await serve(provider(Number(life)));
else throw new Error("Usage: sdk-server.mjs stdio|http|oauth [the access token's life in seconds]");
