import { citationOf, type Reply, replyText } from "../../../core/cases/outbox/notice.ts";
import { replyWords } from "../../../core/wording/replies.ts";
import { FileLink } from "../files.tsx";
import { More } from "../ui/parts.tsx";
import { type Html, siteLanguage, t, withColon } from "../visit.ts";
import { describeToolUse } from "./tools-used.ts";

export function ReplyDetail({ reply }: { reply: Reply }): Html {
  const { given = [], lookups = [] } = reply.answer ?? {};
  return (
    <>
      <p class="prose">{replyText(reply).replace(/^> /gm, "")}</p>
      {reply.files?.map(({ id, name }) => (
        <p>
          <FileLink id={id} name={name} />
        </p>
      ))}
      {reply.cited.length > 0 && (
        <p class="soft">
          {withColon(replyWords[siteLanguage()].sources)}
          {reply.cited.map((source) => citationOf(source, siteLanguage())).join(" · ")}
        </p>
      )}
      {given.length + lookups.length > 0 && (
        <More
          title={t(
            `The facts and passages that it was given (${given.length})`,
            `提供给它的 ${given.length} 项事实与条款`,
          )}
        >
          {lookups.length > 0 && (
            <p class="soft">
              {t("Tools used: ", "使用的工具：")}
              {lookups.map(describeToolUse).join(" · ")}
            </p>
          )}
          {given.map((source) => (
            <p>
              <strong>{citationOf(source, siteLanguage())}</strong>
              <br />
              {source.lines.join(" ")}
            </p>
          ))}
        </More>
      )}
    </>
  );
}
