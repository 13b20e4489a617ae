<!-- The content of an item's row. -->
<script lang="ts">
  import { movedNote, timerNote, withUsualTime } from "../cards/alerts";
  import { dayAndClock } from "../lib/format";
  import type { ItemView } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import { messageText } from "../lib/i18n/messages";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import { intoView } from "../widgets/into-view";
  import { clockKindOf, isCounting, KINDS, titleOf } from "./kinds";
  import { anchorOf } from "./schedule";
  import Tick from "./Tick.svelte";
  import TimerControls from "./TimerControls.svelte";

  const { item, onopen, ontick }: { item: ItemView; onopen: () => void; ontick: (change: Promise<unknown>) => void } =
    $props();
  const { navigation } = useApp();
  const clockKind = $derived(clockKindOf(item));
  const repeat = $derived(
    item.repeat && withUsualTime(messageText(item.message, item.repeat), item.due, anchorOf(item)),
  );
  const when = $derived(item.due && dayAndClock(item.due));
  const title = $derived(titleOf(item));
  const hasBox = $derived(item.kind === "todo" || (item.kind === "reminder" && !clockKind && !item.series && item.due));
  const isTarget = $derived(navigation.target?.item?.id === item.id);
  const found = $derived((isTarget && navigation.target?.found) || "");
  const start = $derived(found ? title.indexOf(found) : -1);
</script>

<div
  class={["row grow", { target: isTarget, counting: isCounting(item) }]}
  aria-current={isTarget || undefined}
  data-testid="item"
  {@attach isTarget && intoView}
>
  {#if hasBox}
    <label class="check"><Tick {item} testid="tick-item" {ontick} /></label>
  {:else if item.due || item.kind === "reminder"}
    <span class="tile"><Icon name={clockKind ?? KINDS[item.kind].icon} /></span>
  {/if}
  <button class="grow lines" disabled={item.done} data-testid="open-item" onclick={onopen}>
    <span class={["text clamp", { done: item.done }]}>
      {#if start < 0}{title}{:else}{title.slice(0, start)}<mark>{found}</mark>{title.slice(start + found.length)}{/if}
    </span>
    {#if isCounting(item)}
      <span class="note">{timerNote(item)}</span>
    {:else if when}
      <span class="note">{repeat ? t("library-next", { time: when }) : when}</span>
      {#if repeat}<span class="badge"><Icon name="repeat" size={12} />{repeat}</span>{/if}
      {#if item.moved}<span class="note">{movedNote(item)}</span>{/if}
    {:else if repeat}
      <!-- With no time, these words are no series: they say what the item waits for. -->
      <span class="note">{repeat}</span>
    {/if}
    {#if item.untrusted}<span class="badge wary">{t("library-outside")}</span>{/if}
  </button>
  {#if isCounting(item)}<TimerControls {item} />{/if}
</div>

<style>
  div {
    gap: 0 0.75rem;
    scroll-margin-block: 4rem;
  }
  .counting {
    flex-wrap: wrap;
    padding-bottom: 0.375rem;
  }
  .target {
    border-radius: 2px;
    background: var(--accent-soft);
    box-shadow: 0 0 0 4px var(--accent-soft);
  }
  label {
    flex: none;
    justify-content: center;
    width: var(--target);
    margin-inline: -4px;
  }
  button {
    align-content: center;
    gap: 0.125rem;
    padding-block: 0.375rem;
  }
  .text {
    white-space: pre-line;
  }
  .done {
    text-decoration: line-through;
  }
  mark {
    background: var(--warning-soft);
    color: inherit;
    font-weight: 600;
  }
</style>
