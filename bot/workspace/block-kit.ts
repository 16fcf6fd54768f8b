import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

// Slack's limits on the blocks that the workspace can draw. Any other block is refused.

const plainText = (max: number) =>
  z.strictObject({ type: z.literal("plain_text"), text: z.string().min(1).max(max), emoji: z.boolean().optional() });
const anyText = (max: number) =>
  z.union([
    plainText(max),
    z.strictObject({ type: z.literal("mrkdwn"), text: z.string().min(1).max(max), verbatim: z.boolean().optional() }),
  ]);
const id = z.string().min(1).max(255);
const block = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), block_id: id.optional(), ...shape });

const button = z.strictObject({
  type: z.literal("button"),
  action_id: id,
  text: plainText(75),
  value: z.string().min(1).max(2000).optional(),
  style: z.enum(["primary", "danger"]).optional(),
  confirm: z
    .strictObject({ title: plainText(100), text: anyText(300), confirm: plainText(30), deny: plainText(30) })
    .optional(),
});

const option = z.strictObject({ text: plainText(75), value: z.string().max(150) });

const overflow = z.strictObject({ type: z.literal("overflow"), action_id: id, options: z.array(option).min(1).max(5) });

const field = z.union([
  z.strictObject({
    type: z.literal("plain_text_input"),
    action_id: id,
    initial_value: z.string().optional(),
    multiline: z.boolean().optional(),
    max_length: z.int().min(1).max(3000).optional(),
  }),
  z
    .strictObject({
      type: z.literal("static_select"),
      action_id: id,
      options: z.array(option).min(1).max(100),
      initial_option: option.optional(),
    })
    .refine(
      ({ options, initial_option: initial }) => !initial || options.some((each) => isDeepStrictEqual(each, initial)),
    ),
]);

const richText = z.strictObject({
  type: z.enum(["rich_text_section", "rich_text_quote"]),
  elements: z.array(
    z.union([
      z.strictObject({ type: z.literal("text"), text: z.string().min(1) }),
      z.strictObject({ type: z.literal("link"), url: z.url(), text: z.string().min(1).optional() }),
    ]),
  ),
});

const anyBlock = z.union([
  block("rich_text", { elements: z.array(richText).min(1) }),
  block("section", { text: anyText(3000).optional(), fields: z.array(anyText(2000)).max(10).optional() }).refine(
    ({ text, fields }) => text || fields,
  ),
  block("header", { text: plainText(150) }),
  block("divider", {}),
  block("context", { elements: z.array(anyText(3000)).min(1).max(10) }),
  block("actions", {
    elements: z
      .array(z.union([button, overflow]))
      .min(1)
      .max(25)
      .refine((all) => new Set(all.map(({ action_id }) => action_id)).size === all.length),
  }),
  block("input", {
    label: plainText(2000),
    hint: plainText(2000).optional(),
    optional: z.boolean().optional(),
    dispatch_action: z.boolean().optional(),
    element: field,
  }),
]);

const blockList = (max: number) =>
  z
    .array(anyBlock)
    .max(max)
    .refine((all) =>
      all.every((one) => !one.block_id || all.find(({ block_id }) => block_id === one.block_id) === one),
    );

export const messageBlocksSchema = blockList(50);

export const homeSchema = z.strictObject({
  type: z.literal("home"),
  callback_id: id.optional(),
  private_metadata: z.string().max(3000).optional(),
  blocks: blockList(100),
});

export const modalSchema = z
  .strictObject({
    type: z.literal("modal"),
    callback_id: id.optional(),
    private_metadata: z.string().max(3000).optional(),
    title: plainText(24),
    submit: plainText(24).optional(),
    close: plainText(24).optional(),
    blocks: blockList(100),
  })
  .refine(({ submit, blocks }) => submit || blocks.every(({ type }) => type !== "input"));
