<!-- One search over everything. Words match as they are typed; meaning and the calendar follow after a pause. -->
<script lang="ts">
  import { timeOf } from "../cards/events";
  import { dotted } from "../lib/format";
  import type { Hit, Lang } from "../lib/generated";
  import { language, t } from "../lib/i18n/language.svelte";
  import { latestOnly } from "../lib/latest-only";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import { type DayEvent, eventsIn } from "../today/events";
  import EventSheet from "../today/EventSheet.svelte";
  import Group from "../today/Group.svelte";
  import Empty from "../widgets/Empty.svelte";
  import Screen from "../widgets/Screen.svelte";
  import Search from "../widgets/Search.svelte";
  import HitRow from "./HitRow.svelte";
  import { foundIn, keyOf, marked, openHit } from "./hits";

  const PAUSE_MS = 600;
  const app = useApp();
  const { backend } = app;
  const isNew = app.searched === "";
  const query = $derived(app.searched.trim());
  let pausedAt = $state("");
  let chosen = $state.raw<DayEvent>();

  $effect(() => {
    const typed = query;
    const timer = setTimeout(() => (pausedAt = typed), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  /** Each answer comes with the words that it is for. */
  const searching = <T,>(words: () => string, read: (text: string) => Promise<T[]>) =>
    new Query(app.notice, async () => {
      const text = words();
      return { text, all: text ? await read(text) : [] };
    });
  const search = latestOnly((text: string, lang: Lang) => backend.search(text, lang));
  const byWords = searching(
    () => query,
    (text) => {
      void app.dataVersion;
      return search(text, language.spoken);
    },
  );
  const byMeaning = searching(
    () => pausedAt,
    (text) => backend.searchByMeaning(text, language.spoken),
  );
  const inCalendar = searching(
    () => pausedAt,
    async (text) => {
      void app.calendarVersion;
      return [await backend.look("calendar_query", { text }, language.spoken)];
    },
  );

  // These stay until the next ones come, so that the list does not blink at each key.
  const hits = $derived(byWords.value?.all ?? []);
  const calendar = $derived(inCalendar.value?.text === query ? inCalendar.value.all[0] : undefined);
  const events = $derived(eventsIn(calendar));
  const related = $derived(
    (byMeaning.value?.text === query ? byMeaning.value.all : []).filter(
      (hit) => !hits.some((other) => keyOf(other) === keyOf(hit)),
    ),
  );
  const count = $derived(hits.length + events.length + related.length);
  const finished = $derived([byWords, byMeaning, inCalendar].every(({ value }) => value?.text === query));
</script>

{#snippet group(title: string, testid: string, shown: Hit[])}
  {#if shown.length > 0}
    <Group {title} {testid}>
      {#each shown as hit (keyOf(hit))}<HitRow {...foundIn(hit, query)} onclick={() => openHit(app, hit)} />{/each}
    </Group>
  {/if}
{/snippet}

<Screen title={t("search")}>
  <Search label={t("search-everything")} testid="search-everything" focus={isNew} bind:value={app.searched} />
  {#if query === ""}
    <Empty icon="search" text={t("search-help")} />
  {:else}
    {@render group(
      t("search-items"),
      "found-items",
      hits.filter(({ kind }) => kind !== "conversation"),
    )}
    {@render group(
      t("menu-conversations"),
      "found-conversations",
      hits.filter(({ kind }) => kind === "conversation"),
    )}
    {#if events.length > 0}
      <Group title={t("today-events")} testid="found-events">
        {#each events as event, index (index)}
          <HitRow
            icon="calendar"
            excerpt={marked(event.title, query)}
            note={dotted(timeOf(event), event.place)}
            onclick={() => (chosen = event)}
          />
        {/each}
      </Group>
    {/if}
    {@render group(t("search-related"), "found-related", related)}
    {#if count === 0}<Empty icon="search" text={t(finished ? "no-match" : "search-under-way")} />{/if}
    {#if calendar?.status === "denied"}<p class="note" data-testid="without-events">
        {t("search-without-events")}
      </p>{/if}
  {/if}
  <p class="unseen" aria-live="polite" data-testid="search-count">
    {query && finished ? t("search-count", { count }) : ""}
  </p>
</Screen>
{#if chosen}<EventSheet event={chosen} onclose={() => (chosen = undefined)} />{/if}
