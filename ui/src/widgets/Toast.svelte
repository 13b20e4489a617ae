<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import IconButton from "./IconButton.svelte";

  const { notice } = useApp();
</script>

<div class="place" aria-live="polite">
  {#if notice.current}
    {const { text, failed } = $derived(notice.current)}
    <div class={["toast row", { failed }]} data-testid="notice">
      <p class="grow" role={failed ? "alert" : undefined}>{text}</p>
      <IconButton icon="close" size={18} label={t().close} onclick={() => notice.dismiss()} />
    </div>
  {/if}
</div>

<style>
  .place {
    position: fixed;
    z-index: 3;
    inset: calc(env(safe-area-inset-top) + 3.5rem) 0.75rem auto;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .toast {
    max-width: 32rem;
    padding-inline-start: 1rem;
    border-radius: var(--radius);
    background: var(--text);
    color: var(--page);
    box-shadow: var(--shadow);
    font-size: 0.9375rem;
    pointer-events: auto;
  }
  .failed {
    border: 1px solid var(--danger);
    background: var(--danger-soft);
    color: var(--text);
  }
  p {
    padding-block: 0.625rem;
  }
</style>
