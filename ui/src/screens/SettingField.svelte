<script lang="ts">
  import type { SettingRow } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { messageOf } from "../state/notice.svelte";
  import IconButton from "../widgets/IconButton.svelte";

  interface Props {
    row: SettingRow;
    label: string;
    help?: string;
    inputmode?: "url" | "numeric";
    save: (value: string | null) => Promise<void>;
  }

  const { row, label, help, inputmode, save }: Props = $props();
  const { notice } = useApp();
  const id = $props.id();
  /** What the user typed and the backend has not accepted yet. */
  let typed = $state<string>();
  let problem = $state<string>();

  async function commit(value: string | null) {
    const sent = typed;
    try {
      await save(value);
      if (typed === sent) typed = undefined;
      problem = undefined;
      notice.say(t().settings.saved);
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

<div class="labelled">
  <label for={id}>{label}</label>
  <div class="row">
    <input
      {id}
      {inputmode}
      class="field grow"
      autocapitalize="off"
      autocomplete="off"
      spellcheck="false"
      aria-invalid={problem !== undefined}
      aria-describedby="{id}-help"
      data-testid="setting-{row.key}"
      bind:value={() => typed ?? row.value, (value) => (typed = value)}
      onchange={({ currentTarget }) => commit(currentTarget.value.trim())}
    />
    {#if row.value !== row.default || problem}
      <IconButton icon="undo" size={18} label={t().settings.reset(label)} onclick={() => commit(null)} />
    {/if}
  </div>
  <div id="{id}-help">
    {#if problem}<p class="problem" role="alert">{problem}</p>{:else if help}<p class="note">{help}</p>{/if}
  </div>
</div>
