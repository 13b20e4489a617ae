// Stroked paths on a 24 by 24 grid.
const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const RING = circle(12, 12, 9);
const HIGH_CLOUD = "M7 15a4 4 0 0 1-.4-8 5.5 5.5 0 0 1 10.6 1A3.5 3.5 0 0 1 17 15";

export const ICONS = {
  menu: "M4 8h16M4 16h10",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  compose: "M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M18 3l3 3-8 8-4 1 1-4z",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  stop: "M7 7h10v10H7zM9 9h6v6H9zM11 11h2v2h-2z",
  more: circle(5, 12, 0.7) + circle(12, 12, 0.7) + circle(19, 12, 0.7),
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  external: "M7 17L17 7M9 7h8v8",
  info: `${RING}M12 11v5M12 8v.01`,
  done: `${RING}M8 12.5l3 3 5-6`,
  failed: `${RING}M9 9l6 6M15 9l-6 6`,
  denied: `${RING}M6 6l12 12`,
  paused: `${RING}M10 9v6M14 9v6`,
  clock: `${RING}M12 7v5l3 2`,
  spinner: "M12 3a9 9 0 1 1-9 9",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
  shield: "M12 3l8 3v6c0 4-3 8-8 9-5-1-8-5-8-9V6z",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  sliders: `M4 7h9M19 7h1M4 17h1M11 17h9${circle(16, 7, 2.5)}${circle(8, 17, 2.5)}`,
  chip: "M6 6h12v12H6zM10 3v3M14 3v3M10 18v3M14 18v3M3 10h3M3 14h3M18 10h3M18 14h3",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  person: `${circle(12, 8, 4)}M5 21a7 6 0 0 1 14 0`,
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 21h4",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  battery: "M3 8h15v9H3zM21 11v3",
  sun: `${circle(12, 12, 4)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 5l-1.5 1.5M5 19l1.5-1.5M19 19l-1.5-1.5`,
  cloud: "M7 18a4 4 0 0 1-.4-8 5.5 5.5 0 0 1 10.6 1A3.5 3.5 0 0 1 17 18z",
  fog: "M5 7h14M3 12h18M6 17h12",
  rain: `${HIGH_CLOUD}zM8 18l-1 3M12.5 18l-1 3M17 18l-1 3`,
  snow: "M12 3v18M4 7.5l16 9M4 16.5l16-9",
  storm: `${HIGH_CLOUD}M13 11l-3 5h4l-3 5`,
};

export type IconName = keyof typeof ICONS;
