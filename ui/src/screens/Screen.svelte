<script lang="ts">
  import type { Snippet } from "svelte";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import IconButton from "../widgets/IconButton.svelte";

  const { title, children }: { title: string; children: Snippet } = $props();
  const { navigation } = useApp();
</script>

<header class="bar-top">
  <IconButton icon="back" label={t().back} data-testid="back" onclick={() => navigation.go("chat")} />
  <!-- Focus moves here so that screen readers announce the new screen. -->
  <h1 tabindex="-1" {@attach (heading) => heading.focus()}>{title}</h1>
</header>
<div class="scroller"><div class="stack">{@render children()}</div></div>

<style>
  h1 {
    outline: 0;
  }
  .scroller {
    position: relative;
    flex: 1;
    overflow-y: auto;
  }
  header,
  .stack {
    width: min(100%, var(--column));
    margin-inline: auto;
  }
  .stack {
    padding: 0.25rem 1rem 2rem;
  }
  .stack > :global(h2) {
    margin: 0.5rem 0.25rem -0.25rem;
    color: var(--muted);
    font-size: 0.875rem;
  }
</style>
