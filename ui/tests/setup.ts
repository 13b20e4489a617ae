// What jsdom lacks.
import { vi } from "vitest";

const ignore = () => undefined;

vi.stubGlobal("matchMedia", () => ({ matches: false, addEventListener: ignore, removeEventListener: ignore }));
vi.stubGlobal(
  "ResizeObserver",
  class {
    observe = ignore;
    disconnect = ignore;
  },
);
