import { mount } from "svelte";
import App from "./App.svelte";
import { tauriBackend } from "./lib/backend";
import "./theme.css";
import "./controls.css";

// iOS lays its keyboard over the page instead of resizing it.
const viewport = window.visualViewport;
viewport?.addEventListener("resize", () => {
  document.documentElement.style.setProperty("--app-height", `${viewport.height * viewport.scale}px`);
});

mount(App, { target: document.body, props: { backend: tauriBackend } });
