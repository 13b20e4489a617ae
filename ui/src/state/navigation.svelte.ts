export type Screen = "chat" | "menu" | "models" | "permissions" | "audit" | "settings";

/** Every screen is one history entry above the chat, so that Android's back gesture returns to it. */
export class Navigation {
  screen = $state<Screen>("chat");

  go(screen: Screen): void {
    const wasHome = this.screen === "chat";
    this.screen = screen;
    if (wasHome && screen !== "chat") history.pushState("away", "");
    else if (!wasHome && screen === "chat" && history.state === "away") history.back();
  }

  onPopState(): void {
    this.screen = "chat";
  }
}
