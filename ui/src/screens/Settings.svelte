<script lang="ts">
  import { hostOf } from "../lib/format";
  import { language, t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import Consent from "./Consent.svelte";
  import Screen from "./Screen.svelte";
  import SettingField from "./SettingField.svelte";

  /** Keys with a field of their own, here or on the permissions screen. */
  const FRIENDLY =
    /^(routing\.mode|remote\.(base_url|model)|location\.place|memory\.automatic|history\.days|(consent|skills)\..*)$/;

  const app = useApp();
  const settings = new Query(app.notice, () => app.backend.settings());
  const words = $derived(t().settings);
  const rowOf = (key: string) => settings.value?.find((row) => row.key === key);
  const valueOf = (key: string) => rowOf(key)?.value ?? "";
  const host = $derived(hostOf(valueOf("remote.base_url")));

  async function save(key: string, value: string | null) {
    await app.backend.setSetting(key, value);
    await Promise.all([settings.reload(), app.refresh()]);
  }

  /** A refused change puts the control back, so that it never shows what is not stored. */
  async function pick(key: string, value: string, revert: () => void) {
    if (!(await app.notice.attempt(() => save(key, value)))) revert();
  }
</script>

{#snippet field(key: string, label: string, help?: string, inputmode?: "url" | "numeric")}
  {const row = $derived(rowOf(key))}
  {#if row}<SettingField {row} {label} {help} {inputmode} save={(value) => save(key, value)} />{/if}
{/snippet}

<Screen title={words.title}>
  <h2>{words.general}</h2>
  <div class="panel">
    <label class="labelled">
      {words.language}
      <select class="field" bind:value={language.choice} data-testid="language">
        <option value="system">{words.system}</option>
        <option value="en" lang="en">English</option>
        <option value="zh" lang="zh-CN">简体中文</option>
      </select>
    </label>
    {@render field("location.place", words.place, words.placeHelp)}
  </div>

  {#if settings.value}
    {const mode = $derived(valueOf("routing.mode"))}
    {const remembers = $derived(valueOf("memory.automatic").toLowerCase() === "true")}
    <h2>{words.remote}</h2>
    <div class="panel">
      {@render field("remote.base_url", words.baseUrl, words.baseUrlHelp, "url")}
      {@render field("remote.model", words.model)}
      <label class="labelled">
        {words.routing}
        <select
          class="field"
          value={mode}
          onchange={({ currentTarget: select }) => pick("routing.mode", select.value, () => (select.value = mode))}
        >
          {#each Object.entries(words.modes) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      </label>
      {#if host}
        {#key host}
          <Consent {host} stored={valueOf(`consent.${host}`)} save={(kinds) => save(`consent.${host}`, kinds)} />
        {/key}
      {/if}
    </div>

    <h2>{words.privacy}</h2>
    <div class="panel">
      <label class="check">
        <input
          type="checkbox"
          checked={remembers}
          onchange={({ currentTarget: box }) =>
            pick("memory.automatic", String(box.checked), () => (box.checked = remembers))}
        />
        {words.remember}
      </label>
      {@render field("history.days", words.history, words.historyHelp, "numeric")}
    </div>

    <details>
      <summary>{words.advanced}</summary>
      <div class="panel">
        {#each settings.value.filter(({ key }) => !FRIENDLY.test(key)) as { key } (key)}{@render field(key, key)}{/each}
      </div>
    </details>
  {/if}
</Screen>
