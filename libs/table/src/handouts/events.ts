import { event, Id, recipientsText, Seq } from '@ledger/rulebook';
import { z } from 'zod';
import { handouts } from './state.js';

// An edition's title and text each have an event of their own. Whoever is shown it is given those two, and so learns
// nothing of a title or a text that has been replaced.

const edition = {
  handout: Id,
  member: Id,
  titleAt: Seq.describe('The event that holds its title'),
  textAt: Seq.describe('The event that holds its text'),
};

export const handoutCreated = handouts.event({
  type: 'handout.created',
  summary: 'Someone prepares a handout. Its title and its text follow',
  shape: z.strictObject({ ...edition, alias: Id.optional() }),
  minor: true,
  text: ({ member }, names) => `${names.member(member)} prepares a handout`,
  evolve: (all, { handout: id, alias, member: author, titleAt, textAt }, { seq }) =>
    all.set(id, { id, alias, author, editions: [{ seq, titleAt, textAt }], showings: [] }),
});

export const handoutAmended = handouts.event({
  type: 'handout.amended',
  summary: 'A handout gets a new edition. Its new title or text follows',
  shape: z.strictObject(edition),
  minor: true,
  text: ({ member }, names) => `${names.member(member)} amends a handout`,
  evolve: (all, { handout, titleAt, textAt }, { seq }) =>
    all.change(handout, ({ editions }) => ({ editions: [...editions, { seq, titleAt, textAt }] })),
});

export const handoutTitled = event({
  type: 'handout.titled',
  summary: "A handout's title",
  redactable: true,
  shape: z.strictObject({ handout: Id, title: z.string() }),
  minor: true,
  text: ({ title }) => `The handout is called “${title}”`,
});

export const handoutWritten = event({
  type: 'handout.written',
  summary: "A handout's text, in Markdown",
  redactable: true,
  shape: z.strictObject({ handout: Id, text: z.string() }),
  minor: true,
  text: ({ text }) => `The handout reads: ${text}`,
});

export const handoutRemarked = event({
  type: 'handout.remarked',
  summary: 'The remark that an edition was sent with. It is not shown with the handout',
  redactable: true,
  shape: z.strictObject({ handout: Id, note: z.string() }),
  minor: true,
  text: () => 'It comes with a remark',
});

export const handoutShown = handouts.event({
  type: 'handout.shown',
  summary: 'A handout is shown to some members, or to everyone',
  shape: z.strictObject({ ...edition, to: z.array(Id).optional() }),
  cites: ({ titleAt, textAt }) => [titleAt, textAt],
  text: ({ member, to }, names) => `${names.member(member)} shows ${recipientsText(to, names)} a handout`,
  evolve: (all, { handout, to }, { audience }) =>
    all.change(handout, ({ showings, editions }) => ({
      showings: [...showings, { audience, to, edition: editions.length }],
    })),
});
