<!-- The sign of waiting, or what can be done with the reply; and which models worked on it. -->
<script lang="ts">
  import { number } from "../lib/format";
  import { t } from "../lib/i18n/language.svelte";
  import type { Turn } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import IconButton from "../widgets/IconButton.svelte";

  const { turn, waiting }: { turn: Turn; waiting: boolean } = $props();
  const { notice } = useApp();
  let open = $state(false);

  async function copy() {
    if (await notice.attempt(() => navigator.clipboard.writeText(turn.reply ?? ""))) notice.say(t().turn.copied);
  }
</script>

{#if waiting}
  <button class="waiting row" aria-expanded={open} data-testid="thinking" onclick={() => (open = !open)}>
    <Icon name="spinner" />{turn.stopping ? t().turn.stopping : t().turn.thinking}
  </button>
{:else if turn.ended && (turn.reply || turn.thoughts.length > 0)}
  <div class="tools">
    {#if turn.reply}<IconButton icon="copy" size={17} label={t().turn.copy} onclick={copy} />{/if}
    {#if turn.thoughts.length > 0}
      <IconButton icon="info" size={17} label={t().turn.details} aria-expanded={open} onclick={() => (open = !open)} />
    {/if}
  </div>
{/if}
{#if open && turn.thoughts.length > 0}
  <ol class="panel note" data-testid="thoughts">
    {#each turn.thoughts as { tier, model, why, usage }, index (index)}
      <li>
        <p><strong>{[t().tier[tier], model].filter(Boolean).join(" · ")}</strong></p>
        <p>{t().why[why]}</p>
        {#if usage && usage.prompt_tokens + usage.output_tokens > 0}
          <p>
            {t().turn.tokens(number(usage.prompt_tokens), number(usage.cached_tokens), number(usage.output_tokens))}
          </p>
        {/if}
      </li>
    {/each}
  </ol>
{/if}

<style>
  .waiting {
    gap: 0.625rem;
    color: var(--muted);
    font-size: 0.9375rem;
  }
  .tools {
    display: flex;
    margin: -0.5rem -0.8rem;
    color: var(--muted);
  }
</style>
