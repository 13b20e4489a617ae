<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import Icon from "../widgets/Icon.svelte";
  import ConversationRow from "./ConversationRow.svelte";

  const { modal }: { modal: boolean } = $props();
  const app = useApp();
  const { backend, chat, navigation } = app;
  const SCREENS = [
    ["models", "chip"],
    ["permissions", "shield"],
    ["audit", "list"],
    ["settings", "sliders"],
  ] as const;

  let search = $state("");
  const list = new Query(app.notice, () => {
    void app.listVersion;
    return backend.conversations(search.trim());
  });

  function open(id?: string) {
    void chat.open(id);
    navigation.go("chat");
  }

  async function remove(id: string) {
    if ((await list.change(() => backend.deleteConversation(id))) && id === chat.id) await chat.open();
  }
</script>

<div class="top stack">
  <button
    class="button"
    data-testid="new-chat"
    onclick={() => open()}
    {@attach (button) => void (modal && button.focus())}
  >
    <Icon name="compose" size={18} />{t().menu.newChat}
  </button>
  <input class="field" type="search" bind:value={search} placeholder={t().menu.search} aria-label={t().menu.search} />
</div>
<ul aria-label={t().menu.conversations}>
  {#each list.value ?? [] as conversation (conversation.id)}
    {const { id } = $derived(conversation)}
    <ConversationRow
      {conversation}
      current={id === chat.id}
      onopen={() => open(id)}
      onrename={(title) => list.change(() => backend.renameConversation(id, title))}
      ondelete={() => remove(id)}
    />
  {:else}
    {#if list.value}<li class="none note">{search.trim() ? t().menu.noMatch : t().menu.none}</li>{/if}
  {/each}
</ul>
<nav>
  {#each SCREENS as [screen, icon] (screen)}
    <button
      class="row"
      aria-current={navigation.screen === screen ? "page" : undefined}
      data-testid="go-{screen}"
      onclick={() => navigation.go(screen)}
    >
      <Icon name={icon} />{t()[screen].title}
    </button>
  {/each}
</nav>

<style>
  .top {
    gap: 0.5rem;
    padding: 0.75rem;
  }
  ul {
    flex: 1;
    padding-inline: 0.5rem;
    overflow-y: auto;
  }
  .none {
    padding: 1rem;
    text-align: center;
  }
  nav {
    display: grid;
    padding: 0.5rem;
    border-top: 1px solid var(--line);
  }
  nav button {
    gap: 0.75rem;
    padding-inline: 0.75rem;
    border-radius: 0.75rem;
    font-size: 0.9375rem;
  }
  [aria-current] {
    background: var(--accent-soft);
  }
</style>
