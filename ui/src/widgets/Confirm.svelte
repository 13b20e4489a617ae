<script lang="ts">
  import { onMount } from "svelte";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Arming } from "./arming.svelte";
  import BusyButton from "./BusyButton.svelte";

  type Props = { question: string; verb: string; action: () => Promise<unknown>; oncancel: () => void };
  const { question, verb, action, oncancel }: Props = $props();
  const arming = new Arming();
  const { notice } = useApp();

  onMount(() => notice.makeWay());
</script>

<p role="alert">{question}</p>
<div class="actions fill">
  <button class="button" data-testid="cancel" onclick={oncancel} {@attach (button) => button.focus()}>
    {t("cancel")}
  </button>
  <BusyButton class="button danger" disabled={!arming.ready} data-testid="confirm" {action}>{verb}</BusyButton>
</div>
