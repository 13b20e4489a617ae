<script lang="ts">
  import { cardOf } from "../cards/data";
  import { dotted, listed, seconds } from "../lib/format";
  import { t } from "../lib/i18n/language.svelte";
  import { areStillOffered } from "../lib/readings";
  import { callsOf, millisecondsOf, openCall, thoughtsOf, type Turn } from "../lib/turn";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";
  import CallView from "./CallView.svelte";
  import Choices from "./Choices.svelte";
  import Ending from "./Ending.svelte";
  import Proposals from "./proposals/Proposals.svelte";
  import Remembered from "./Remembered.svelte";
  import RemoteWait from "./RemoteWait.svelte";
  import Reply from "./Reply.svelte";
  import Request from "./Request.svelte";
  import SaveRecipe from "./SaveRecipe.svelte";
  import Steps from "./Steps.svelte";
  import { tellingOf } from "./telling";
  import TurnFooter from "./TurnFooter.svelte";

  const { turn }: { turn: Turn } = $props();
  const { chat } = useApp();
  const live = $derived(chat.isActive(turn));
  const streamed = $derived(live && turn.reply === undefined ? chat.streams.shown.get(turn.run) : undefined);
  const waiting = $derived(live && (turn.stopping || (!openCall(turn) && turn.reply === undefined && !streamed)));
  const foldable = $derived(turn.ended === "completed" && turn.steps.length > 1);
  // A direct call cannot be marked as outside text, so such text is never sent in one.
  const offersChoices = $derived(
    turn.readings.length > 0 && turn.ended === "completed" && !turn.outside && areStillOffered(turn, chat.turns),
  );
  const telling = $derived(tellingOf(turn, offersChoices));
  const documents = $derived(
    callsOf(turn).flatMap(({ id, skill, result }) => {
      const card = cardOf(skill, result);
      if (card?.skill !== "read_file" && card?.skill !== "read_image") return [];
      const { name, page, pages } = card.data;
      return [{ id, name: dotted(name, pages > 1 && t("cards-page", { page, pages })) }];
    }),
  );
  const remoteModels = $derived(
    new Set(thoughtsOf(turn).flatMap(({ tier, model }) => (tier === "remote" ? [model] : []))),
  );
  const took = $derived(millisecondsOf(turn));
  let unfolded = $state(false);
</script>

<article
  aria-current={turn.run === chat.found || undefined}
  data-testid="turn"
  data-state={chat.isInterrupted(turn) ? "interrupted" : (turn.ended ?? "active")}
>
  <Request {turn} />
  {#if foldable}
    <button class="fold row note" aria-expanded={unfolded} data-testid="fold" onclick={() => (unfolded = !unfolded)}>
      {dotted(
        t("turn-steps", { count: turn.steps.filter((step) => step.kind === "call").length }),
        !!took && seconds(took),
      )}
      <span class={{ unfolded }}><Icon name="next" size={14} /></span>
    </button>
  {/if}
  <Steps {turn} {live} folded={foldable && !unfolded} inReply={telling.inReply} />

  <Reply {turn} {telling} {streamed} />
  {#if offersChoices}<Choices readings={turn.readings} />{/if}

  {#each turn.noticed as call (call.id)}
    {#if call.result?.status === "ok"}
      <Remembered {call} run={turn.run} />
    {:else if call.approval || call.result}
      <CallView {call} run={turn.run} {live} folded={false} />
    {/if}
  {/each}
  {#each live ? [] : documents as { id, name } (id)}
    <Proposals run={turn.run} callId={id} name={documents.length > 1 ? name : undefined} />
  {/each}
  {#if turn.ended === "completed" && !turn.replayed && turn.run === chat.latestOnScreen}<SaveRecipe {turn} />{/if}
  <Ending {turn} />
  {#if remoteModels.size > 0 && !waiting}
    <p class="remote row note" data-testid="remote-turn">
      <Icon name="cloud" size={15} />{t("turn-remote", { model: listed([...remoteModels]) })}
    </p>
  {/if}
  <TurnFooter {turn} {waiting} />
  {#if turn.run === chat.active?.run && chat.silentModel !== undefined}
    <RemoteWait run={turn.run} model={chat.silentModel} />
  {/if}
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }
  [aria-current] {
    border-radius: var(--radius);
    outline: 2px solid var(--accent);
    outline-offset: 8px;
  }
  .fold {
    gap: 0.25rem;
    width: fit-content;
    margin-block: -0.375rem;
    font-weight: 500;
  }
  .unfolded {
    transform: rotate(90deg);
  }
  .remote {
    gap: 0.375rem;
    font-size: 0.8125rem;
  }
</style>
