import type { Child } from "hono/jsx";
import { isRefund } from "../../../core/actions/refund/records.ts";
import { type Followed, withSuccessors } from "../../../core/actions/succession.ts";
import { amountLabel } from "../../../core/approvals/card/labels.ts";
import { type Action, actionsOfCase, decisionsOn, receiptOf } from "../../../core/approvals/records.ts";
import type { Decision } from "../../../core/approvals/tables.ts";
import { writerOf } from "../../../core/cases/cases.ts";
import { type Note, notesOf } from "../../../core/cases/desk/notes.ts";
import { type Message, messagesOf } from "../../../core/cases/inbox/messages.ts";
import { matesMessagesOf } from "../../../core/cases/inbox/thread-mates.ts";
import type { Reply } from "../../../core/cases/outbox/notice.ts";
import { type Notice, repliesOf } from "../../../core/cases/outbox/outbox.ts";
import { nameOfWriter, namesOfSlackUsers } from "../../../core/customers/writers.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { formatTime } from "../../../core/values/dates.ts";
import type { Priority } from "../../../core/values/priority.ts";
import { buttonWords } from "../../../core/wording/buttons.ts";
import { type HandOffReason, handOffWords } from "../../../core/wording/hand-offs.ts";
import { quotedLabels } from "../../../core/wording/quoted.ts";
import { approvalWords } from "../../../core/wording/staff/approvals.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { kindLabel } from "../actions/list.tsx";
import { SentFileView } from "../files.tsx";
import { Icon } from "../ui/icons.tsx";
import { ActionBadge, actorNames } from "../ui/labels.tsx";
import { Avatar, Badge, LinkTo } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";
import { ReplyDetail } from "./reply-detail.tsx";

/** Someone's words, or an event that is told in a sentence. */
type Moment = { at: Date } & (Words | { sentence: Child });

interface Words {
  side: "customer" | "agent" | "staff" | "internal";
  who: string;
  /** What stands after the name. */
  marks?: Child;
  detail: Child;
}

export function Timeline({ moments }: { moments: Moment[] }): Html {
  const { timeZone } = currentVisit().merchant;
  const times = moments.map(({ at }) => formatTime(at, timeZone).split(" "));
  return (
    <ol class="conversation">
      {moments.map((moment, place) => {
        const [day, clock] = times[place] ?? [];
        const time = <time datetime={moment.at.toISOString()}>{clock}</time>;
        return (
          <>
            {day !== times[place - 1]?.[0] && <li class="new-day">{day}</li>}
            {"sentence" in moment ? (
              <li class="event">
                {moment.sentence} {time}
              </li>
            ) : (
              <Said {...moment} time={time} />
            )}
          </>
        );
      })}
    </ol>
  );
}

/** Side, colour, picture and a word each tell the speakers apart, so that none of them has to be seen. */
function Said({ side, who, marks, detail, time }: Words & { time: Child }): Html {
  const role = {
    customer: undefined,
    agent: t("Agent", "助手"),
    staff: t("Staff", "员工"),
    internal: t("Only staff see this", "仅员工可见"),
  }[side];
  return (
    <li class={`said by-${side}`}>
      {side === "agent" ? (
        <span class="avatar">
          <Icon name="spark" />
        </span>
      ) : (
        <Avatar name={who} />
      )}
      <p class="marks">
        <strong>{who}</strong> {role && <span class="role">{role}</span>} {marks} {time}
      </p>
      <div class="words stack tight">{detail}</div>
    </li>
  );
}

