import * as svelte from "prettier-plugin-svelte";

// The plugin is imported, not named, so that it is found when Prettier runs from the repository's root.
export default { printWidth: 120, plugins: [svelte] };
