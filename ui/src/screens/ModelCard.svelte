<script lang="ts">
  import { bytes } from "../lib/format";
  import type { ModelRow } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import BusyButton from "../widgets/BusyButton.svelte";
  import Confirm from "../widgets/Confirm.svelte";

  const { model, change }: { model: ModelRow; change: (action: () => Promise<unknown>) => Promise<void> } = $props();
  const { backend, downloads } = useApp();
  const pulling = $derived(downloads.pulling === model.id);
  const progress = $derived(downloads.progress.get(model.id));
  const share = $derived(progress?.total ? Math.min(1, progress.done / progress.total) : undefined);
  const stage = $derived(pulling ? t().models.stage[progress?.stage ?? "downloading"] : t().models.paused);
  let removing = $state(false);

  async function remove() {
    await change(() => backend.removeModel(model.id));
    removing = false;
  }
</script>

<section class="panel" aria-label={model.id} data-testid="model">
  <div>
    <p class="actions">
      <strong>{model.id}</strong>
      {#if model.installed && model.active}
        <span class="badge">{t().models.inUse}</span>
      {:else if model.default}
        <span class="badge">{t().models.recommended}</span>
      {/if}
    </p>
    <p class="note">{model.description}</p>
  </div>

  {#if !model.installed && (pulling || progress)}
    <div>
      <p class="row note">
        <span class="grow" role="status">{stage}</span>
        {#if progress?.stage === "downloading"}
          {bytes(progress.done)}{progress.total ? ` / ${bytes(progress.total)}` : ""}
        {:else if share !== undefined}
          {Math.floor(100 * share)}%
        {/if}
      </p>
      <div class="track" role="progressbar" aria-label={stage} aria-valuenow={share && Math.floor(100 * share)}>
        <div class={{ unknown: share === undefined }} style:width="{100 * (share ?? 1)}%"></div>
      </div>
    </div>
  {/if}
  {#if downloads.failure?.model === model.id}<p class="problem" role="alert">{downloads.failure.text}</p>{/if}

  {#if removing}
    <Confirm
      question={t().models.confirmRemove}
      verb={t().models.remove}
      action={remove}
      oncancel={() => (removing = false)}
    />
  {:else if model.installed}
    <div class="actions">
      {#if !model.active}
        <BusyButton class="button primary" action={() => change(() => backend.setSetting("local.model", model.id))}>
          {t().models.use}
        </BusyButton>
      {/if}
      <button class="button" onclick={() => (removing = true)}>{t().models.remove}</button>
    </div>
  {:else if pulling}
    <BusyButton class="button" action={() => change(() => backend.pausePull())}>{t().models.pause}</BusyButton>
  {:else}
    <button
      class={["button", { primary: model.default }]}
      disabled={downloads.pulling !== undefined}
      onclick={() => change(() => downloads.pull(model.id))}
    >
      {progress ? t().models.resume : t().models.download(bytes(model.download_bytes))}
    </button>
  {/if}
</section>

<style>
  .badge {
    padding: 0.0625rem 0.5rem;
    border-radius: 1rem;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: 0.75rem;
    font-weight: 500;
  }
  .track {
    margin-top: 0.25rem;
    overflow: hidden;
    border-radius: 0.25rem;
    background: var(--sunken);
  }
  .track div {
    height: 0.5rem;
    background: var(--accent);
  }
  .unknown {
    opacity: 0.2;
    animation: pulse 1s ease-in-out infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.5;
    }
  }
</style>
