<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import BusyButton from "../widgets/BusyButton.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Empty from "../widgets/Empty.svelte";
  import Icon from "../widgets/Icon.svelte";
  import IconButton from "../widgets/IconButton.svelte";
  import Screen from "../widgets/Screen.svelte";
  import Switch from "../widgets/Switch.svelte";
  import AddServer from "./AddServer.svelte";

  const app = useApp();
  const { backend, notice, signIns } = app;
  const words = $derived(t().servers);
  const servers = new Query(notice, () => {
    void app.dataVersion;
    return backend.servers();
  });
  const arriving = $derived(
    [...signIns.pending.keys()].filter((name) => !servers.value?.some((row) => row.name === name)),
  );
  let adding = $state(false);
  let removing = $state<string>();

  /** Any other address is a command. */
  const isHttp = (address: string) => /^https?:\/\//.test(address);

  async function signIn(name: string) {
    await notice.attempt(async () => {
      if (await signIns.follow(name, backend.signInServer(name))) notice.say(t().servers.signedIn(name));
    });
    app.dataVersion++;
  }

  async function remove(name: string) {
    await servers.change(() => backend.removeServer(name));
    removing = undefined;
  }
</script>

<Screen title={words.title}>
  <p class="note">{words.intro}</p>
  {#each servers.value ?? [] as { name, address, enabled, skills } (name)}
    <section class="panel" aria-label={name} data-testid="server" data-name={name}>
      <Switch
        label={name}
        help={address}
        checked={enabled}
        testid="enable-server"
        onchange={(on) => servers.change(() => backend.enableServer(name, on))}
      />
      <div class="foot row">
        <p class="grow"><span class="badge">{words.tools(skills.length)}</span></p>
        {#if isHttp(address)}
          <BusyButton class="button quiet" data-testid="sign-in" action={() => signIn(name)}>{words.signIn}</BusyButton>
        {/if}
        <IconButton
          icon="trash"
          size={18}
          class="note"
          label={t().removeNamed(name)}
          data-testid="remove-server"
          onclick={() => (removing = name)}
        />
      </div>
      {#if signIns.pending.has(name)}
        <p class="callout" role="status" data-testid="signing-in"><Icon name="external" />{words.signingIn}</p>
      {/if}
      {#if removing === name}
        <Confirm
          question={words.confirmRemove}
          verb={t().remove}
          action={() => remove(name)}
          oncancel={() => (removing = undefined)}
        />
      {/if}
    </section>
  {:else}
    {#if servers.value && arriving.length === 0}<Empty icon="plug" text={words.none} />{/if}
  {/each}
  {#each arriving as name (name)}
    <section class="panel" aria-label={name} data-testid="arriving-server">
      <p>{name}</p>
      <p class="callout"><Icon name="spinner" />{words.signingIn}</p>
    </section>
  {/each}
  {#snippet footer()}
    <button class="button primary" data-testid="add-server" onclick={() => (adding = true)}>
      <Icon name="plus" />{words.add}
    </button>
  {/snippet}
</Screen>
{#if adding}<AddServer onclose={() => (adding = false)} />{/if}

<style>
  .foot {
    margin-block: -0.5rem;
  }
</style>
