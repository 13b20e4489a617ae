<script lang="ts">
  import { day, weekday } from "../lib/format";
  import { t } from "../lib/i18n/language.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { IconName } from "../widgets/icons";
  import type { Data } from "./data";

  const { data }: { data: Data<"weather"> } = $props();
  const degrees = (value?: number | null) => (typeof value === "number" ? `${Math.round(value)}°` : "–");
  // A weekday alone is ambiguous beyond one week.
  const nameOf = $derived(data.days.length > 7 ? day : weekday);

  function skyOf(wmoCode: number): IconName {
    if (wmoCode <= 1) return "sun";
    if (wmoCode <= 3) return "cloud";
    if (wmoCode <= 48) return "fog";
    if (wmoCode >= 95) return "storm";
    return (wmoCode >= 71 && wmoCode <= 77) || wmoCode >= 85 ? "snow" : "rain";
  }
</script>

<div class="row">
  <div class="grow">
    <p><strong>{data.place}</strong></p>
    <p class="note">{[data.region, data.now?.description].filter(Boolean).join(" · ")}</p>
  </div>
  {#if typeof data.now?.temperature === "number"}<p class="now">{degrees(data.now.temperature)}C</p>{/if}
</div>
<ul>
  {#each data.days as forecast, index (index)}
    <li>
      <span>{nameOf(forecast.date)}</span>
      <span class="sky">
        {#if typeof forecast.code === "number"}<Icon name={skyOf(forecast.code)} />{/if}
      </span>
      <span class="note">
        {forecast.description}
        {#if forecast.rain_chance}<span class="rain">{t().cards.rain(forecast.rain_chance)}</span>{/if}
      </span>
      <span class="degrees note">{degrees(forecast.low)}</span>
      <strong class="degrees">{degrees(forecast.high)}</strong>
    </li>
  {/each}
</ul>

<style>
  .now {
    font-size: 2rem;
    font-weight: 600;
  }
  ul {
    display: grid;
    grid-template-columns: auto auto 1fr auto auto;
    align-items: center;
    gap: 0.625rem;
  }
  li {
    display: contents;
  }
  .sky,
  .rain {
    color: var(--accent);
  }
  .rain {
    display: block;
  }
  .degrees {
    font-size: 1rem;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
