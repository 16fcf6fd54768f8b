import { isLoose } from "../../../../core/cases/loose-ends/last-word.ts";
import { nameOfWriter } from "../../../../core/customers/writers.ts";
import { handOffWords } from "../../../../core/wording/hand-offs.ts";
import { looseEndWords } from "../../../../core/wording/staff/loose-ends.ts";
import { Match } from "../../search/parts.tsx";
import { topicLabel } from "../../ui/labels.tsx";
import { Avatar, Badge } from "../../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../../visit.ts";
import { DueBadge, Marks, Relative, turnOf, Who } from "../standing.tsx";
import type { ListedRow } from "./listing.ts";
import { TICKED } from "./ticked.ts";

export function Row({ row, href, holder }: { row: ListedRow; href?: string; holder: string | null }): Html {
  const { id, subject, latest, match, handOffReason, procedure } = row;
  const { id: inHand, returned, store } = currentVisit();
  const turn = turnOf(row);
  const isInSubject = match && match.map(({ text }) => text).join("") === subject;
  const name = nameOfWriter(row);
  return (
    <li id={`case-${id}`} class={row.awaitsStaffSince ? "unanswered" : undefined}>
      <label class="pick">
        <input
          type="checkbox"
          name={TICKED + id}
          value={row.seen}
          checked={returned?.fields[TICKED + id] !== undefined}
          aria-label={t(`Select: ${name}`, `选择：${name}`)}
          data-passing
        />
        <Avatar name={name} />
      </label>
      <p class="who">
        <Who of={row} />
        <Relative at={turn.at} isBrief />
      </p>
      <a class="subject one-line" href={href} aria-current={id === inHand ? "true" : undefined}>
        {isInSubject ? <Match of={match} /> : (subject ?? topicLabel(procedure))}
      </a>
      {match && !isInSubject ? (
        <p class="soft">
          <Match of={match} />
        </p>
      ) : (
        latest && <p class="soft one-line">{latest}</p>
      )}
      <div class="state">
        <p class="marks">
          <span class={`turn ${turn.tone}`}>{turn.label}</span>
          <DueBadge of={row} ifSoon />
          <Marks of={row} isBrief />
          {handOffReason && handOffReason !== "asked" && (
            <Badge>{handOffWords[siteLanguage()].reasons[handOffReason]}</Badge>
          )}
        </p>
        {holder && (
          <span class="holder" title={t(`Assigned to ${holder}`, `负责人：${holder}`)}>
            {holder}
          </span>
        )}
      </div>
      {isLoose(row, store.clock()) && (
        <p class="verbs">
          {(["take", "dismiss"] as const).map((verb) => (
            <button type="submit" name="row" value={`${verb} ${id} ${row.seen}`}>
              {looseEndWords[siteLanguage()][verb]}
            </button>
          ))}
        </p>
      )}
    </li>
  );
}
