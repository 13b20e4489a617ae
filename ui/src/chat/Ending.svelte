<!-- How a run ended, when it was not with a reply, and the way on from there. -->
<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import type { Turn } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import BusyButton from "../widgets/BusyButton.svelte";

  const { turn }: { turn: Turn } = $props();
  const app = useApp();
  const { chat } = app;

  const edit = () => (chat.draft = [chat.draft.trim(), turn.request].filter(Boolean).join("\n"));
</script>

{#snippet setUp()}
  {#if !app.modelReady}
    <button class="button" onclick={() => app.navigation.go("models")}>{t().welcome.setUp}</button>
  {/if}
{/snippet}

{#if chat.isInterrupted(turn)}
  <div class="panel" data-testid="interrupted">
    <p>{turn.error ?? t().turn.interrupted}</p>
    <div class="actions">
      <BusyButton
        class="button primary"
        data-testid="resume"
        disabled={!!chat.active}
        action={() => chat.resume(turn.run)}
      >
        {t().turn.resume}
      </BusyButton>
      <BusyButton class="button" data-testid="discard" action={() => chat.stop(turn.run)}>
        {t().turn.discard}
      </BusyButton>
      {@render setUp()}
    </div>
  </div>
{:else if turn.ended === "cancelled"}
  <p class="note" data-testid="stopped">{t().turn.stopped}</p>
{:else if turn.ended === "failed" && (turn.error || turn.request)}
  <div class="panel failed" data-testid="failure">
    <p>{turn.error ?? t().status.error}</p>
    {#if turn.request}
      <div class="actions"><button class="button" onclick={edit}>{t().turn.edit}</button>{@render setUp()}</div>
    {/if}
  </div>
{/if}

<style>
  .failed {
    border-color: var(--danger);
  }
  .actions > :global(*) {
    flex-grow: 1;
  }
</style>