/** Everything that happened in a case, with what was said to and by others in its threads, oldest first. */
export async function momentsOf(tx: Tx, caseId: string): Promise<Moment[]> {
  const [nameOfActor, writer, messages, replies, notes, actions, others] = await Promise.all([
    actorNames(tx),
    writerOf(tx, caseId),
    messagesOf(tx, caseId),
    repliesOf(tx, caseId),
    notesOf(tx, caseId),
    actionsOfCase(tx, caseId).then((found) => withSuccessors(tx, found)),
    matesMessagesOf(tx, caseId),
  ]);
  const nameOfMate = await namesOfSlackUsers(
    tx,
    others.flatMap(({ slackId }) => slackId ?? []),
  );
  const nameOf: NameOf = (actor) => (actor.startsWith("person") && nameOfWriter(writer)) || nameOfActor(actor);
  const ofActions = await Promise.all(
    actions.map(async (action) => actionMoments(action, await decisionsOn(tx, action.id), nameOf)),
  );
  const threads = new Set(messages.map(({ threadTs }) => threadTs));
  const mates = [...new Set(others.map((message) => message.caseId))];
  const toOthers = (await Promise.all(mates.map((id) => repliesOf(tx, id)))).flat();
  const moments = [
    ...others.map((message) => messageMoment(message, nameOf, message.slackId && nameOfMate(message.slackId))),
    ...toOthers.filter(({ threadTs }) => threadTs && threads.has(threadTs)).map(replyMoment),
    ...messages.map((message) => messageMoment(message, nameOf)),
    ...ofActions.flat(),
    // Of what happened at one moment, the closing comes last.
    ...notes.filter(({ kind }) => kind !== "closed").map((note) => noteMoment(note, nameOf)),
    ...replies.map(replyMoment),
    ...notes.filter(({ kind }) => kind === "closed").map((note) => noteMoment(note, nameOf)),
  ];
  return moments.sort((a, b) => Number(a.at) - Number(b.at));
}

type NameOf = (actor: string) => string;

function messageMoment(message: Message, nameOf: NameOf, writer: string | null = null): Moment {
  const { at, caseId, staffId, body, passedOver, leftToStaff } = message;
  const who = staffId || !writer ? nameOf(staffId ?? "person") : writer;
  if (!body) return { at, sentence: t(`${who} wrote a message, and deleted it.`, `${who}发送了一条消息，随后删除。`) };
  if (body.choice) return { at, sentence: t(`${who} pressed “${body.text}”.`, `${who}点击了“${body.text}”。`) };
  const files = body.files?.map((file) => <SentFileView file={file} />);
  return {
    at,
    side: staffId ? "staff" : "customer",
    who,
    marks: (
      <>
        {passedOver && !leftToStaff && <Badge>{t("Passed over: no reply", "已略过，未回复")}</Badge>}{" "}
        {writer && !staffId && (
          <LinkTo section="cases" id={caseId}>
            {t("Their own case", "此人的会话")}
          </LinkTo>
        )}
      </>
    ),
    detail: (
      <>
        <p class="prose">{body.text}</p>
        {body.quoted?.map(({ kind, text }) => (
          <blockquote class="prose">
            <strong>{t(quotedLabels.en[kind], quotedLabels.zh[kind])}</strong>
            {`\n${text}`}
          </blockquote>
        ))}
        {files}
      </>
    ),
  };
}

function replyMoment({ at, body, status, helpful, channel }: Notice<Reply>): Moment {
  const assistant = body.answer?.assistant ?? "application";
  const marks = (
    <>
      {assistant !== "application" && <small>{assistant === "offline" ? t("offline", "离线") : assistant}</small>}{" "}
      {!channel && !body.answer && (
        <Badge tone="waiting">
          {t("Not told: the case has no Slack conversation", "未告知客户：会话不在 Slack 中")}
        </Badge>
      )}
      {status !== "done" && (
        <Badge tone={status === "failed" ? "bad" : "waiting"}>
          {status === "held" ? t("A draft, not sent", "草稿，未发送") : t("Not delivered yet", "尚未送达")}
        </Badge>
      )}
      {helpful !== null && (
        <Badge tone={helpful ? "good" : "bad"}>{buttonWords[siteLanguage()][helpful ? "helpful" : "unhelpful"]}</Badge>
      )}
    </>
  );
  return {
    at,
    side: body.staff ? "staff" : "agent",
    who: body.staff?.name ?? t("Qinghe", "青禾"),
    marks,
    detail: <ReplyDetail reply={body} />,
  };
}

