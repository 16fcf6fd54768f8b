import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";

/** The same four steps as a refund in Qinghe, each checkpointed before the next begins. */
export async function refundGraph(url, sql) {
  const checkpointer = PostgresSaver.fromConnString(url);
  await checkpointer.setup();
  await sql`create table if not exists peer_proposals (id text primary key, amount_minor bigint, status text)`;
  await sql`create table if not exists peer_ledger (id text primary key, amount_minor bigint)`;
  const graph = new StateGraph(
    Annotation.Root({ orderId: Annotation(), text: Annotation(), amountMinor: Annotation(), approved: Annotation() }),
  )
    .addNode("investigate", async ({ orderId }) => {
      const [order] = await sql`select * from orders where merchant_id = 'qinghe' and id = ${orderId}`;
      return { amountMinor: order.items[0].paidMinor };
    })
    .addNode(
      "propose",
      async ({ orderId, amountMinor }) =>
        void (await sql`insert into peer_proposals values (${orderId}, ${amountMinor}, 'pending')`),
    )
    .addNode("approval", () => ({ approved: interrupt("approve?") }))
    .addNode("pay", async ({ orderId, amountMinor }) => {
      await sql`insert into peer_ledger values (${orderId}, ${amountMinor}) on conflict do nothing`;
      await sql`update peer_proposals set status = 'paid' where id = ${orderId}`;
    })
    .addEdge(START, "investigate")
    .addEdge("investigate", "propose")
    .addEdge("propose", "approval")
    .addEdge("approval", "pay")
    .addEdge("pay", END)
    .compile({ checkpointer });
  const configOf = (orderId) => ({ configurable: { thread_id: orderId }, durability: "sync" });
  return {
    request: (orderId) => graph.invoke({ orderId, text: `Please refund ${orderId}` }, configOf(orderId)),
    approve: (orderId) => graph.invoke(new Command({ resume: true }), configOf(orderId)),
    close: () => checkpointer.end(),
  };
}
