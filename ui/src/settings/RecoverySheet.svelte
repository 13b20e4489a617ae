<script lang="ts">
  import { fullInstant } from "../lib/format";
  import type { RecoveryOffer } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Sheet from "../widgets/Sheet.svelte";

  const { offer }: { offer: RecoveryOffer } = $props();
  const { recovery } = useApp();
  const words = $derived(t().recovery);
  const { title, text, verb } = $derived(offer.damaged ? words.damaged : words.earlier);
  let discarding = $state(false);

  const onclose = () => (recovery.shown = false);
</script>

<Sheet {title} testid="recovery-sheet" dismissible={!recovery.working} {onclose}>
  <p data-testid="recovery-offer">{text(offer.snapshot ? fullInstant(offer.snapshot) : "")}</p>
  {#if recovery.working}
    <p class="callout" role="status" data-testid="recovering"><Icon name="spinner" />{words.working}</p>
  {:else if discarding}
    <Confirm
      question={words.confirmDiscard}
      verb={words.discard}
      action={() => recovery.discard()}
      oncancel={() => (discarding = false)}
    />
  {:else}
    <div class="actions fill">
      {#if !offer.damaged}
        <button class="button danger" data-testid="discard-earlier" onclick={() => (discarding = true)}>
          {words.discard}
        </button>
      {/if}
      <button class="button" data-testid="recover-later" onclick={onclose}>{words.later}</button>
      <button class="button primary" data-testid="recover" onclick={() => recovery.recover()}>{verb}</button>
    </div>
  {/if}
</Sheet>
