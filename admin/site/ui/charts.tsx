import { type Html, t } from "../visit.ts";

export interface Bar {
  label: string;
  value: number;
}

/** Days side by side. The busiest is named in words, for those who cannot see the bars. */
export function Columns({ bars }: { bars: Bar[] }): Html {
  const peak = bars.reduce((best, bar) => (bar.value > best.value ? bar : best), { label: "", value: 0 });
  const summary = peak.value
    ? t(`Most in a day: ${peak.value}, on ${peak.label}`, `单日最多 ${peak.value} 个（${peak.label}）`)
    : t("None yet", "暂无");
  return (
    <figure>
      <svg
        class="columns-chart"
        viewBox={`0 0 ${bars.length * 10} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={summary}
      >
        {bars.map(({ label, value }, position) => {
          const height = Math.max(1, (100 * value) / (peak.value || 1));
          return (
            <rect x={position * 10 + 1} y={100 - height} width="8" height={height}>
              <title>{`${label}: ${value}`}</title>
            </rect>
          );
        })}
      </svg>
      <figcaption class="spread soft">
        <span>{bars[0]?.label}</span>
        <span>{summary}</span>
        <span>{bars.at(-1)?.label}</span>
      </figcaption>
    </figure>
  );
}

export function Bars({ bars, empty }: { bars: Bar[]; empty: string }): Html {
  const most = Math.max(0, ...bars.map(({ value }) => value));
  if (most === 0) return <p class="empty">{empty}</p>;
  return (
    <ul class="bars">
      {bars.map(({ label, value }) => (
        <li>
          <span>{label}</span>
          <progress max={most} value={value} aria-hidden="true" />
          <strong>{value}</strong>
        </li>
      ))}
    </ul>
  );
}
