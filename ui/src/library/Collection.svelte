<!-- All the memos, reminders, routines or facts. -->
<script lang="ts">
  import type { ItemView, Kind } from "../lib/generated";
  import { language, t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import Empty from "../widgets/Empty.svelte";
  import Entry from "../widgets/Entry.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Screen from "../widgets/Screen.svelte";
  import Search from "../widgets/Search.svelte";
  import AlertSheet from "./AlertSheet.svelte";
  import DoneItems from "./DoneItems.svelte";
  import FactSheet from "./FactSheet.svelte";
  import Item from "./Item.svelte";
  import { KINDS } from "./kinds";
  import { Lingering } from "./lingering.svelte";
  import MemoEditor from "./MemoEditor.svelte";
  import { unsavedText } from "./unsaved.svelte";

  const PAGE = 100;
  const EXCERPT = 60;
  const { kind }: { kind: Exclude<Kind, "todo"> } = $props();
  const app = useApp();
  const { backend, navigation } = app;
  const lingering = new Lingering();
  let search = $state("");
  let limit = $state(PAGE);
  let sheet = $state.raw<{ item?: ItemView; found?: string }>();

  const page = new Query(app.notice, async () => {
    void app.dataVersion;
    const [query, target, lang] = [search.trim(), navigation.target?.item, language.spoken];
    const { items, total } = await backend.items(kind, query, limit, lang);
    // The item that the screen was opened at may lie beyond the page.
    const isMissing = target && !query && !items.some(({ id }) => id === target.id);
    const beyond = isMissing ? await backend.itemsWithHandles([target.handle], lang) : [];
    return { items: [...beyond.filter(({ done }) => !done), ...items], hasMore: total > items.length };
  });
  const unsaved = new Query(app.notice, async () => (sheet ? "" : unsavedText(app.unsent, kind)));
  const rows = $derived(lingering.among(page.value?.items ?? []));

  // What a search found is pointed out in its row, unless it is in a memo, of which a row shows only the start.
  $effect(() => {
    const { item, found } = navigation.target ?? {};
    if (item && (found === undefined || kind === "memo")) void app.notice.attempt(() => open(item.handle, found));
  });

  /** Reads it anew, since saving an old copy would lose what came since. */
  async function open(handle: string, found?: string) {
    const [item] = await backend.itemsWithHandles([handle], language.spoken);
    if (item) sheet = { item, found };
  }

  const close = () => (sheet = undefined);
</script>

<Screen title={t(`library-${kind}-title`)}>
  <Search label={t("search")} bind:value={search} />
  {#if unsaved.value}
    <div class="panel">
      <Entry
        icon={KINDS[kind].icon}
        label={t("library-unsaved")}
        help={unsaved.value.slice(0, EXCERPT)}
        data-testid="unsaved"
        onclick={() => (sheet = {})}
      />
    </div>
  {/if}
  {#if rows.length > 0}
    <ul class="panel divided">
      {#each rows as item, index (item.id)}
        <li>
          <Item {item} onopen={() => (sheet = { item })} ontick={(change) => lingering.hold(item, index, change)} />
        </li>
      {/each}
    </ul>
  {:else if page.value}
    <Empty icon={KINDS[kind].icon} text={search.trim() ? t("no-match") : t(`library-${kind}-none`)} />
  {/if}
  {#if page.value?.hasMore}
    <button class="button quiet" onclick={() => (limit += PAGE)}>{t("show-more")}</button>
  {/if}
  {#if (kind === "reminder" || kind === "routine") && !search.trim()}
    <DoneItems {kind} above={rows} onretime={(item) => (sheet = { item })} />
  {/if}
  {#snippet footer()}
    <button class="button primary" data-testid="add-item" onclick={() => (sheet = {})}>
      <Icon name="plus" />{t(`library-${kind}-add`)}
    </button>
  {/snippet}
</Screen>
{#if sheet}
  {#key sheet}
    {#if kind === "memo"}
      <MemoEditor item={sheet.item} found={sheet.found} onclose={close} />
    {:else if kind === "fact"}
      <FactSheet item={sheet.item} onclose={close} />
    {:else}
      <AlertSheet {kind} item={sheet.item} onclose={close} />
    {/if}
  {/key}
{/if}

<style>
  ul {
    --rhythm: 0.25rem;
  }
</style>
