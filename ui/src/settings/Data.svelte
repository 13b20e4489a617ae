<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Entry from "../widgets/Entry.svelte";
  import ImportFile from "../widgets/ImportFile.svelte";
  import Screen from "../widgets/Screen.svelte";
  import Sheet from "../widgets/Sheet.svelte";
  import Setting from "./Setting.svelte";

  const app = useApp();
  const { backend, chat, notice, recovery } = app;
  const words = $derived(t().data);
  let erasing = $state(false);
  let exporting = $state(false);

  async function backUp() {
    exporting = true;
    await app.exportFile(() => backend.exportBackup());
    exporting = false;
  }

  async function erase() {
    if (!(await notice.attempt(() => backend.eraseEverything()))) return;
    chat.draft.text = "";
    chat.draft.files = [];
    app.downloads.progress.clear();
    app.show();
    await app.wake();
    notice.say(t().data.erased);
    // The snapshots went too.
    if (recovery.offer) await recovery.check();
  }
</script>

<Screen title={words.title}>
  {#if recovery.offer}
    <div class="panel divided">
      <Entry
        icon="warning"
        label={t().recovery.title}
        help={t().recovery[recovery.offer.damaged ? "damaged" : "earlier"].title}
        leads
        data-testid="show-recovery"
        onclick={() => (recovery.shown = true)}
      />
    </div>
  {/if}
  <div class="panel divided">
    <Setting key="memory.automatic" /><Setting key="history.days" /><Setting key="history.undo_days" />
  </div>
  <div class="panel divided">
    <Entry
      icon="share"
      label={words.backUp}
      help={words.backUpHelp}
      disabled={exporting}
      data-testid="export-backup"
      onclick={backUp}
    />
    <ImportFile
      label={words.restore}
      help={app.onPhone ? words.restoreHelp : words.restoreHelpDesktop}
      testid="import-backup"
    />
  </div>
  <div class="panel divided">
    <Entry icon="trash" danger label={words.erase} data-testid="erase" onclick={() => (erasing = true)} />
  </div>
</Screen>
{#if erasing}
  <Sheet title={words.erase} testid="erase-sheet" onclose={() => (erasing = false)}>
    <Confirm question={words.confirmErase} verb={words.erase} action={erase} oncancel={() => (erasing = false)} />
  </Sheet>
{/if}
