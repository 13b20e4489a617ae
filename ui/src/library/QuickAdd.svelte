<!-- Adds one item after another. The field is free for the next at once, and keeps the keyboard. -->
<script lang="ts">
  import type { ListRow } from "../lib/generated";
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import IconButton from "../widgets/IconButton.svelte";
  import { addition, linesOf, perform } from "./actions";
  import { listName } from "./kinds";
  import { Unsaved } from "./unsaved.svelte";

  /** It only ever parts the items of a list, while a comma may stand within one. */
  const LIST_COMMA = "、";
  /** Not the one in "1,000". */
  const COMMA = /，|,(?!\d)/;
  const { list }: { list: ListRow } = $props();
  const app = useApp();
  const { values } = new Unsaved(app.unsent, "quick-add", { text: "" });
  const label = $derived(t("library-add-to", { list: listName(list.name) }));
  let field: HTMLInputElement;
  let earlier: Promise<unknown> = Promise.resolve();

  /** The text about whose commas the user is being asked. */
  let asked = $state<string>();
  const itemsIn = (text: string) => text.split(LIST_COMMA).flatMap(linesOf);
  const parts = $derived(itemsIn(values.text));
  const atCommas = $derived(parts.flatMap((part) => part.split(COMMA)).flatMap(linesOf));

  function add(text: string) {
    const items = itemsIn(text);
    const call = addition(items, list.list);
    [values.text, asked] = ["", undefined];
    field.focus();
    if (items.length === 0) return;
    // One at a time, so that they keep their order.
    earlier = earlier.then(async () => {
      if (!(await app.notice.attempt(() => perform(app, call))))
        values.text = `${items.join(LIST_COMMA)} ${values.text}`.trim();
    });
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (atCommas.length <= parts.length) return add(values.text);
    // A toast would cover the buttons.
    app.notice.dismiss();
    asked = values.text;
  }

  /** The field would run the lines together. */
  function onpaste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (linesOf(pasted).length < 2) return;
    event.preventDefault();
    add(values.text.slice(0, field.selectionStart ?? 0) + pasted + values.text.slice(field.selectionEnd ?? 0));
  }
</script>

{#if asked === values.text}
  <div class="actions fill" role="group" aria-label={t("library-commas")}>
    <button class="button" data-testid="add-whole" onclick={() => add(values.text)}>
      {t("library-add-count", { count: parts.length })}
    </button>
    <button class="button primary" data-testid="add-parted" onclick={() => add(atCommas.join(LIST_COMMA))}>
      {t("library-add-count", { count: atCommas.length })}
    </button>
  </div>
{/if}
<form class="row" {onsubmit}>
  <input
    class="field grow"
    placeholder={t("library-todo-add")}
    aria-label={label}
    autocomplete="off"
    enterkeyhint="enter"
    data-testid="quick-add"
    bind:this={field}
    bind:value={values.text}
    {onpaste}
  />
  <IconButton
    type="submit"
    icon="plus"
    class="primary"
    {label}
    data-testid="add-item"
    onmousedown={(event) => event.preventDefault()}
  />
</form>

<style>
  .actions {
    flex-basis: 100%;
  }
  form {
    min-width: 0;
  }
  input {
    padding-inline: 1rem;
    border-radius: 1.5rem;
  }
</style>
