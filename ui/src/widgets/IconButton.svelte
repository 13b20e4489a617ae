<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Icon from "./Icon.svelte";
  import type { IconName } from "./icons";

  type Props = { icon: IconName; label: string; size?: number } & HTMLButtonAttributes;
  const { icon, label, size = 22, class: classes, ...rest }: Props = $props();
</script>

<button type="button" class={["icon", classes]} aria-label={label} title={label} {...rest}>
  <Icon name={icon} {size} />
</button>
