<!-- It never takes the focus: a key meant for the composer must not approve anything. Key it by `approval.seq`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Choice } from "../lib/generated";
  import { skillName, t } from "../lib/i18n/language.svelte";
  import { worksApp } from "../lib/screen";
  import type { Approval, Call } from "../lib/turn";
  import RoutineReads from "../library/RoutineReads.svelte";
  import { useApp } from "../state/app.svelte";
  import { Arming } from "../widgets/arming.svelte";
  import Icon from "../widgets/Icon.svelte";
  import IconButton from "../widgets/IconButton.svelte";
  import { skillIcon } from "../widgets/skill-icons";
  import Guess from "./Guess.svelte";

  interface Props {
    approval: Approval;
    call: Call;
    run: string;
    onedit?: () => void;
    /** Shows the action, in place of its summary. */
    children?: Snippet;
    /** Stays in view above the buttons. */
    below?: Snippet;
    /** These replace the word and the work of the button that allows the action. */
    verb?: string;
    onallow?: () => Promise<void>;
    /** It cannot be allowed just now. */
    held?: boolean;
  }

  const { approval, call, run, onedit, children, below, verb, onallow, held }: Props = $props();
  const app = useApp();
  const { backend, notice } = app;
  const { summary, reason, cause } = $derived(approval);
  const explains = $derived(cause === "system_prompt");
  const guess = $derived(explains ? undefined : call.guess);
  /** With a guess, the question is whether Atlan has understood. "Always" is about permission, so it keeps those words. */
  const checks = $derived(!!guess && cause !== "ask");
  const title = $derived(t(explains ? "system-prompt-title" : checks ? "guess-title" : "approval-title"));
  const choices: Choice[] = $derived.by(() => {
    if (explains && app.promptsOnlyContinue) return ["once"];
    return cause === "ask" && !worksApp(call.skill) ? ["deny", "always", "once"] : ["deny", "once"];
  });
  const task = $derived(
    call.skill === "routine_set" && (call.answered?.task ?? Reflect.get(Object(call.args), "task")),
  );
  const arming = new Arming();
  let busy = $state(false);

  function wordFor(choice: Choice): string {
    if (explains) return t(`system-prompt-${choice}`);
    return checks ? t(`guess-${choice}`) : t(`approval-${choice}`);
  }

  async function choose(choice: Choice) {
    if (busy || !arming.ready) return;
    busy = true;
    await notice.attempt(choice === "once" && onallow ? onallow : () => backend.approve(run, call.id, choice));
    busy = false;
  }
</script>

<section aria-label={title} data-testid="approval" data-cause={cause}>
  <div class="head row">
    <span class="tile"><Icon name={skillIcon(call.skill)} /></span>
    <div class="grow">
      <h2>{title}</h2>
      <p class="note">{skillName(call.skill)}</p>
    </div>
    {#if onedit && !explains && !worksApp(call.skill)}
      <IconButton icon="edit" size={20} class="quiet" label={t("edit")} data-testid="edit-call" onclick={onedit} />
    {/if}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long action scrolls, also by keyboard) -->
  <div class="body stack" tabindex="0">
    {#if cause === "outside_text" || cause === "unknown_outcome"}
      <p class="callout wary" data-testid="approval-warning"><Icon name="warning" />{t(`approval-${cause}`)}</p>
    {/if}
    {#if children}{@render children()}{:else}<p class="summary" data-testid="approval-summary">{summary}</p>{/if}
    {#if task && !explains}<RoutineReads {task} />{/if}
    {#if guess}
      {#if !call.edited}<Guess {guess} {call} {run} />{/if}
    {:else if reason && !explains}
      <p class="note">{t("approval-reason", { reason })}</p>
    {/if}
  </div>
  {@render below?.()}
  <div class="actions fill">
    {#each choices as choice (choice)}
      <button
        type="button"
        class={["button", { primary: choice === "once" }]}
        disabled={busy || !arming.ready || (held && choice !== "deny")}
        data-testid="approve-{choice}"
        onclick={() => choose(choice)}
      >
        {(choice === "once" && verb) || wordFor(choice)}
      </button>
    {/each}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-height: 0;
  }
  .head {
    gap: 0.75rem;
  }
  h2 {
    font-size: 1rem;
    line-height: 1.3;
  }
  .body {
    gap: 0.5rem;
    min-height: 2rem;
    overflow-y: auto;
    /* A shadow shows while more of the action lies below; the first layer scrolls along and covers it at the end. */
    background:
      linear-gradient(var(--surface), var(--surface)) bottom / 100% 16px no-repeat local,
      radial-gradient(farthest-side at bottom, var(--edge), transparent) bottom / 100% 12px no-repeat;
  }
  .summary {
    font-size: 1.0625rem;
    font-weight: 500;
    line-height: 1.4;
    white-space: pre-wrap;
  }
  .actions button {
    padding-inline: 12px;
    transition: opacity 0.2s;
  }
</style>
