import type { Child } from "hono/jsx";
import type { Tx } from "../../../core/platform/db/store.ts";
import type { Figure, Figures } from "../../../core/reports/period/figures.ts";
import { periodBefore, type Scope } from "../../../core/reports/period/period.ts";
import type { Summary } from "../../../core/reports/period/summary.ts";
import { type FigureName, figureNames, formatFigure } from "../../../core/wording/staff/report.ts";
import { type Html, siteLanguage, t } from "../visit.ts";
import { casesAddress } from "./scope.ts";

/** A period's figures, beside those of the one before. */
export interface Compared<Of, Earlier = Summary> {
  scope: Scope;
  now: Of;
  scopeBefore: Scope;
  before: Earlier;
}

type Reader<Of> = (tx: Tx, scope: Scope) => Promise<Of>;

export async function compare<Of, Earlier>(
  tx: Tx,
  scope: Scope,
  read: Reader<Of>,
  readBefore: Reader<Earlier>,
): Promise<Compared<Of, Earlier>> {
  const scopeBefore = { ...scope, ...periodBefore(scope) };
  const [now, before] = await Promise.all([read(tx, scope), readBefore(tx, scopeBefore)]);
  return { scope, now, scopeBefore, before };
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

export function Headlines({ scope, now, before }: Compared<Figures>): Html {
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
  );
}
