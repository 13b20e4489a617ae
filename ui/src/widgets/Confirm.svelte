<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import BusyButton from "./BusyButton.svelte";

  type Props = { question: string; verb: string; action: () => Promise<unknown>; oncancel: () => void };
  const { question, verb, action, oncancel }: Props = $props();
</script>

<p class="note" role="alert">{question}</p>
<div class="actions">
  <button class="button" onclick={oncancel} {@attach (button) => button.focus()}>{t().cancel}</button>
  <BusyButton class="button danger" {action}>{verb}</BusyButton>
</div>
