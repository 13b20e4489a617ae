<!-- A button that a second tap cannot set off again while its action is under way. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";

  const { action, children, disabled, ...rest }: { action: () => Promise<unknown> } & HTMLButtonAttributes = $props();
  let busy = $state(false);

  async function onclick() {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  }
</script>

<button type="button" disabled={disabled || busy} {onclick} {...rest}>{@render children?.()}</button>
