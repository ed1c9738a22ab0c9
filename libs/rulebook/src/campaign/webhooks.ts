import { z } from 'zod';
import { typePattern } from '../custom-types.js';
import { command, theGm } from '../definitions/command.js';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { OptionalField, RequiredField } from '../input/field.js';
import { id, idIn, oneOf } from '../input/field-types.js';
import { change, type Keyed, lookup, put, without } from '../keyed.js';
import { namePatterns } from '../name-patterns.js';
import { forbid, refuse, unknown } from '../refusal.js';
import { keysEndWhatTheyMade } from '../rule-changes.js';
import { Id } from '../shapes.js';
import {
  campaignForked,
  campaignImported,
  keysEnded,
  MadeWith,
  memberKeyReplaced,
  memberRevoked,
} from './events.js';
import { makingWith } from './first-keys.js';

export const MAX_WEBHOOKS = 100;

export const WEBHOOK_FORMATS = ['standard', 'discord'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** A webhook's public part. Its URL and its secret are kept outside the ledger, where they can be erased. */
export interface Webhook {
  readonly id: string;
  readonly format: WebhookFormat;
  /** The types of event that it wants, or null for all. */
  readonly types: readonly string[] | null;
  /** The GM whose secrets it is sent, or null if it sees what an observer does. */
  readonly member: string | null;
  readonly by: string;
  readonly madeWith?: string | undefined;
  /** The entry that added it. Only later entries are sent. */
  readonly seq: number;
  /** The entry that last added or resumed it. Earlier failures no longer delay it. */
  readonly startedAt: number;
}

const webhooks = slice<{ readonly byId: Keyed<Webhook> }>('webhooks', { byId: {} });

export const findWebhook = (state: State, id: string): Webhook | undefined =>
  lookup(webhooks.of(state).byId, id);

/** Oldest first. */
export const webhooksIn = (state: State): Webhook[] =>
  Object.values(webhooks.of(state).byId).sort((a, b) => a.seq - b.seq);

/** A webhook's id is made from the number of the entry that added it, so no id is used twice. */
export const webhookIdAt = (seq: number): string => `webhook-${seq}`;

const nameOf = (id: string) => id.replace('-', ' ');

export const webhookAdded = webhooks.event({
  type: 'webhook.added',
  summary: 'New entries will be sent to another service. The event does not say where',
  shape: z.strictObject({
    webhook: Id,
    format: z.enum(WEBHOOK_FORMATS),
    types: z.array(z.string()).nullable(),
    member: Id.nullable(),
    by: Id,
    madeWith: MadeWith,
  }),
  addedFields: { madeWith: { by: keysEndWhatTheyMade } },
  minor: true,
  text({ webhook, format, member, by }, names) {
    const seen = member === null ? 'what is public' : `all that ${names.member(member)} sees`;
    return `${names.member(by)} adds ${nameOf(webhook)}, which sends ${seen} to ${format === 'discord' ? 'Discord' : 'another service'}`;
  },
  evolve: ({ byId }, { webhook: id, ...added }, { seq }) => ({
    byId: put(byId, id, { id, ...added, seq, startedAt: seq }),
  }),
});

const WebhookChange = z.strictObject({ webhook: Id, by: Id });

export const webhookResumed = webhooks.event({
  type: 'webhook.resumed',
  summary: 'A webhook that was paused, or waiting to try again, goes on at once',
  shape: WebhookChange,
  minor: true,
  text: ({ webhook, by }, names) => `${names.member(by)} resumes ${nameOf(webhook)}`,
  evolve: ({ byId }, { webhook }, { seq }) => ({ byId: change(byId, webhook, () => ({ startedAt: seq })) }),
});

export const webhookDeleted = webhooks.event({
  type: 'webhook.deleted',
  summary: 'A webhook is sent nothing more',
  shape: WebhookChange,
  minor: true,
  text: ({ webhook, by }, names) => `${names.member(by)} deletes ${nameOf(webhook)}`,
  evolve: ({ byId }, { webhook }) => ({ byId: without(byId, webhook) }),
});

const withoutThoseSeeingAs = ({ byId }: { byId: Keyed<Webhook> }, { member }: { member: string }) => ({
  byId: Object.fromEntries(Object.entries(byId).filter(([, webhook]) => webhook.member !== member)),
});

export const webhooksEndWithTheirMaker = webhooks.on(keysEnded, ({ byId }, ended) => ({
  byId: ended.webhooks.reduce(without, byId),
}));
// These two are for entries of earlier rules versions, which have no `member.keys-ended` event.
export const webhooksEndOnReplacing = webhooks.on(memberKeyReplaced, withoutThoseSeeingAs);
export const webhooksEndOnRevoking = webhooks.on(memberRevoked, withoutThoseSeeingAs);
export const webhooksEndOnForking = webhooks.on(campaignForked, () => ({ byId: {} }));
export const webhooksEndOnImporting = webhooks.on(campaignImported, () => ({ byId: {} }));

/** The input has no URL, since everyone can read a command's input. */
export class WebhookSettingsInput {
  @OptionalField(
    oneOf(WEBHOOK_FORMATS),
    '`standard` is signed JSON, and `discord` chat messages. Left out, it is `discord` only for a Discord URL',
  )
  format?: WebhookFormat;
  @OptionalField(
    namePatterns(1, typePattern),
    'Send only entries with an event of these types: names, families such as `character.*`, and custom ones such as `custom:clock.ticked`',
  )
  types?: readonly string[];
  @OptionalField(idIn('members'), 'Your own id, to send all that you see. Left out, it sends what is public')
  member?: string;
}

class WebhookInput {
  @RequiredField(id, 'The webhook') webhook!: string;
}

export const addWebhook = command({
  name: 'webhook.add',
  summary: 'Send new entries to another service',
  input: WebhookSettingsInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide({ format = 'standard', types = null, member = null }, context) {
    const { state, sender, seq } = context;
    if (member !== null && member !== sender.id)
      forbid(
        'not-your-view',
        `A webhook cannot see as another member. Give "${sender.id}", or leave it out.`,
      );
    if (webhooksIn(state).length >= MAX_WEBHOOKS)
      refuse('too-many-webhooks', `A campaign has at most ${MAX_WEBHOOKS} webhooks. Delete one first.`);
    context.emit(webhookAdded, {
      webhook: webhookIdAt(seq),
      format,
      types,
      member,
      by: sender.id,
      madeWith: makingWith(context),
    });
  },
});

/** A command that does nothing but emit one event about a webhook. */
const webhookCommand = (name: string, summary: string, change: typeof webhookDeleted) =>
  command({
    name,
    summary,
    input: WebhookInput,
    sender: theGm,
    permanent: true,
    internal: true,
    decide({ webhook }, context) {
      if (!findWebhook(context.state, webhook)) unknown('webhook', webhook);
      context.emit(change, { webhook, by: context.sender.id });
    },
  });

export const resumeWebhook = webhookCommand(
  'webhook.resume',
  'Have a webhook go on from where it stopped',
  webhookResumed,
);
export const deleteWebhook = webhookCommand('webhook.delete', 'End a webhook', webhookDeleted);
