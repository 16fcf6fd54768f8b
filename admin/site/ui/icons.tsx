import type { Html } from "../visit.ts";

/** Each is one stroked path on a grid of 24. */
const PATHS = {
  home: "M4 10.5 12 4l8 6.5V19a1 1 0 0 1-1 1h-4.5v-6h-5v6H5a1 1 0 0 1-1-1Z",
  inbox: "M3 13h5l1.5 3h5l1.5-3h5M3 13l3-8h12l3 8v5a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1Z",
  approval: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8.5 12.5l2.5 2.5 4.5-5.5",
  company: "M5 20V5a1 1 0 0 1 1-1h8a1 1 0 0 1 1 1v15M15 10h3a1 1 0 0 1 1 1v9M3 20h18M8.5 8h3M8.5 12h3M8.5 16h3",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M5 20c.8-3.3 3.5-5 7-5s6.2 1.7 7 5",
  parcel: "M12 3l8 4.5v9L12 21l-8-4.5v-9ZM4 7.5l8 4.5 8-4.5M12 12v9",
  book: "M12 7C10 5 6.5 4.5 3 5v13c3.5-.5 7 0 9 2 2-2 5.5-2.5 9-2V5c-3.5-.5-7 0-9 2ZM12 7v13",
  chart: "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
  sliders: "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l4.5 4.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  leave: "M10 4H6a1 1 0 0 0-1 1v14a1 1 0 0 0 1 1h4M10 12h10M16 8l4 4-4 4",
  check: "M5 12.5l4.5 4.5L19 7",
  cross: "M6 6l12 12M18 6 6 18",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  more: "M4.5 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M17.5 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  filter: "M4 7h16M7 12h10M10 17h4",
  keyboard:
    "M4 6h16a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V7a1 1 0 0 1 1-1ZM7.5 10h.1M12 10h.1M16.5 10h.1M8 14.5h8",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  tag: "M4 4h7.5l8.5 8.5-7.5 7.5L4 11.5ZM8.5 8.5h.1",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7.5V12l3 2",
  saved: "M7 4h10a1 1 0 0 1 1 1v15l-6-4-6 4V5a1 1 0 0 1 1-1Z",
  spark: "M12 3c.8 5 4 8.2 9 9-5 .8-8.2 4-9 9-.8-5-4-8.2-9-9 5-.8 8.2-4 9-9Z",
  clip: "M19 11l-7 7a4.2 4.2 0 0 1-6-6l7.5-7.5a2.8 2.8 0 0 1 4 4L10 16a1.4 1.4 0 0 1-2-2l6.5-6.5",
};

export type IconName = keyof typeof PATHS;

/** It only decorates: the words beside it, or a label on its button, say what it means. */
export function Icon({ name }: { name: IconName }): Html {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
