// Replies may quote web pages, so they become a small set of inert elements.
import DOMPurify from "dompurify";
import { Marked } from "marked";

const escape = (text: string) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

const marked = new Marked({
  breaks: true,
  renderer: {
    html: ({ text }) => escape(text),
    image: ({ text }) => escape(text),
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
  },
});

const TAGS = "p br hr a strong em del code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 table thead tbody tr th td";
const WEB_LINK = /^https?:\/\//i;

export const isWebLink = (url: string) => WEB_LINK.test(url);

export function renderMarkdown(text: string): DocumentFragment {
  const clean = DOMPurify.sanitize(marked.parse(text, { async: false }), {
    ALLOWED_TAGS: TAGS.split(" "),
    ALLOWED_ATTR: ["href", "start", "align"],
    ADD_URI_SAFE_ATTR: ["start", "align"],
    ALLOWED_URI_REGEXP: WEB_LINK,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  const fragment = clean ?? document.createDocumentFragment();
  for (const link of fragment.querySelectorAll("a")) {
    if (link.hasAttribute("href")) link.title = link.href;
    else link.replaceWith(...link.childNodes);
  }
  return fragment;
}
