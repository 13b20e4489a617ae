import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { renderMarkdown } from "../src/lib/markdown";
import { call, reply, request, result } from "./events";
import { launched } from "./fake-backend";

test.each([
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  "Text <code><img src=x onerror=alert(1)></code>",
  "![pixel](https://example.com/pixel.png)",
  "![<img src=x>](data:image/png;base64,AAAA)",
  "[tap](javascript:alert(1))",
  "[tap](JaVa&#115;cript:alert(1))",
  "[tap](data:text/html,hi)",
  "[tap](sms:123) [tap](/index.html) [tap](//example.com) <me@example.com>",
  '<a href="https://example.com" onclick="alert(1)">tap</a>',
  '<iframe src="https://example.com"></iframe><style>*{display:none}</style>',
  '<form><button data-testid="approve-once" class="button">Allow</button></form>',
  "- [x] done",
])("stays inert: %s", (text) => {
  const elements = [...renderMarkdown(text).querySelectorAll("*")];
  expect(elements.filter((element) => !element.matches("p, ul, li") || element.hasAttributes())).toEqual([]);
});

test("ordinary Markdown is kept", () => {
  const fragment = renderMarkdown("**Bold** `a<b`\n\n3. three\n\n|a|\n|-|\n|1|");
  expect(fragment.querySelector("code")?.textContent).toBe("a<b");
  expect(fragment.querySelectorAll("strong, ol[start='3'], td")).toHaveLength(3);
});

test("a web link opens outside the app", async () => {
  const backend = await launched();
  await backend.emit([request("Link"), reply("See [**this**](https://example.com/a).")]);
  const navigated = await fireEvent.click(screen.getByText("this"));
  expect(navigated).toBe(false);
  expect(backend.openLink.mock.calls).toEqual([["https://example.com/a"]]);
});

test("a card links only to the web", async () => {
  const backend = await launched();
  const url = "javascript:alert(1)";
  const data = { results: [{ title: "Trap", url, snippet: "" }], credit: { text: "Source", url } };
  await backend.emit([request("Search"), call("a", "web_search"), result("a", "Trap", { data })]);
  expect(screen.getByTestId("card").textContent).toContain("Trap");
  expect(document.querySelector("a")).toBeNull();
});
