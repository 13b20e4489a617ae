<script lang="ts">
  import type { SkillEffect, SkillRow } from "../lib/generated";
  import { language, skillName, t } from "../lib/i18n/language.svelte";
  import { useApp } from "../state/app.svelte";
  import { Query } from "../state/query.svelte";
  import DirectCall from "./DirectCall.svelte";
  import Screen from "./Screen.svelte";

  const { backend, notice } = useApp();
  const skills = new Query(notice, () => backend.skills());
  const effects = $derived(Object.keys(t().permissions.effect) as SkillEffect[]);

  /** The gate asks every time for deletes and sensitive skills, so offering "always" there would mislead. */
  function policiesOf({ effect, policy }: SkillRow) {
    const alwaysAsks = effect === "delete" || effect === "sensitive";
    return (["always", "ask", "never"] as const).filter((one) => !alwaysAsks || one === "never" || one === policy);
  }

  async function choose(skill: SkillRow, select: HTMLSelectElement) {
    const accepted = await skills.change(() => backend.setSetting(`skills.${skill.name}`, select.value || null));
    if (!accepted) select.value = skill.policy ?? "";
  }
</script>

<Screen title={t().permissions.title}>
  <p class="note">{t().permissions.intro}</p>
  {#each effects as effect (effect)}
    {const rows = $derived(skills.value?.filter((skill) => skill.effect === effect) ?? [])}
    {#if rows.length > 0}
      <h2>{t().permissions.effect[effect]}</h2>
      <div class="panel">
        <ul class="divided">
          {#each rows as skill (skill.name)}
            {const { name, standing } = $derived(skill)}
            <li data-testid="skill-{name}">
              <label class="row" title={skill.permission}>
                <span class="grow">
                  {skillName(name)}
                  <span class="note">
                    {standing === "default" || standing === "always" ? t().permissions.unasked : t().cause[standing]}
                  </span>
                </span>
                <select
                  class="field"
                  value={skill.policy ?? ""}
                  onchange={(event) => choose(skill, event.currentTarget)}
                >
                  <option value="">{t().permissions.policy.default}</option>
                  {#each policiesOf(skill) as policy (policy)}
                    <option value={policy}>{t().permissions.policy[policy]}</option>
                  {/each}
                </select>
              </label>
              <!-- Descriptions are written for models, in English. -->
              {#if language.current === "en" || skillName(name) === name}<p class="note clamp">
                  {skill.description}
                </p>{/if}
            </li>
          {/each}
        </ul>
      </div>
    {/if}
  {/each}
  {#if skills.value}<DirectCall names={skills.value.map(({ name }) => name)} />{/if}
</Screen>

<style>
  span.note {
    display: block;
    color: var(--accent);
  }
  p.clamp {
    margin-top: 0.25rem;
  }
  select {
    width: 7.25rem;
  }
</style>
