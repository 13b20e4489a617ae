<script lang="ts">
  import { maybe, object, string } from "../lib/shape";
  import { callsOf } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import type { Data } from "./data";

  type Item = Data<"todo_list">["items"][number];

  const { items, run }: { items: Item[]; run: string } = $props();
  const { chat } = useApp();
  const namesItem = object({ item: string, list: maybe(string) });
  const lists = $derived([...new Set(items.map((item) => item.list))]);

  // A tick comes from a later call's result, never from the tap, so a refusal or an undo shows truly.
  const ticks = $derived(
    chat.turns
      .slice(chat.turns.findIndex((turn) => turn.run === run) + 1)
      .flatMap(callsOf)
      .filter((call) => call.skill === "todo_done" && call.result?.status === "ok" && !call.undone)
      .map((call) => call.args)
      .filter(namesItem),
  );
  const isDone = ({ text, list }: Item) =>
    ticks.some((tick) => tick.item === text && (!tick.list || tick.list === list));

  function tick(event: MouseEvent, { text, list }: Item) {
    event.preventDefault();
    void chat.callSkill("todo_done", list ? { item: text, list } : { item: text });
  }
</script>

{#each lists as list (list)}
  <div>
    {#if list}<p class="note">{list}</p>{/if}
    {#each items.filter((item) => item.list === list) as item, index (index)}
      {const done = $derived(isDone(item))}
      <label class={["check", { done }]}>
        <input type="checkbox" checked={done} disabled={done} onclick={(event) => tick(event, item)} />
        {item.text}
      </label>
    {/each}
  </div>
{/each}

<style>
  .done {
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
