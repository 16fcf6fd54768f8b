import { sql } from "drizzle-orm";
import { ask } from "../../../core/agent/ask.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { plainReply } from "../../../core/cases/outbox/notice.ts";
import { hashersOf } from "../../../core/cases/search/hashes.ts";
import { indexChangedCases } from "../../../core/cases/search/indexing.ts";
import { termOfTag } from "../../../core/cases/search/terms.ts";
import { countChangedDays } from "../../../core/reports/period/stored-days.ts";
import { termsOf } from "../../../core/values/tokenizer.ts";
import { onServer } from "../../support/postgres.ts";
import { backlog } from "../../support/queue.ts";

const BATCH = 5000;
const CONVERSATIONS = 2000;
const TOPICS = sql.raw("'refund', 'order-status', 'invoice', 'delivery', 'refund-status', 'policy-question', 'other'");
const HAN = [..."茶壶杯盖嘴把盒箱袋单货款票期价色号码件套装寄收换退修补漏裂碎湿慢错少多新旧大小红绿白黑"];

/** A few words are in most cases and most words in few, as in real text. */
const skewed = (size) => Math.floor(size ** Math.random()) - 1;
const word = (rank) =>
  `w${[...rank.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("")}x`;
const filler = (isChinese, length) =>
  Array.from({ length }, () =>
    isChinese ? HAN[skewed(HAN.length)] + HAN[skewed(HAN.length)] : word(skewed(20_000)),
  ).join(isChinese ? "" : " ");

