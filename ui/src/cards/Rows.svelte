<script lang="ts">
  import { isWebLink } from "../lib/links";
  import TimerControls from "../library/TimerControls.svelte";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import { presentItems } from "./present-items.svelte";
  import { presentRow } from "./present-row";
  import type { Row } from "./rows";

  const { rows, whenEmpty, undone }: { rows: Row[]; whenEmpty: string; undone?: boolean } = $props();
  const present = presentItems(useApp(), () => rows);

  function shown(row: Row): Row {
    const item = present.of(row.handle);
    // An undone card is struck through, so it keeps what was taken back, and not what holds again.
    return undone && item ? row : presentRow(row, item);
  }
</script>

{#snippet content(row: Row)}
  {#if row.icon}<span class="tile"><Icon name={row.icon} /></span>{/if}
  <div class="grow">
    <p class={["title", { removed: row.removed }]}>{row.title}</p>
    {#if row.note}<p class="note">{row.note}</p>{/if}
    {#if row.body}<p class="note clamp">{row.body}</p>{/if}
  </div>
{/snippet}

{#if rows.length > 0}
  <ul class="divided">
    {#each rows.map(shown) as row, index (index)}
      <li>
        {#if row.url && isWebLink(row.url)}
          <a class="row" href={row.url}>{@render content(row)}<Icon name="external" size={16} /></a>
        {:else}
          <div class="row">{@render content(row)}</div>
        {/if}
        {#if row.timer}<div class="timer"><TimerControls item={row.timer} /></div>{/if}
      </li>
    {/each}
  </ul>
{:else}
  <p class="note">{whenEmpty}</p>
{/if}

<style>
  .row {
    color: var(--muted);
    gap: 0.75rem;
    text-decoration: none;
  }
  a {
    min-height: var(--target);
  }
  p {
    white-space: pre-line;
  }
  .title {
    color: var(--text);
    font-weight: 500;
    line-height: 1.4;
  }
  .timer {
    margin-top: 0.5rem;
  }
  .removed {
    text-decoration: line-through;
  }
</style>
