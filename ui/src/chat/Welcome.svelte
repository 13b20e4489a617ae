<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import Icon from "../widgets/Icon.svelte";

  const app = useApp();

  function suggest(text: string) {
    // What the user has typed is never thrown away; the suggestion joins it instead.
    const typed = app.chat.draft.trim();
    app.chat.draft = typed ? `${typed} ${text}` : text;
    if (!typed) void app.chat.submit();
  }
</script>

<section data-testid="welcome">
  <div class="greeting">
    <svg viewBox="192 170 640 660" width="56" height="56" aria-hidden="true">
      <path d="M268 756 458 300Q512 176 566 300L756 756" />
      <circle cx="512" cy="650" r="76" />
    </svg>
    <h2>{t().welcome.title}</h2>
    <p class="note">{t().welcome.body}</p>
  </div>
  {#if !app.modelReady}
    <button class="setup row" data-testid="set-up-model" onclick={() => app.navigation.go("models")}>
      <Icon name="chip" size={24} />
      <span class="grow"><strong>{t().welcome.setUp}</strong><span class="note">{t().welcome.noModel}</span></span>
      <Icon name="next" size={16} />
    </button>
  {/if}
  <div class="suggestions">
    {#each t().welcome.suggestions as text (text)}
      <button onclick={() => suggest(text)}>{text}</button>
    {/each}
  </div>
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.5rem;
    width: min(100%, var(--column));
    margin-inline: auto;
    padding: 0.25rem 0.75rem;
    overflow-y: auto;
  }
  section > * {
    flex: none;
  }
  .greeting {
    margin: auto;
    padding: 1rem;
    text-align: center;
  }
  path {
    fill: none;
    stroke: var(--accent);
    stroke-width: 108;
    stroke-linecap: round;
  }
  circle {
    fill: #f5b63a;
  }
  h2 {
    margin-block: 0.5rem 0.25rem;
    font-size: 1.5rem;
    letter-spacing: -0.02em;
  }
  .setup {
    gap: 0.75rem;
    padding: 0.75rem 0.875rem;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }
  .setup .note {
    display: block;
  }
  .suggestions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.5rem;
  }
  .suggestions button {
    padding: 0.625rem 0.875rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: 0.875rem;
    line-height: 1.35;
  }
</style>
