<script lang="ts">
  import { t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import ModelCard from "./ModelCard.svelte";
  import Screen from "./Screen.svelte";

  const app = useApp();
  const models = new Query(app.notice, () => {
    // A download may have been started on an earlier visit to this screen.
    void app.downloads.pulling;
    return app.backend.models();
  });

  async function change(action: () => Promise<unknown>) {
    await models.change(action);
    await app.refresh();
  }
</script>

<Screen title={t().models.title}>
  <p class="note">{t().models.intro}</p>
  {#each models.value ?? [] as model (model.id)}<ModelCard {model} {change} />{/each}
  <button class="button quiet" onclick={() => app.navigation.go("settings")}>{t().models.remote}</button>
</Screen>
