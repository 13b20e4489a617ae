<script lang="ts">
  import { groupBy } from "../lib/group";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import Screen from "../widgets/Screen.svelte";
  import DirectCall from "./DirectCall.svelte";
  import SecretKey from "./SecretKey.svelte";
  import Setting from "./Setting.svelte";

  /** Settings that have a place on another screen. Any other shows here, so none is out of reach. */
  const ELSEWHERE =
    /^((ui|consent|skills|routing|memory|history|location|search|news|logs|voice)\.|alarms\.clock_app$|reminders\.system_app$|local\.(model|trust)$|models\.mirror$|run\.(max_rounds|show_guesses)|remote\.(provider|base_url|model|images|daily_tokens)$)/;
  const GROUPS = {
    run: "runs",
    screen: "runs",
    context: "context",
    model: "runs",
    local: "local",
    remote: "remote",
    weather: "addresses",
    exchange: "addresses",
    map: "addresses",
    web: "addresses",
    replies: "replies",
    operator: "operator",
  } as const;

  const { backend, notice, settings } = useApp();
  const skills = new Query(notice, () => backend.skills());
  const groupOf = (key: string) => GROUPS[key.split(".")[0] as keyof typeof GROUPS] ?? "other";
  const groups = $derived(
    groupBy(
      settings.rows.map(({ key }) => key).filter((key) => !ELSEWHERE.test(key)),
      groupOf,
    ),
  );
</script>

<Screen title={t("advanced-title")}>
  <p class="note">{t("advanced-intro")}</p>
  {#each groups as [group, keys] (group)}
    <details class="panel">
      <summary data-testid="group-{group}">{t(`advanced-groups-${group}`)}</summary>
      <div class="divided">
        {#each keys as key (key)}<Setting {key} />{/each}
        {#if group === "replies"}<SecretKey name="moderation" />{/if}
      </div>
    </details>
  {/each}
  {#if skills.value}<DirectCall names={skills.value.map(({ name }) => name)} />{/if}
</Screen>
