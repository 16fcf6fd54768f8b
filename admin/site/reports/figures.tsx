import type { Child } from "hono/jsx";
import type { Tx } from "../../../core/platform/db/store.ts";
import type { Figure, Figures } from "../../../core/reports/period/figures.ts";
import { periodBefore, type Scope } from "../../../core/reports/period/period.ts";
import { recently } from "../../../core/reports/period/recent.ts";
import type { Summary } from "../../../core/reports/period/summary.ts";
import { type FigureName, figureNames, formatFigure } from "../../../core/wording/staff/report.ts";
import { Time } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";
import { casesAddress } from "./scope.ts";

/** A period's figures, beside those of the one before. */
export interface Compared<Of> {
  scope: Scope;
  now: Of;
  scopeBefore: Scope;
  before: Of;
  /** Set where the figures were not counted just now. */
  countedAt?: Date;
}

export async function compare<Of extends Summary>(
  tx: Tx,
  scope: Scope,
  read: (tx: Tx, scope: Scope) => Promise<Of>,
): Promise<Compared<Of>> {
  const scopeBefore = { ...scope, ...periodBefore(scope) };
  const { store, query } = currentVisit();
  // A download outlives the page that says how old it is.
  const count = (period: Scope): Promise<Of & { countedAt?: Date }> =>
    query.csv ? read(tx, period) : recently(store, tx, period, read);
  const [now, before] = await Promise.all([count(scope), count(scopeBefore)]);
  return { scope, now, scopeBefore, before, countedAt: now.countedAt };
}

export const nameOf = (figure: FigureName): string => figureNames[siteLanguage()][figure];
export const written = (figure: FigureName, value: number | null): string =>
  formatFigure(figure, value, siteLanguage());

function shareOfCases(
  figure: "confirmedResolved" | "assumedResolved" | "unresolved" | "handedOff",
  of: Figures,
): number | null {
  return of.cases > 0 ? of[figure] / of.cases : null;
}

/** A figure that opens its cases. One that has none is plain text. */
export function Linked({ figure, scope, of }: { figure: Figure; scope: Scope; of: Figures }): Html {
  const value = of[figure];
  const isEmpty = value === null || (value === 0 && !/(?:Seconds|Share)$/.test(figure));
  return isEmpty ? (
    <span class="faint">{written(figure, value)}</span>
  ) : (
    <a href={casesAddress(scope, { figure })}>{written(figure, value)}</a>
  );
}

export function Before({ children }: { children: Child }): Html {
  return (
    <small class="before">
      {t("before: ", "上期：")}
      {children}
    </small>
  );
}

export function WithBefore({ figure, scope, now, scopeBefore, before }: Compared<Figures> & { figure: Figure }): Html {
  return (
    <>
      <Linked figure={figure} scope={scope} of={now} />
      {before.cases > 0 && (
        <Before>
          <Linked figure={figure} scope={scopeBefore} of={before} />
        </Before>
      )}
    </>
  );
}

export function Headlines({ scope, now, before, countedAt }: Compared<Figures>): Html {
  const { satisfied, targetsMet } = now;
  const [rated, targets] = [satisfied + now.dissatisfied, targetsMet + now.targetsMissed];
  const tiles: { figure: Figure; read(of: Figures): number | null; note: string; better?: 1 | -1; name?: string }[] = [
    { figure: "cases", read: (of) => of.cases, note: t(`${now.underWay} under way`, `${now.underWay} 个处理中`) },
    ...(["confirmedResolved", "assumedResolved", "unresolved", "handedOff"] as const).map((figure) => ({
      figure,
      read: (of: Figures) => shareOfCases(figure, of),
      note: t(`${now[figure]} of ${now.cases}`, `${now.cases} 个中的 ${now[figure]} 个`),
      better: figure.endsWith("Resolved") ? (1 as const) : (-1 as const),
    })),
    {
      figure: "satisfiedShare",
      read: (of) => of.satisfiedShare,
      note: t(`${satisfied} of ${rated} rated`, `${rated} 个评价中的 ${satisfied} 个`),
      better: 1,
    },
    {
      figure: "targetsMetShare",
      name: t("Targets met", "时效达标率"),
      read: (of) => of.targetsMetShare,
      note: t(`${targetsMet} of ${targets}`, `${targets} 项中的 ${targetsMet} 项`),
      better: 1,
    },
  ];
  return (
    <>
      <div class="tiles headlines">
        {tiles.map(({ figure, read, note, better = 0, name = nameOf(figure) }) => {
          const [value, was] = [read(now), read(before)];
          const [shown, shownBefore] = [value, was].map((each) => written(better ? "satisfiedShare" : "cases", each));
          const trend = value === null || was === null || shown === shownBefore ? 0 : Math.sign(value - was);
          return (
            <a class="tile" href={casesAddress(scope, { figure })}>
              <span>{name}</span>
              <strong>{shown}</strong>
              <small class={["worse", "", "better"][trend * better + 1]}>
                <span aria-hidden="true">{["▼ ", "", "▲ "][trend + 1]}</span>
                {trend ? t("from ", "上期 ") : t("before: ", "上期：")}
                {shownBefore}
              </small>
              <small>{note}</small>
            </a>
          );
        })}
      </div>
      <CountedAt at={countedAt} />
    </>
  );
}

export function CountedAt({ at }: { at?: Date }): Html | null {
  if (!at) return null;
  return (
    <small>
      {t("As counted at ", "统计时间：")}
      <Time at={at} />
    </small>
  );
}
