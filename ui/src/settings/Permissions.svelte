<script lang="ts">
  import type { SkillEffect, SkillRow, Source } from "../lib/generated";
  import { groupBy } from "../lib/group";
  import { packDescription } from "../lib/i18n/descriptions";
  import { skillName, t, worded } from "../lib/i18n/language.svelte";
  import { matches } from "../lib/search";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import Empty from "../widgets/Empty.svelte";
  import Screen from "../widgets/Screen.svelte";
  import Search from "../widgets/Search.svelte";
  import Segments from "../widgets/Segments.svelte";
  import Permission from "./Permission.svelte";
  import Setting from "./Setting.svelte";

  const PAGE = 60;
  /** In the order of their groups. */
  const EFFECTS: SkillEffect[] = [
    "none",
    "network",
    "own_read",
    "own_write",
    "read",
    "write",
    "leaves_app",
    "delete",
    "sensitive",
  ];
  const app = useApp();
  const skills = new Query(app.notice, () => {
    void app.dataVersion;
    return app.backend.skills();
  });
  let search = $state("");
  let source = $state<Source>("code");
  let limit = $state(PAGE);

  // A search looks through every source, and also finds what this device cannot do.
  const searching = $derived(search.trim() !== "");
  const isWanted = (row: SkillRow) =>
    searching
      ? matches(search, row.name, skillName(row.name), row.description, packDescription(row.name, row.description))
      : row.source === source && row.standing !== "unsupported";
  const rank = ({ source, effect }: SkillRow) => (source === "code" ? EFFECTS.indexOf(effect) : Infinity);
  const found = $derived((skills.value ?? []).filter(isWanted).sort((a, b) => rank(a) - rank(b) || 0));
  const headingOf = ({ source, effect }: SkillRow) =>
    source === "code" ? t(`permissions-effect-${effect}`) : t(`permissions-sources-${source}`);
</script>

<Screen title={t("permissions-title")}>
  <p class="note">{t("permissions-intro")}</p>
  <div class="panel divided"><Setting key="run.show_guesses" /></div>
  <Search label={t("permissions-search")} bind:value={search} />
  {#if !searching}<Segments
      label={t("permissions-source")}
      options={worded(["code", "pack", "server"], (source) => t(`permissions-sources-${source}`))}
      value={source}
      testid="source"
      onchange={(next) => (source = next)}
    />{/if}
  {#each groupBy(found.slice(0, limit), headingOf) as [heading, rows] (heading)}
    <h2>{heading}</h2>
    <ul class="panel divided">
      {#each rows as skill (skill.name)}
        <Permission
          {skill}
          save={(policy) => skills.change(() => app.backend.setSetting(`skills.${skill.name}`, policy))}
        />
      {/each}
    </ul>
  {:else}
    {#if skills.value}<Empty icon="shield" text={searching ? t("no-match") : t("permissions-none")} />{/if}
  {/each}
  {#if found.length > limit}<button class="button quiet" data-testid="show-more" onclick={() => (limit += PAGE)}>
      {t("show-more")}
    </button>{/if}
</Screen>
