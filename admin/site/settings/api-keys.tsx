import { type ApiKey, issueApiKey, listApiKeys, revokeApiKey } from "../../../core/merchants/api-keys.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, type Page, postedUnder, uuidIn } from "../routing.tsx";
import { Field, Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Table, Time } from "../ui/parts.tsx";
import { type Html, t } from "../visit.ts";

export const apiKeysPage: Page = {
  path: "/settings/api",
  rights: ["administer"],
  show: async ({ within }) => (
    <Layout
      title={t("API keys", "API 密钥")}
      lead={t("Give each of your systems a key of its own.", "请为每个自有系统单独创建密钥。")}
      tools={
        <a class="button" href="/api/v1/openapi.json">
          {t("What the API can do (OpenAPI)", "API 说明（OpenAPI）")}
        </a>
      }
    >
      <ApiKeys keys={await within(listApiKeys)} />
    </Layout>
  ),
  actions: postedUnder("/settings", {
    key: {
      async run({ within, actor }, { fields }) {
        const key = await within(async (tx) => {
          if ((await listApiKeys(tx)).some(({ name }) => name === fields.name))
            throw new InputError(
              "A key already has this name. Choose another, so that you can tell them apart.",
              "已有同名的密钥。请换一个名称，以便区分。",
            ).on("name");
          return issueApiKey(tx, actor, fields.name ?? "");
        });
        return {
          result: (
            <p>
              <code class="copy">{key}</code> {t("Copy it now: it is not shown again.", "请立即复制，之后不会再显示。")}
            </p>
          ),
        };
      },
    },
    revoke: {
      async run({ within, actor }, { fields }) {
        await within((tx) => revokeApiKey(tx, actor, uuidIn(fields.about)));
        return done("The key is revoked, and no longer works.", "密钥已吊销，不能再使用。");
      },
    },
  }),
};

function ApiKeys({ keys }: { keys: ApiKey[] }): Html {
  return (
    <div class="card stack">
      <Table
        rows={keys}
        empty={t("No key has been issued.", "还没有密钥。")}
        columns={[
          [t("Name", "名称"), ({ name }) => name],
          [t("Issued", "创建时间"), ({ createdAt }) => <Time at={createdAt} />],
          [
            "",
            ({ id, name }) => (
              <Form
                action="revoke"
                about={id}
                submit={t("Revoke", "吊销")}
                tone="danger"
                confirm={t(
                  `Revoke “${name}”? Whatever uses this key stops working at once.`,
                  `吊销“${name}”？使用这个密钥的程序会立即失效。`,
                )}
              />
            ),
          ],
        ]}
      />
      <Form action="key" submit={t("Issue a key", "创建密钥")} inline>
        <Field name="name" label={t("What it is for", "用途")} required />
      </Form>
    </div>
  );
}
