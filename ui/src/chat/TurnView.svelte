<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { openCall, type Turn } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Markdown from "../widgets/Markdown.svelte";
  import CallView from "./CallView.svelte";
  import Ending from "./Ending.svelte";
  import Remembered from "./Remembered.svelte";
  import TurnFooter from "./TurnFooter.svelte";

  const { turn }: { turn: Turn } = $props();
  const { chat } = useApp();
  const live = $derived(chat.isActive(turn));
  const streamed = $derived(live && turn.reply === undefined ? chat.streams.shown.get(turn.run) : undefined);
  const waiting = $derived(live && (turn.stopping || (!openCall(turn) && turn.reply === undefined && !streamed)));
  const foldable = $derived(turn.ended === "completed" && turn.steps.length > 1);
  let unfolded = $state(false);
  const folded = $derived(foldable && !unfolded);
</script>

<article data-testid="turn" data-state={chat.isInterrupted(turn) ? "interrupted" : (turn.ended ?? "active")}>
  {#each turn.attachments as name, index (index)}
    <p class="bubble row note"><Icon name="file" size={16} />{name}</p>
  {/each}
  {#if turn.request}<p class="bubble" data-testid="request">{turn.request}</p>{/if}

  {#if foldable}
    <button class="fold row note" aria-expanded={unfolded} data-testid="fold" onclick={() => (unfolded = !unfolded)}>
      {t().turn.steps(turn.steps.filter((step) => step.kind === "call").length)}
      <span class={{ unfolded }}><Icon name="next" size={14} /></span>
    </button>
  {/if}
  {#each turn.steps as step, index (index)}
    {#if step.kind === "call"}
      <CallView call={step} run={turn.run} {live} {folded} />
    {:else if !folded}
      <div class="plan note" data-testid="plan"><strong>{t().turn.plan}</strong><Markdown text={step.text} /></div>
    {/if}
  {/each}

  {#if turn.reply !== undefined}
    <div data-testid="reply"><Markdown text={turn.reply} /></div>
  {:else if streamed}
    <div data-testid="stream" aria-busy="true"><Markdown text={streamed} /></div>
  {/if}

  {#each turn.noticed as call (call.id)}
    {#if call.result?.status === "ok"}
      <Remembered {call} run={turn.run} />
    {:else if call.approval || call.result}
      <CallView {call} run={turn.run} {live} folded={false} />
    {/if}
  {/each}
  <Ending {turn} />
  <TurnFooter {turn} {waiting} />
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }
  [data-testid="request"] {
    margin-bottom: 0.375rem;
  }
  .fold {
    gap: 0.25rem;
    margin-block: -0.375rem;
  }
  .unfolded {
    transform: rotate(90deg);
  }
  .plan {
    margin-inline-start: 0.55rem;
    padding-inline-start: 1.2rem;
    border-inline-start: 2px solid var(--line);
  }
</style>
