<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { isSubmitKey } from "../lib/keys";
  import { MAX_UPLOAD_BYTES, UPLOAD_TYPES } from "../lib/uploads";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import IconButton from "../widgets/IconButton.svelte";

  const { chat, notice } = useApp();
  const prompt = $derived(chat.asking ? t().composer.answer : t().composer.request);
  let picker: HTMLInputElement;

  function submit(event: Event) {
    event.preventDefault();
    void chat.submit();
  }

  function attach() {
    for (const file of picker.files ?? []) {
      if (file.size > MAX_UPLOAD_BYTES) notice.fail(t().composer.tooLarge(file.name));
      else chat.files = [...chat.files, file];
    }
    // Lets the same file be picked again.
    picker.value = "";
  }
</script>

<form onsubmit={submit}>
  {#each chat.files as file (file)}
    <div class="file row note">
      <Icon name="file" size={18} />
      <span class="grow">{file.name}</span>
      <IconButton
        icon="close"
        size={16}
        label={t().composer.detach(file.name)}
        onclick={() => (chat.files = chat.files.filter((other) => other !== file))}
      />
    </div>
  {/each}
  <div class="line">
    <input bind:this={picker} type="file" accept={UPLOAD_TYPES} multiple hidden data-testid="files" onchange={attach} />
    <IconButton icon="plus" label={t().composer.attach} disabled={!!chat.asking} onclick={() => picker.click()} />
    <div class="text grow" data-text={chat.draft}>
      <textarea
        bind:value={chat.draft}
        rows="1"
        enterkeyhint="send"
        placeholder={prompt}
        aria-label={prompt}
        data-testid="composer"
        onkeydown={(event) => isSubmitKey(event) && submit(event)}></textarea>
    </div>
    {#if chat.active}
      {const { run, stopping } = $derived(chat.active)}
      <IconButton
        icon="stop"
        class={{ primary: !chat.asking }}
        label={t().composer.stop}
        disabled={stopping}
        data-testid="stop"
        onclick={() => chat.stop(run)}
      />
    {/if}
    {#if !chat.active || chat.asking}
      <IconButton
        icon="up"
        type="submit"
        class="primary"
        label={t().composer.send}
        disabled={!chat.canSubmit}
        data-testid="send"
      />
    {/if}
  </div>
</form>

<style>
  form {
    width: calc(min(100%, var(--column)) - 1.5rem);
    margin: 0.375rem auto 0.75rem;
    padding: 0.25rem;
    border: 1px solid var(--line);
    border-radius: 1.7rem;
    background: var(--surface);
    box-shadow: 0 1px 8px rgb(0 0 0 / 5%);
  }
  form:focus-within {
    border-color: var(--accent);
  }
  .file {
    padding-inline-start: 0.8rem;
  }
  .line {
    display: flex;
    align-items: flex-end;
  }
  /* An unseen copy of the text sets the height, so the field grows without being measured. */
  .text {
    position: relative;
  }
  .text::after {
    content: attr(data-text) " ";
    display: block;
    max-height: 30dvh;
    overflow: hidden;
    visibility: hidden;
    white-space: pre-wrap;
  }
  .text::after,
  textarea {
    padding: 0.625rem 0.5rem 0.625rem 0.125rem;
  }
  textarea {
    position: absolute;
    width: 100%;
    height: 100%;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
  }
</style>
