<script lang="ts">
  import { instant } from "../lib/format";
  import { skillName, t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Screen from "./Screen.svelte";

  const PAGE = 100;
  const { backend, notice } = useApp();
  let limit = $state(PAGE);
  const audit = new Query(notice, () => backend.audit(limit));
</script>

<Screen title={t().audit.title}>
  {#if audit.value?.length}
    <div class="panel">
      <ul class="divided">
        {#each audit.value as row (row.seq)}
          <li data-testid="verdict">
            <span class={["mark", { refused: !row.allowed }]}><Icon name={row.allowed ? "done" : "denied"} /></span>
            <div class="grow">
              <p><strong>{skillName(row.skill)}</strong></p>
              {#if row.summary}<p>{row.summary}</p>{/if}
              <p class="note">{t().cause[row.cause]} · {instant(row.at)}</p>
            </div>
          </li>
        {/each}
      </ul>
    </div>
    {#if audit.value.length >= limit}
      <button class="button quiet" onclick={() => (limit += PAGE)}>{t().audit.more}</button>
    {/if}
  {:else if audit.value}
    <p class="note">{t().audit.none}</p>
  {/if}
</Screen>

<style>
  li {
    display: flex;
    gap: 0.625rem;
    font-size: 0.9375rem;
  }
  .mark {
    color: var(--accent);
  }
  .refused {
    color: var(--warning);
  }
</style>
