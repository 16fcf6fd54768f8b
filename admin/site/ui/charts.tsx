import type { Child } from "hono/jsx";
import type { Html } from "../visit.ts";

interface Bar {
  label: string;
  value: number;
  href: string;
  note?: Child;
}

export function Bars({ bars, empty }: { bars: Bar[]; empty: string }): Html {
  const most = Math.max(0, ...bars.map(({ value }) => value));
  if (most === 0) return <p class="empty">{empty}</p>;
  return (
    <ul class="bars">
      {bars.map(({ label, value, href, note }) => (
        <li>
          <span>{label}</span>
          <progress max={most} value={value} aria-hidden="true" />
          <span>
            <a href={href}>{value}</a>
            {note}
          </span>
        </li>
      ))}
    </ul>
  );
}
