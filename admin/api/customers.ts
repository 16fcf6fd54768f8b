import { z } from "@hono/zod-openapi";
import { issueLinkCode } from "../../core/customers/link-codes.ts";
import { findSlackUser, linkPerson, unlinkPerson } from "../../core/customers/people.ts";
import { customerWithLinksSchema, saveCustomersWithLinks } from "../../core/shop/import/customers.ts";
import { type Api, answers, batchOf, DONE, doneSchema, idInPath, jsonBody } from "./calls.ts";

export function addCustomerRoutes(api: Api): void {
  api.openapi(
    {
      method: "put",
      path: "/customers",
      summary: "Add or update customers, and link their Slack users",
      request: { body: jsonBody(z.object({ customers: batchOf(customerWithLinksSchema) })) },
      responses: answers(z.object({ links: z.int() })),
    },
    async (c) => {
      const { customers } = c.req.valid("json");
      return c.json({ links: await c.var.within((tx) => saveCustomersWithLinks(tx, c.var.actor, customers)) }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/customers/{id}/link-codes",
      summary: "Issue a one-time code with which a customer links their own Slack account",
      request: { params: idInPath },
      responses: answers(z.object({ code: z.string() })),
    },
    async (c) =>
      c.json({ code: await c.var.within((tx) => issueLinkCode(tx, c.var.actor, c.req.valid("param").id)) }, 200),
  );

  api.openapi(
    {
      method: "put",
      path: "/links/{id}",
      summary: "Link a Slack user to a customer",
      request: { params: idInPath, body: jsonBody(z.object({ customerId: z.string() })) },
      responses: answers(doneSchema),
    },
    async (c) => {
      await c.var.within((tx) => linkPerson(tx, c.var.actor, c.req.valid("param").id, c.req.valid("json").customerId));
      return c.json(DONE, 200);
    },
  );

  api.openapi(
    {
      method: "delete",
      path: "/links/{id}",
      summary: "Unlink a Slack user",
      request: { params: idInPath },
      responses: answers(doneSchema),
    },
    async (c) => {
      await c.var.within(async (tx) => {
        const person = await findSlackUser(tx, c.req.valid("param").id);
        if (person) await unlinkPerson(tx, c.var.actor, person);
      });
      return c.json(DONE, 200);
    },
  );
}
