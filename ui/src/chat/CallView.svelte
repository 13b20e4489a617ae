<script lang="ts">
  import { cardOf, creditOf, serverOf } from "../cards/data";
  import ResultCard from "../cards/ResultCard.svelte";
  import { skillName, t } from "../lib/i18n/language.svelte";
  import { findNamed, messageText } from "../lib/i18n/messages";
  import { placeFor } from "../lib/i18n/places";
  import { isWebLink } from "../lib/links";
  import { type Call, openCall, openQuestion } from "../lib/turn";
  import Icon from "../widgets/Icon.svelte";
  import type { IconName } from "../widgets/icons";
  import PlaceButton from "../widgets/PlaceButton.svelte";
  import { skillIcon } from "../widgets/skill-icons";
  import SystemSettingsButton from "../widgets/SystemSettingsButton.svelte";
  import CallDetails from "./CallDetails.svelte";
  import Steps from "./Steps.svelte";
  import Undo from "./Undo.svelte";

  interface Props {
    call: Call;
    run: string;
    live: boolean;
    folded: boolean;
    /** The calls whose results the reply tells. */
    inReply?: string[];
  }

  const { call, run, live, folded, inReply = [] }: Props = $props();
  let open = $state(false);
  const { result, skill, worker } = $derived(call);
  const isInReply = $derived(inReply.includes(call.id));
  const card = $derived(isInReply ? undefined : cardOf(skill, result));
  const credit = $derived(creditOf(result?.data));
  const innermost = $derived((worker && openCall(worker)) ?? call);
  const needsUser = $derived(innermost.approval !== undefined || openQuestion(innermost) !== undefined);
  const status = $derived.by(() => {
    if (!result) return !live ? "paused" : needsUser ? "waiting" : "running";
    if (call.recovered) return "looked";
    return result.status === "error" && findNamed(call.said, ["run-stopped"]) ? "stopped" : result.status;
  });
  // Folding hides only what went well and cannot be taken back.
  const headed = $derived(!folded || status !== "ok" || result?.undoable);
  // The reply says what to do about a guess that the user turned down.
  const isTurnedDown = $derived(!!call.guess && Reflect.get(Object(result?.data), "cause") === "declined");
  // The text of a pack or of the skill finder is for the model, and a worker's is folded into the reply.
  const showsText = $derived(
    status === "ok"
      ? !folded && !isInReply && !skill.startsWith("pack_") && skill !== "find_skills"
      : status !== "stopped" && status !== "looked" && !isTurnedDown,
  );
  const summary = $derived(
    card || call.approval || (isInReply && !open) ? undefined : (worker?.request ?? call.summary),
  );
  const name = $derived(serverOf(result?.data) ?? skillName(skill));

  const MARKS: Partial<Record<typeof status, IconName>> = {
    running: "spinner",
    paused: "paused",
    stopped: "stop",
    looked: "search",
    error: "close",
    denied: "denied",
    timeout: "clock",
    unknown: "warning",
  };
</script>

{#if headed || card || credit || worker}
  <div class={["call", { undone: call.undone }]} data-testid="step" data-skill={skill} data-status={status}>
    {#if headed}
      <div class="head">
        <button class="grow" aria-expanded={open} data-testid="step-details" onclick={() => (open = !open)}>
          <span class="mark {status}"><Icon name={MARKS[status] ?? skillIcon(skill)} size={16} /></span>
          <span class="grow">
            <span class="title">
              <span class="name">
                {status === "running" ? t("turn-calling", { skill }) : name}
                {#if status === "ok"}<span class="ok"><Icon name="check" size={15} /></span>{/if}
              </span>
              <span class={status === "ok" || status === "running" ? "unseen" : `note ${status}`}>
                {t(`status-${status}`)}
              </span>
              {#if call.edited}<span class="badge">{t("turn-edited")}</span>{/if}
            </span>
            {#if summary}<span class={["summary note", { clamp: !open }]}>{summary}</span>{/if}
          </span>
        </button>
        <Undo {call} {run} />
      </div>
      {#if open}<CallDetails {call} />{/if}
      {#each call.questions as { text, answer }, index (index)}
        <p data-testid="question">{text}</p>
        {#if answer}<p class="bubble">{answer}</p>{/if}
      {/each}
    {/if}

    {#if worker}
      <div class={["worker", { nested: headed }]} data-testid="worker">
        <Steps turn={worker} live={live && !result} {folded} {inReply} />
        {#if live && !result && !worker.ended && innermost === call}<p class="note">{t("turn-thinking")}</p>{/if}
      </div>
    {/if}
    {#if result && card}
      <ResultCard {card} text={result.text} undone={call.undone} />
    {:else if result && !open && showsText}
      <p class={["text", { clamp: status === "ok" }]} data-testid="result">{result.text}</p>
    {/if}
    {#if result && status !== "ok" && status !== "looked"}
      <div class="inset"><SystemSettingsButton {result} /><PlaceButton place={placeFor(call.said)} /></div>
    {/if}
    {#if credit?.url && isWebLink(credit.url)}
      <a class="credit note" href={credit.url}>{messageText(credit.message, credit.text)}</a>
    {:else if credit}
      <p class="credit note">{messageText(credit.message, credit.text)}</p>
    {/if}
  </div>
{/if}

<style>
  .call,
  .worker {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
  }
  .nested {
    margin-inline-start: 13px;
    padding-inline-start: 0.75rem;
    border-inline-start: 2px solid var(--line);
  }
  .head,
  .head > button {
    display: flex;
    align-items: flex-start;
    gap: 10px;
  }
  .head {
    flex-wrap: wrap;
    justify-content: flex-end;
    row-gap: 0;
  }
  .head > button {
    flex-basis: 7.5rem;
    padding-block: 8px 0;
  }
  .title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.375rem;
    min-height: 28px;
  }
  .name {
    display: flex;
    align-items: center;
    gap: 6px;
    font-size: 0.9375rem;
    font-weight: 500;
  }
  .summary:not(.clamp) {
    display: block;
  }
  .undone .summary,
  .undone .text {
    text-decoration: line-through;
  }
  .undone :global(.panel) {
    border-style: dashed;
    background: none;
    text-decoration: line-through;
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: 50%;
    background: var(--sunken);
  }
  .ok,
  .running,
  .waiting {
    color: var(--accent);
  }
  .error,
  .timeout {
    color: var(--danger);
  }
  .looked {
    color: var(--muted);
  }
  .denied,
  .unknown {
    color: var(--warning);
  }
  .mark:is(.ok, .running, .waiting) {
    background: var(--accent-soft);
  }
  .mark:is(.error, .timeout) {
    background: var(--danger-soft);
  }
  .mark:is(.denied, .unknown) {
    background: var(--warning-soft);
  }
  .text,
  .inset {
    margin-inline-start: 38px;
  }
  .text {
    font-size: 0.875rem;
    white-space: pre-line;
  }
  .credit {
    display: flex;
    align-items: center;
    justify-self: end;
    min-height: var(--target);
    margin-block: -8px -12px;
    padding-block: 8px;
    padding-inline: 0.5rem;
    font-size: 0.75rem;
    text-decoration: none;
  }
</style>
