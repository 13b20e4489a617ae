"""An MCP server on the official Python SDK, with the same interface as tests/mcp/sdk-server.mjs.

Usage: mcp_server.py stdio|http|oauth [the access token's life in seconds]
Over HTTP, the first line of stdout is the server's URL.
"""

import json
import socket
import sys
import time
from secrets import token_urlsafe
from typing import Any

import uvicorn
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    construct_redirect_uri,
)
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.server.mcpserver import MCPServer
from mcp.shared.auth import OAuthClientInformationFull as Client
from mcp.shared.auth import OAuthToken
from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel


class Address(BaseModel):
    street: str
    city: str


def add(a: float, b: float) -> str:
    """Add two numbers."""
    return str(a + b).removesuffix(".0")


def find_item(query: str) -> CallToolResult:
    """Find an item in the storeroom."""
    return CallToolResult(
        content=[TextContent(type="text", text="Found 1 item.")],
        structured_content={"name": "brass hinge", "shelf": 7},
    )


def long_report() -> str:
    """Read the long report."""
    return "\n".join(f"Line {n} of the report." for n in range(1, 401))


def ship(sender: Address, recipient: Address, weight: int | str, note: str | None = None) -> str:
    """Ship a parcel."""
    return json.dumps({"sender": dict(sender), "recipient": dict(recipient), "weight": weight, "note": note})


class Provider(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    """Approves at once. The SDK checks PKCE, the redirect URI, a grant's client and a token's resource."""

    def __init__(self, life: int) -> None:
        self.life = life
        self.clients: dict[str, Client] = {}
        self.codes: dict[str, AuthorizationCode] = {}
        self.refresh_tokens: dict[str, RefreshToken] = {}
        self.access_tokens: dict[str, tuple[AccessToken, float]] = {}

    async def get_client(self, client_id: str) -> Client | None:
        return self.clients.get(client_id)

    async def register_client(self, client_info: Client) -> None:
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client: Client, params: AuthorizationParams) -> str:
        code = token_urlsafe()
        self.codes[code] = AuthorizationCode(
            code=code,
            client_id=client.client_id,
            scopes=params.scopes or [],
            expires_at=time.time() + 300,
            **params.model_dump(exclude={"state", "scopes"}),
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client: Client, authorization_code: str) -> AuthorizationCode | None:
        return self.codes.get(authorization_code)

    async def exchange_authorization_code(self, client: Client, authorization_code: AuthorizationCode) -> OAuthToken:
        return self.issue(self.codes.pop(authorization_code.code))

    async def load_refresh_token(self, client: Client, refresh_token: str) -> RefreshToken | None:
        return self.refresh_tokens.get(refresh_token)

    async def exchange_refresh_token(
        self, client: Client, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return self.issue(self.refresh_tokens.pop(refresh_token.token))

    async def load_access_token(self, token: str) -> AccessToken | None:
        # The SDK's own `expires_at` counts whole seconds, which is too coarse for a token that lives for one.
        found, expiry = self.access_tokens.get(token, (None, 0.0))
        return found if time.time() < expiry else None

    def issue(self, grant: AuthorizationCode | RefreshToken) -> OAuthToken:
        access, refresh = token_urlsafe(), token_urlsafe()
        claims = grant.model_dump(include={"client_id", "scopes", "resource"})
        self.access_tokens[access] = AccessToken(token=access, **claims), time.time() + self.life
        self.refresh_tokens[refresh] = RefreshToken(token=refresh, **claims)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=self.life)


def storeroom(**options: Any) -> MCPServer:
    server = MCPServer("storeroom", version="1.0.0", log_level="WARNING", **options)
    for tool in (add, find_item, long_report, ship):
        server.add_tool(tool)
    return server


def main(mode: str = "", life: str = "3600") -> None:
    if mode == "stdio":
        storeroom().run()
        return
    if mode not in ("http", "oauth"):
        sys.exit(__doc__)
    listener = socket.create_server(("127.0.0.1", 0))
    origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
    if mode == "oauth":
        auth = AuthSettings(
            issuer_url=origin,
            resource_server_url=f"{origin}/mcp",
            validate_token_resource=True,
            client_registration_options=ClientRegistrationOptions(enabled=True),
        )
        server = storeroom(auth=auth, auth_server_provider=Provider(int(life)))
    else:
        server = storeroom()
    config = uvicorn.Config(server.streamable_http_app(), log_level="warning", timeout_graceful_shutdown=1)
    print(f"{origin}/mcp", flush=True)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main(*sys.argv[1:])
