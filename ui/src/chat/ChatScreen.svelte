<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import IconButton from "../widgets/IconButton.svelte";
  import Announcer from "./Announcer.svelte";
  import Composer from "./Composer.svelte";
  import Transcript from "./Transcript.svelte";
  import Welcome from "./Welcome.svelte";

  const { wide }: { wide: boolean } = $props();
  const { chat, navigation } = useApp();
</script>

<header class={wide ? "unseen" : "bar-top"}>
  {#if !wide}<IconButton icon="menu" label={t().menu.open} onclick={() => navigation.go("menu")} />{/if}
  <h1>Atlan</h1>
  {#if !wide}<IconButton icon="compose" label={t().menu.newChat} onclick={() => chat.open()} />{/if}
</header>
{#if chat.loading}
  <div class="grow"></div>
{:else if chat.turns.length === 0}
  <Welcome />
{:else}
  {#key chat.id}<Transcript />{/key}
{/if}
<Composer />
<Announcer />

<style>
  h1 {
    text-align: center;
  }
</style>
