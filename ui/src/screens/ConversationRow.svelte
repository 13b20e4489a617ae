<script lang="ts">
  import { instant } from "../lib/format";
  import type { Conversation } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import IconButton from "../widgets/IconButton.svelte";

  interface Props {
    conversation: Conversation;
    current: boolean;
    onopen: () => void;
    onrename: (title: string) => Promise<boolean>;
    ondelete: () => Promise<void>;
  }

  const { conversation, current, onopen, onrename, ondelete }: Props = $props();
  const title = $derived(conversation.title || t().menu.untitled);
  let mode = $state<"options" | "rename" | "delete">();
  let typed = $state("");

  function startRenaming() {
    typed = conversation.title;
    mode = "rename";
  }

  async function rename(event: SubmitEvent) {
    event.preventDefault();
    if (await onrename(typed.trim())) mode = undefined;
  }
</script>

<li class={{ current }}>
  <div class="row">
    <button class="open grow" aria-current={current} onclick={onopen}>
      <span class="title">{title}</span>
      <span class="note">{instant(conversation.updated)}</span>
    </button>
    <IconButton
      icon="more"
      size={18}
      label={t().menu.options(title)}
      aria-expanded={mode !== undefined}
      onclick={() => (mode = mode ? undefined : "options")}
    />
  </div>
  {#if mode}
    <div class="options stack">
      {#if mode === "rename"}
        <form class="row" onsubmit={rename}>
          <input class="field grow" bind:value={typed} aria-label={t().menu.title} {@attach (input) => input.focus()} />
          <button class="button primary" disabled={!typed.trim()}>{t().save}</button>
        </form>
      {:else if mode === "delete"}
        <Confirm
          question={t().menu.confirmDelete}
          verb={t().menu.delete}
          action={ondelete}
          oncancel={() => (mode = undefined)}
        />
      {:else}
        <div class="actions">
          <button class="button" onclick={startRenaming}>{t().menu.rename}</button>
          <button class="button danger" onclick={() => (mode = "delete")}>{t().menu.delete}</button>
        </div>
      {/if}
    </div>
  {/if}
</li>

<style>
  li {
    border-radius: 0.75rem;
  }
  .current {
    background: var(--accent-soft);
  }
  .open {
    display: grid;
    padding: 0.375rem 0 0.375rem 0.75rem;
  }
  .title {
    overflow: hidden;
    font-size: 0.9375rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .open .note {
    font-size: 0.75rem;
  }
  .options {
    padding: 0.25rem 0.75rem 0.75rem;
  }
</style>