/** Case n is the nth newest, and its id ends in n. */
export const caseId = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`;
const CASE_ID = "('00000000-0000-4000-8000-' || lpad(n::text, 12, '0'))::uuid";

/** Each account has three customers with a linked person each, two bound buyers, a channel, an owner and 100 orders. */
const accounts = (count) => `
  insert into companies (merchant_id, id, name, shares_orders, owner_id)
    select 'qinghe', 'a' || n, 'Teahouse ' || n || ' Ltd', true, (array['UADMIN', 'USUPPORT', 'UAPPROVER1', null])[1 + n % 4]
    from generate_series(0, ${count - 1}) n;
  insert into slack_organisations (merchant_id, team_id, company_id) select 'qinghe', 'TA' || n, 'a' || n from generate_series(0, ${count - 1}) n;
  insert into channels (merchant_id, id, name, mode) select 'qinghe', 'CA' || n, 'teahouse-' || n, 'all' from generate_series(0, ${count - 1}) n;
  insert into company_channels (merchant_id, company_id, channel_id, language, gets_news)
    select 'qinghe', 'a' || n, 'CA' || n, 'en', false from generate_series(0, ${count - 1}) n;
  insert into customers (merchant_id, id, name, company_id)
    select 'qinghe', 'g' || n, 'Buyer ' || n, 'a' || n % ${count} from generate_series(0, ${3 * count - 1}) n;
  insert into people (id, merchant_id, slack_id, slack_name, customer_id, slack_team_ids, shared_company_id, created_at)
    select md5('p' || n)::uuid, 'qinghe', 'UP' || n, case when n % 500 = 1 then 'Theo ' else 'Kim ' end || n,
      case when n < ${3 * count} then 'g' || n end, array['TA' || n % ${count}], 'a' || n % ${count}, now()
    from generate_series(0, ${5 * count - 1}) n;
  insert into orders (merchant_id, id, number_key, tracking_keys, customer_id, status, currency, placed_at, delivered_at, items,
      shipping_minor, total_minor, shipments, outside_refunds, purchase_order, purchase_order_key, outstanding_minor, payment_due_at)
    select merchant_id, 'G-' || n, 'G' || n, '{}', 'g' || n % ${3 * count}, case when n < ${4 * count} then 'paid' else status end,
      currency, now() - n * interval '1 year' / ${100 * count}, case when n >= ${4 * count} then delivered_at end, items,
      shipping_minor, total_minor, '[]', '[]', 'PO-' || n, 'PO' || n, case when n < ${12 * count} then total_minor end,
      now() + interval '30 days' - n * interval '1 year' / ${100 * count}
    from orders, generate_series(0, ${100 * count - 1}) n where id = 'CR-100000'`;

/** One case in 50 is with staff, and one in 200 waits for an approval. */
const work = (total, people) => `
  ${backlog(`id in (select ${CASE_ID} from generate_series(1, ${Math.ceil(total / 10)}, 5) n)`)};
  update cases set closed_at = null where phase = 'with_staff';
  insert into notes (merchant_id, case_id, kind, actor, about, at)
    select 'qinghe', ${CASE_ID}, 'handed_off', 'agent', 'asked', now() - n * interval '90 days' / ${total}
    from generate_series(1, ${total - 1}, 5) n;
  update cases set first_staff_reply_at = answered_at + random() * interval '4 hours'
    where phase = 'closed' and id in (select case_id from notes where kind = 'handed_off');
  insert into notes (merchant_id, case_id, kind, actor, at)
    select merchant_id, id, 'claimed', 'staff:' || (array['UADMIN', 'USUPPORT'])[1 + tokens % 2], first_staff_reply_at
    from cases where first_staff_reply_at is not null;
  insert into case_targets (merchant_id, case_id, kind, started_at, ended_at, outcome)
    select merchant_id, id, 'first_reply', answered_at, first_staff_reply_at, case when tokens % 9 = 0 then 'missed' else 'met' end
    from cases where first_staff_reply_at is not null;
  insert into proposals select (jsonb_populate_record(p, jsonb_build_object('id', gen_random_uuid(), 'order_id', 'G-' || n,
      'customer_id', 'g' || n % ${(3 * people) / 5}, 'case_id', ${CASE_ID}, 'created_at', now() - n * interval '1 s'))).*
    from proposals p, generate_series(0, ${Math.ceil(total / 40)}, 5) n where order_id = 'CR-100000';
  insert into audit_log (merchant_id, at, actor, action, subject, detail)
    select 'qinghe', closed_at, 'staff:USUPPORT', 'case.closed', id, '{}' from cases where closed_at is not null order by closed_at`;

/** Made-up conversations over 90 days, every other one in Chinese, and their words as the index would hold them. */
async function addCases({ store }, total, people) {
  const said = Array.from({ length: CONVERSATIONS }, (_, n) => {
    const isChinese = n % 2 === 0;
    const text = `${isChinese ? "请问我的订单怎么样了" : "Please check my order"} ${filler(isChinese, 15)}`;
    return { isChinese, text, answer: `${filler(isChinese, 30)} Thanks` };
  });
  for (let from = 0; from < total; from += BATCH)
    await store.within("qinghe", async (tx) => {
      const [{ keyId, hash }] = hashersOf(tx);
      const rows = Array.from({ length: Math.min(BATCH, total - from) }, (_, offset) => {
        const [n, id] = [from + offset, caseId(from + offset)];
        const usual = said[n % CONVERSATIONS];
        usual.hashes ??= hash(new Set(termsOf(`${usual.text} ${usual.answer}`))).join();
        const rare = n % 10_000 < 2 && (usual.isChinese ? "青花瓷" : "zephyr");
        const extra = [rare, n % 100 === 1 && "damaged", n > total * 0.9 && "christmas"].filter(Boolean).join(" ");
        const isTagged = n % 10 === 1;
        const hashes = [usual.hashes, ...hash([...termsOf(extra), ...(isTagged ? ["vip", termOfTag("vip")] : [])])];
        const message = tx.seal("inbox", id, { text: `${usual.text} ${extra}` });
        const reply = tx.seal("outbox", id, plainReply(usual.isChinese ? "zh" : "en", { text: usual.answer }));
        return { n, id, message, reply, hashes: `{${hashes}}`, tags: isTagged ? tx.seal("notes", id, "vip") : null };
      });
      await tx.execute(sql`with given as (
          select *, now() - n * interval '90 days' / ${total} as at, random() ^ 4 * interval '2 hours' as took
          from json_to_recordset(${JSON.stringify(rows)}::text::json)
            as r(n int, id uuid, message text, reply text, hashes text, tags text)),
        opened as (insert into cases (id, person_id, phase, language, topic, is_indexed, is_counted, opened_at, first_reply_at,
            answered_at, active_at, closed_at, tokens, satisfied)
          select id, md5('p' || n % ${people})::uuid, 'closed', 'en', (array[${TOPICS}])[1 + n % 7],
            true, true, at - took, at - took + least(took, random() * interval '1 minute'), at, at, at,
            2000 + random() * 20000, case when n % 11 < 3 then n % 11 > 0 end from given),
        asked as (insert into inbox (id, case_id, at, handled, sealed) select id, id, at, true, message from given),
        tagged as (insert into notes (id, case_id, kind, actor, at, sealed)
          select id, id, 'tagged', 'staff:USUPPORT', at, tags from given where tags is not null),
        indexed as (insert into case_words (case_id, key_id, hashes) select id, ${keyId}, hashes::int[] from given)
        insert into outbox (id, case_id, lane, type, status, at, sealed)
          select id, id, 'thread/' || id, 'reply', 'done', at, reply from given`);
    });
}

/** Grows the rig's merchant to that many cases and accounts. */
export async function growMerchant(rig, total, accountCount) {
  const { store, url, workspace } = rig;
  await ask(store, offlineAssistant, { merchantId: "qinghe", customerId: "crowd0", text: "Please refund CR-100000" });
  await indexChangedCases(store, "qinghe");
  await onServer(url, `${accounts(accountCount)}; analyze`);
  for (let n = 0; n < accountCount; n++) {
    const channel = { id: `CA${n}`, name: `teahouse-${n}`, is_private: true, is_ext_shared: true };
    workspace.directory.channels.push({ ...channel, members: ["UQINGHE"] });
  }
  // Building the index once is far quicker than adding to it.
  const [{ name, definition }] = await onServer(
    url,
    "select indexname as name, indexdef as definition from pg_indexes where tablename = 'case_words' and indexdef like '%gin%'",
  );
  await onServer(url, `drop index ${name}`);
  await addCases(rig, total, 5 * accountCount);
  await onServer(
    url,
    `set maintenance_work_mem = '512MB'; ${definition}; analyze cases; ${work(total, 5 * accountCount)}`,
  );
  await onServer(url, "analyze");
  await countChangedDays(store, "qinghe");
  // As between two of the minute's checks: these have changed since they were counted.
  await onServer(
    url,
    `update cases set tokens = tokens + 1 where id in (select ${CASE_ID} from generate_series(0, 6000, 200) n)`,
  );
  await onServer(url, "vacuum analyze");
}
