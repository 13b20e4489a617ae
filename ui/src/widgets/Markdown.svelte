<script lang="ts">
  import { renderMarkdown } from "../lib/markdown";

  const { text }: { text: string } = $props();
</script>

<div {@attach (element) => element.replaceChildren(renderMarkdown(text))}></div>

<style>
  div :global {
    :is(p, ul, ol, pre, table, blockquote, hr, h1, h2, h3, h4, h5, h6):not(:first-child) {
      margin-top: 0.7em;
    }
    :is(h1, h2, h3, h4, h5, h6) {
      font-size: 1.0625em;
    }
    :is(ul, ol) {
      padding-inline-start: 1.5em;
      list-style: revert;
    }
    :not(pre) > code {
      padding: 0.1em 0.3em;
      border-radius: 0.3em;
      background: var(--sunken);
      font-size: 0.875em;
    }
    blockquote {
      padding-inline-start: 0.75em;
      border-inline-start: 3px solid var(--line);
      color: var(--muted);
    }
    table {
      display: block;
      overflow-x: auto;
      overflow-wrap: normal;
      border-collapse: collapse;
    }
    :is(th, td) {
      padding: 0.375em 1em 0.375em 0;
      border-bottom: 1px solid var(--line);
    }
    th:not([align]) {
      text-align: start;
    }
    hr {
      border: 0;
      border-top: 1px solid var(--line);
    }
  }
</style>
