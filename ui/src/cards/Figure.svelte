<script lang="ts">
  const { above, value, below }: { above?: string; value: string; below?: string | null } = $props();
</script>

<div>
  {#if above}<p class="note">{above}</p>{/if}
  <p class={["value", { long: value.length > 16 }]}>{value}</p>
  {#if below}<p class="note">{below}</p>{/if}
</div>

<style>
  .value {
    font-size: 1.75rem;
    font-weight: 600;
    line-height: 1.3;
    letter-spacing: -0.01em;
  }
  .long {
    font-size: 1.125rem;
  }
</style>
