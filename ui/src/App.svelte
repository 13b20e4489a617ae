<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import ChatScreen from "./chat/ChatScreen.svelte";
  import type { Backend } from "./lib/backend";
  import { language, t } from "./lib/i18n/language.svelte";
  import { belongsToIme } from "./lib/keys";
  import { isWebLink } from "./lib/markdown";
  import Audit from "./screens/Audit.svelte";
  import Menu from "./screens/Menu.svelte";
  import Models from "./screens/Models.svelte";
  import Permissions from "./screens/Permissions.svelte";
  import Settings from "./screens/Settings.svelte";
  import { App, provideApp } from "./state/app.svelte";
  import Toast from "./widgets/Toast.svelte";

  const { backend }: { backend: Backend } = $props();
  const app = provideApp(new App(untrack(() => backend)));
  const { navigation, notice } = app;
  const wide = new MediaQuery("min-width: 56rem");
  const drawer = $derived(!wide.current && navigation.screen === "menu");

  onMount(() => void app.start());

  $effect(() => {
    document.documentElement.lang = language.locale;
  });

  /** The web view must never leave the app, whichever way a link is activated. */
  function onLink(event: MouseEvent) {
    const url = event.target instanceof Element && event.target.closest("a")?.href;
    if (!url) return;
    event.preventDefault();
    if (event.type === "click" && isWebLink(url)) void notice.attempt(() => backend.openLink(url));
  }

  function onkeydown(event: KeyboardEvent) {
    if (drawer && event.key === "Escape" && !belongsToIme(event)) navigation.go("chat");
  }
</script>

<svelte:window onpopstate={() => navigation.onPopState()} {onkeydown} />
<svelte:document
  onclick={onLink}
  onauxclick={onLink}
  oncontextmenu={onLink}
  onvisibilitychange={() => document.visibilityState === "visible" && app.wake()}
/>

<div class="app">
  {#if wide.current || drawer}
    <aside class={{ drawer }}><Menu modal={drawer} /></aside>
  {/if}
  {#if drawer}
    <button class="scrim" aria-label={t().close} onclick={() => navigation.go("chat")}></button>
  {/if}
  <main inert={drawer}>
    {#if navigation.screen === "models"}
      <Models />
    {:else if navigation.screen === "permissions"}
      <Permissions />
    {:else if navigation.screen === "audit"}
      <Audit />
    {:else if navigation.screen === "settings"}
      <Settings />
    {:else}
      <ChatScreen wide={wide.current} />
    {/if}
  </main>
  <Toast />
</div>

<style>
  .app {
    position: relative;
    display: flex;
    height: var(--app-height, 100dvh);
  }
  main,
  aside {
    display: flex;
    flex-direction: column;
    padding: env(safe-area-inset-top) 0 env(safe-area-inset-bottom);
  }
  main {
    flex: 1;
    min-width: 0;
    padding-inline: env(safe-area-inset-left) env(safe-area-inset-right);
  }
  aside {
    width: min(19rem, 85vw);
    padding-left: env(safe-area-inset-left);
    border-right: 1px solid var(--line);
    background: var(--surface);
  }
  .drawer {
    position: absolute;
    z-index: 2;
    inset: 0 auto 0 0;
    animation: slide 0.18s ease-out;
  }
  .scrim {
    position: absolute;
    z-index: 1;
    inset: 0;
    width: 100%;
    background: rgb(0 0 0 / 45%);
  }
  @keyframes slide {
    from {
      transform: translateX(-100%);
    }
  }
</style>
