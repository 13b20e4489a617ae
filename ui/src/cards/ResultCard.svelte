<script lang="ts">
  import { clock, day, daysAway, dotted, fullDay, number } from "../lib/format";
  import { t } from "../lib/i18n/language.svelte";
  import Agenda from "./Agenda.svelte";
  import Clashes from "./Clashes.svelte";
  import { type Card, rowsLeftOut } from "./data";
  import Figure from "./Figure.svelte";
  import Logs from "./Logs.svelte";
  import Page from "./Page.svelte";
  import { rowsOf } from "./rows";
  import Rows from "./Rows.svelte";
  import Todos from "./Todos.svelte";
  import Weather from "./Weather.svelte";

  const { card, text, undone }: { card: Card; text: string; undone?: boolean } = $props();
  const more = $derived(rowsLeftOut(card.data));
  const money = (value: number) => number(value, { maximumFractionDigits: Math.abs(value) < 1 ? 6 : 2 });
</script>

<div class="panel" data-testid="card">
  {#if card.skill === "calculate"}
    <Figure above={`${card.data.expression} =`} value={String(card.data.value)} />
  {:else if card.skill === "convert_units"}
    <!-- Only the text names the units. -->
    <Figure value={text} />
  {:else if card.skill === "date_time"}
    {#if typeof card.data.days_away === "number"}
      <Figure above={fullDay(card.data.local)} value={daysAway(card.data.days_away)} />
    {:else}
      <Figure above={fullDay(card.data.local)} value={clock(card.data.local)} below={card.data.zone} />
    {/if}
  {:else if card.skill === "exchange_rate"}
    {const { from, to, amount, rate, value, date } = $derived(card.data)}
    <Figure
      above={`${money(amount)} ${from} =`}
      value={`${money(value)} ${to}`}
      below={dotted(
        amount !== 1 && `1 ${from} = ${number(rate, { maximumSignificantDigits: 6 })} ${to}`,
        date && day(date),
      )}
    />
  {:else if card.skill === "weather"}
    <Weather data={card.data} />
  {:else if card.skill === "logs_query"}
    <Logs data={card.data} />
  {:else if card.skill === "read_page"}
    <Page data={card.data} />
  {:else if card.skill === "calendar_query" && (card.data.events.length > 0 || card.data.reminders?.length)}
    <Agenda events={card.data.events} reminders={card.data.reminders ?? []} />
  {:else if (card.skill === "todo_list" || card.skill === "todo_add") && card.data.items.length > 0}
    <Todos items={card.data.items} />
  {:else}
    <Rows rows={rowsOf(card)} whenEmpty={text} {undone} />
  {/if}
  {#if (card.skill === "calendar_add" || card.skill === "calendar_update") && card.data.clashes?.length}
    <Clashes events={card.data.clashes} />
  {/if}
  {#if more > 0}<p class="note">{t("cards-more", { count: more })}</p>{/if}
</div>

<style>
  div {
    overflow: hidden;
  }
</style>
