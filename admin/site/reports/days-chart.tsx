import { daysIn, type Scope } from "../../../core/reports/period/period.ts";
import { type ByDay, CHARTED, type DayCounts } from "../../../core/reports/period/summary.ts";
import { addDays } from "../../../core/values/dates.ts";
import { sum } from "../../../core/values/money.ts";
import { type Html, t } from "../visit.ts";
import { type Compared, nameOf, WithBefore } from "./figures.tsx";
import { casesAddress, periodLabel } from "./scope.ts";

const COLUMNS_MAX = 92;
const [STEP, HEIGHT] = [10, 100];

interface Column {
  scope: Scope;
  count(figure: Exclude<keyof DayCounts, "day">): number;
}

function columnsOf(scope: Scope, days: DayCounts[], width: number): Column[] {
  return Array.from({ length: Math.ceil(daysIn(scope) / width) }, (_, position) => {
    const from = addDays(scope.from, position * width);
    const to = [addDays(from, width - 1), scope.to].sort()[0] as string;
    const within = days.filter(({ day }) => day >= from && day <= to);
    return { scope: { ...scope, from, to }, count: (figure) => sum(within.map((day) => day[figure])) };
  });
}

/** A column for each day, or for each few weeks of a long period, with the period before as a line. */
export function DaysChart(compared: Compared<ByDay, ByDay>): Html {
  const { scope, now, scopeBefore, before } = compared;
  const width = daysIn(scope) <= COLUMNS_MAX ? 1 : 7 * Math.ceil(daysIn(scope) / 7 / COLUMNS_MAX);
  const columns = columnsOf(scope, now.days, width);
  const earlier = columnsOf(scopeBefore, before.days, width).slice(0, columns.length);
  const top = 2 * Math.ceil(Math.max(1, ...[...columns, ...earlier].map(({ count }) => count("cases"))) / 2);
  const heightOf = (cases: number): number => Number(((HEIGHT * cases) / top).toFixed(2));
  const line = earlier.map(({ count }, at) => `${(at + 0.5) * STEP},${HEIGHT - heightOf(count("cases"))}`);
  return (
    <figure class="stack">
      <div class="days-chart">
        <div class="axis soft" aria-hidden="true">
          <span>{top}</span>
          <span>{top / 2}</span>
          <span>0</span>
        </div>
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: each column has its own */}
        <svg viewBox={`0 0 ${columns.length * STEP} ${HEIGHT}`} preserveAspectRatio="none">
          <path class="grid" d={[0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}h${columns.length * STEP}`).join("")} />
          {columns.map((column, at) => column.count("cases") > 0 && <Stack {...{ column, heightOf }} x={at * STEP} />)}
          {before.cases > 0 && <polyline points={line.join(" ")} />}
        </svg>
        <p class="spread soft">
          <span>{scope.from}</span>
          {width > 1 && <span>{t(`${width} days a column`, `每柱 ${width} 天`)}</span>}
          {scope.to !== scope.from && <span>{scope.to}</span>}
        </p>
      </div>
      <figcaption>
        <ul class="legend">
          {CHARTED.map((figure) => (
            <li>
              <span class={`key ${figure}`}>{nameOf(figure)}</span>
              <WithBefore {...compared} figure={figure} />
            </li>
          ))}
          {before.cases > 0 && (
            <li>
              <span class="key earlier">{t("The period before", "上期会话数")}</span>
            </li>
          )}
        </ul>
      </figcaption>
    </figure>
  );
}

function Stack({ column, x, heightOf }: { column: Column; x: number; heightOf(cases: number): number }): Html {
  const parts = CHARTED.filter((figure) => column.count(figure) > 0);
  const words = [
    periodLabel(column.scope),
    ...parts.map((figure) => `${nameOf(figure)}${t(": ", "：")}${column.count(figure)}`),
  ].join("\n");
  return (
    <a href={casesAddress(column.scope, { figure: "cases" })} aria-label={words}>
      <title>{words}</title>
      {parts.map((figure, at) => (
        <rect
          class={figure}
          x={x + 1.2}
          width={STEP - 2.4}
          y={HEIGHT - heightOf(sum(parts.slice(0, at + 1).map(column.count)))}
          height={heightOf(column.count(figure))}
        />
      ))}
    </a>
  );
}
