<!-- What the planner had to guess for a call, and a button for each other way that the guess could have gone. -->
<script lang="ts">
  import { dayAndClock } from "../lib/format";
  import type { Guess } from "../lib/guess";
  import { t } from "../lib/i18n/language.svelte";
  import { list, object, string } from "../lib/shape";
  import type { Call } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import { Arming } from "../widgets/arming.svelte";

  const hasItems = object({ items: list(string) });
  const { guess, call, run }: { guess: Guess; call: Call; run: string } = $props();
  const { backend, notice } = useApp();
  const arming = new Arming();
  /** In the summary, a comma too many is easy to miss. */
  const entries = $derived(hasItems(call.args) && call.skill === "todo_add" ? call.args.items : []);
  let busy = $state(false);

  async function take(args: Guess["others"][number]["args"]) {
    busy = true;
    await notice.attempt(() => backend.editCall(run, call.id, args));
    busy = false;
  }
</script>

{#if entries.length > 1}
  <ol data-testid="guess-entries">
    {#each entries as entry, index (index)}<li>{entry}</li>{/each}
  </ol>
{/if}
<p class="note" data-testid="guess">{t(`guess-about-${guess.about}`, { words: guess.text ?? "" })}</p>
{#if guess.others.length > 0}
  <div class="actions">
    {#each guess.others as { text, args }, index (index)}
      <button class="button" disabled={busy || !arming.ready} data-testid="guess-other" onclick={() => take(args)}>
        {t(`guess-other-${guess.about}`, { other: guess.about === "day" ? dayAndClock(text) : text })}
      </button>
    {/each}
  </div>
{/if}

<style>
  ol {
    margin: 0;
    padding-inline-start: 1.5rem;
    list-style: decimal;
  }
  button {
    text-align: start;
    overflow-wrap: anywhere;
  }
</style>
