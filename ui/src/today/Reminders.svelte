<script lang="ts">
  import { withUsualTime } from "../cards/alerts";
  import { clock, dotted } from "../lib/format";
  import type { ItemView, ItemViews } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import { dataText } from "../lib/i18n/messages";
  import { finishing } from "../library/actions";
  import { clockKindOf, titleOf } from "../library/kinds";
  import { anchorOf } from "../library/schedule";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Group from "./Group.svelte";

  const MAX_SHOWN = 5;
  const { reminders }: { reminders: ItemViews } = $props();
  const { day, navigation } = useApp();
  const shown = $derived(reminders.items.slice(0, MAX_SHOWN));
  const more = $derived(reminders.total - shown.length);

  function finish(item: ItemView) {
    // The skill's own words for a series tell when it rings next.
    const said = item.series ? undefined : t("today-done-named", { title: titleOf(item) });
    return day.removeBy(finishing(item), said);
  }
</script>

{#if shown.length > 0}
  <Group title={t("today-reminders")} testid="today-reminders">
    {#each shown as item (item.id)}
      {const title = $derived(titleOf(item))}
      {const repeat = $derived(item.repeat && dataText(item.message, item.repeat))}
      <div class="row">
        <button
          class="icon"
          aria-label={t("today-mark-done", { title })}
          disabled={day.settling}
          data-testid="today-reminder-done"
          onclick={() => finish(item)}
        >
          <span class="box"></span>
        </button>
        <button class="grow row" data-testid="today-reminder" onclick={() => navigation.push("reminder", { item })}>
          <span class="grow lines">
            <span class="clamp">{title}</span>
            <span class="note">
              {dotted(item.due && clock(item.due), repeat && withUsualTime(repeat, item.due, anchorOf(item)))}
            </span>
          </span>
          {#if clockKindOf(item)}<span class="note"><Icon name="alarm" /></span>{/if}
        </button>
      </div>
    {/each}
    {#if more > 0}
      <button class="quiet" data-testid="today-more-reminders" onclick={() => navigation.push("reminder")}>
        {t("today-more", { count: more })}
      </button>
    {/if}
  </Group>
{/if}

<style>
  .icon {
    margin-inline: -8px -4px;
  }
  .box {
    width: 1.375rem;
    height: 1.375rem;
    border: 1.5px solid var(--edge);
    border-radius: 0.4375rem;
  }
</style>
