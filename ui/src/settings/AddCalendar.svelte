<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import Field from "../widgets/Field.svelte";
  import Form from "../widgets/Form.svelte";
  import Sheet from "../widgets/Sheet.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const app = useApp();
  const words = $derived(t().calendars);
  const form = $state({ name: "", url: "" });

  async function add() {
    await app.backend.addSubscription(form.name.trim() || null, form.url.trim());
    app.dataVersion++;
    onclose();
  }
</script>

<Sheet title={words.add} testid="calendar-sheet" {onclose}>
  <Form verb={words.subscribe} valid={form.url.trim() !== ""} action={add}>
    <Field
      label={words.address}
      testid="calendar-address"
      inputmode="url"
      exact
      focus
      placeholder="webcal://"
      help={words.addressHelp}
      bind:value={form.url}
    />
    <Field label={words.name} testid="calendar-name" placeholder={t().optional} bind:value={form.name} />
  </Form>
</Sheet>