function noteMoment({ at, kind, actor, about, text }: Note, nameOf: NameOf): Moment {
  const who = nameOf(actor);
  const reason = handOffWords[siteLanguage()].reasons[about as HandOffReason];
  const priority = deskWords[siteLanguage()].priorities[about as Priority];
  const until = kind === "snoozed" && about ? formatTime(about, currentVisit().merchant.timeZone) : "";
  const sentence = {
    agent: t(`${who} left a note.`, `${who}留下了备注。`),
    handed_off: t(`${who} passed this to staff: ${reason}.`, `${who}转交人工：${reason}。`),
    data_request_settled: t(
      `${who} marked the request about personal data as dealt with.`,
      `${who}把个人数据申请标记为已处理。`,
    ),
    data_request:
      about === "erase"
        ? t(`${who} recorded a request to erase personal data.`, `${who}记录了删除个人数据的请求。`)
        : t(`${who} recorded a request to export personal data.`, `${who}记录了导出个人数据的请求。`),
    claimed: t(`${who} took the case over.`, `${who}接手了会话。`),
    assigned: t(`${who} assigned the case to ${nameOf(about ?? "")}.`, `${who}把会话分配给${nameOf(about ?? "")}。`),
    unassigned: t(`${who} left the case unassigned.`, `${who}取消了分配。`),
    prioritised: t(`${who} set the priority: ${priority}.`, `${who}把优先级设为“${priority}”。`),
    tagged: text
      ? t(`${who} set the tags: ${text}.`, `${who}把标签设为：${text}。`)
      : t(`${who} removed the tags.`, `${who}移除了标签。`),
    noted: t(`${who} left an internal note.`, `${who}留下了内部备注。`),
    snoozed: t(`${who} snoozed the case until ${until}.`, `${who}把会话暂缓至 ${until}。`),
    woken: t(`${who} ended the snooze.`, `${who}结束了暂缓。`),
    dismissed: t(`${who} dismissed the loose end.`, `${who}忽略了这个未了事项。`),
    reopened: t(`${who} reopened the case.`, `${who}重新打开了会话。`),
    handed_back: t(`${who} handed the case back to the agent.`, `${who}把会话交还给助手。`),
    closed: t(`${who} closed the case.`, `${who}关闭了会话。`),
    rejection: t(`${who} left an internal note.`, `${who}留下了内部备注。`),
    reason: t(`${who} gave the customer a reason.`, `${who}向客户说明了原因。`),
    exception: t(`${who} explained an exception.`, `${who}说明了特批的理由。`),
  }[kind];
  if (!text || kind === "tagged") return { at, sentence };
  const marks = kind !== "noted" && <small>{sentence}</small>;
  return { at, who, marks, side: kind === "reason" ? "staff" : "internal", detail: <p class="prose">{text}</p> };
}

function actionMoments(action: Followed<Action>, decided: Decision[], nameOf: NameOf): Moment[] {
  const { orderId, payout } = action;
  const receipt = receiptOf(action);
  const amount = amountLabel(action, siteLanguage());
  const name = kindLabel(action);
  const [proposed, what, done] = isRefund(action)
    ? [
        action.amountMinor === 0
          ? t(`${amount} was proposed for ${orderId}.`, `为 ${orderId} 提出了${amount}。`)
          : t(`A refund of ${amount} was proposed for ${orderId}.`, `为 ${orderId} 提出了 ${amount} 的退款。`),
        t(amount, ` ${amount}`),
        action.creditMinor > 0
          ? t(`${amount} was given.`, `${amount} 已办妥。`)
          : t(`${amount} was paid.`, `${amount} 已支付。`),
      ]
    : [
        orderId
          ? t(`${name} proposed for ${orderId}.`, `为 ${orderId} 提出了${name}申请。`)
          : t(`${name} proposed.`, `提出了${name}申请。`),
        t(`the ${name.toLowerCase()}`, `${name}申请`),
        orderId ? t(`The ${name.toLowerCase()} was done.`, `${name}已办妥。`) : t("The order was placed.", "已下单。"),
      ];
  const sentence = (
    <>
      <LinkTo section="actions" id={action.id}>
        {proposed}
      </LinkTo>{" "}
      <ActionBadge {...action} />
    </>
  );
  const stating = approvalWords[siteLanguage()][orderId === null ? "orderNumber" : "receipt"];
  return [
    { at: action.createdAt, sentence },
    ...decided.map(({ at, approverId, verdict }) => {
      const who = nameOf(approverId);
      return {
        at,
        sentence:
          verdict === "approve"
            ? t(`${who} approved ${what}.`, `${who}批准了${what}。`)
            : t(`${who} rejected ${what}.`, `${who}拒绝了${what}。`),
      };
    }),
    ...(receipt && payout?.paidAt && action.status === "paid"
      ? [{ at: payout.paidAt, sentence: `${done} ${stating(receipt.id, receipt.simulated)}` }]
      : []),
  ];
}
