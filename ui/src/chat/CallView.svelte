<script lang="ts">
  import { cardOf, creditOf } from "../cards/data";
  import ResultCard from "../cards/ResultCard.svelte";
  import { skillName, t } from "../lib/i18n/language.svelte";
  import { isWebLink } from "../lib/markdown";
  import { type Call, openQuestion } from "../lib/turn";
  import Icon from "../widgets/Icon.svelte";
  import type { IconName } from "../widgets/icons";
  import ApprovalCard from "./ApprovalCard.svelte";
  import Undo from "./Undo.svelte";

  const { call, run, live, folded }: { call: Call; run: string; live: boolean; folded: boolean } = $props();
  const { result, skill } = $derived(call);
  const card = $derived(cardOf(skill, result));
  const credit = $derived(creditOf(result?.data));
  const needsUser = $derived(call.approval !== undefined || openQuestion(call) !== undefined);
  const status = $derived(result?.status ?? (!live ? "paused" : needsUser ? "waiting" : "running"));
  // Folding hides only what went well and cannot be taken back.
  const headed = $derived(!folded || status !== "ok" || result?.undoable);
  let open = $state(false);

  const MARKS: Record<typeof status, IconName> = {
    running: "spinner",
    waiting: "paused",
    paused: "paused",
    ok: "done",
    error: "failed",
    denied: "denied",
    timeout: "clock",
    unknown: "warning",
  };
  const json = (value: unknown) => JSON.stringify(value, null, 2);
</script>

{#if headed || card || credit}
  <div class={["call", { undone: call.undone }]} data-testid="step" data-skill={skill} data-status={status}>
    {#if headed}
      <div class="head">
        <button class="grow" aria-expanded={open} onclick={() => (open = !open)}>
          <span class="mark {status}"><Icon name={MARKS[status] ?? "warning"} /></span>
          <span class="grow">
            <span class="name">
              {status === "running" ? t().turn.calling({ skill, name: skillName(skill) }) : skillName(skill)}
            </span>
            <span class={status === "ok" || status === "running" ? "unseen" : `note ${status}`}>
              {t().status[status]}
            </span>
            {#if call.summary && !call.approval}<span class={["summary note", { clamp: !open }]}>
                {call.summary}
              </span>{/if}
          </span>
        </button>
        <Undo {call} {run} />
      </div>
      {#if open}
        <div class="inset raw" data-testid="raw">
          <p class="note">{t().turn.arguments} · <code>{skill}</code></p>
          <pre>{json(call.args)}</pre>
          {#if result}
            <p class="note">{t().turn.result}</p>
            <pre>{result.text}</pre>
            <pre>{json(result.data)}</pre>
          {/if}
        </div>
      {/if}
      {#each call.questions as { text, answer }, index (index)}
        <p data-testid="question">{text}</p>
        {#if answer}<p class="bubble">{answer}</p>{/if}
      {/each}
    {/if}

    {#if call.approval && live}
      {#key call.approval.summary}<ApprovalCard approval={call.approval} {run} callId={call.id} />{/key}
    {:else if result && card}
      <ResultCard {card} text={result.text} {run} />
    {:else if result && !open && !(folded && result.undoable)}
      <p class={["inset text", { clamp: status === "ok" }]} data-testid="result">{result.text}</p>
    {/if}
    {#if credit?.url && isWebLink(credit.url)}
      <a class="credit note" href={credit.url}>{credit.text}</a>
    {:else if credit}
      <p class="credit note">{credit.text}</p>
    {/if}
  </div>
{/if}

<style>
  .call,
  .raw {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
  }
  .head,
  .head > button {
    display: flex;
    align-items: flex-start;
    gap: 0.625rem;
  }
  .head > button {
    padding-block: 0.625rem 0.125rem;
  }
  .name {
    margin-inline-end: 0.25rem;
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
    padding-top: 0.125rem;
    color: var(--muted);
  }
  .mark.ok {
    color: var(--accent);
  }
  .error,
  .timeout {
    color: var(--danger);
  }
  .denied,
  .unknown {
    color: var(--warning);
  }
  .inset {
    margin-inline-start: 1.875rem;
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
    margin-block: -0.625rem;
    padding-inline: 0.5rem;
    font-size: 0.75rem;
  }
</style>
