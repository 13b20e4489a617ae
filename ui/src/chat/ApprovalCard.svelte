<!-- It never takes the focus: a key meant for the composer must not approve anything. -->
<script lang="ts">
  import type { Choice } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import type { Approval } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";

  const { approval, run, callId }: { approval: Approval; run: string; callId: string } = $props();
  const { chat } = useApp();
  const { summary, reason, cause } = $derived(approval);
  const choices: Choice[] = $derived(cause === "ask" ? ["deny", "always", "once"] : ["deny", "once"]);
  let busy = $state(false);

  async function choose(choice: Choice) {
    if (busy) return;
    busy = true;
    await chat.approve(run, callId, choice);
    busy = false;
  }
</script>

<section class="panel" aria-label={t().approval.title} data-testid="approval">
  <p class="title row"><Icon name="shield" size={18} /><strong>{t().approval.title}</strong></p>
  <p class="summary" data-testid="approval-summary">{summary}</p>
  {#if reason}<p class="note">{t().approval.reason(reason)}</p>{/if}
  {#if cause === "outside_text" || cause === "unknown_outcome"}
    <p class="warning row" data-testid="approval-warning"><Icon name="warning" />{t().approval[cause]}</p>
  {/if}
  <div class="actions">
    {#each choices as choice (choice)}
      <button
        class={["button", { primary: choice === "once" }]}
        disabled={busy}
        data-testid="approve-{choice}"
        onclick={() => choose(choice)}
      >
        {t().approval[choice]}
      </button>
    {/each}
  </div>
</section>

<style>
  section {
    gap: 0.625rem;
    border-color: var(--accent);
    box-shadow: var(--shadow);
  }
  .title {
    color: var(--accent);
    font-size: 0.875rem;
  }
  .summary {
    font-weight: 500;
    white-space: pre-wrap;
  }
  .warning {
    padding: 0.5rem 0.75rem;
    border-radius: 0.625rem;
    background: var(--warning-soft);
    color: var(--warning);
    font-size: 0.875rem;
    line-height: 1.4;
  }
  button {
    flex: 1 1 auto;
    padding-inline: 0.75rem;
  }
</style>
