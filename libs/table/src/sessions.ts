import {
  badField,
  campaign,
  command,
  CommandInput,
  name,
  orNull,
  prose,
  refuse,
  RequiredField,
  seq,
  sessionAmended,
  sessionEnded,
  sessionStarted,
  sessionSummarized,
  OptionalField,
  theGm,
  unknown,
} from '@ledger/rulebook';

export const REFUSALS = ['no-session', 'session-open', 'unknown-session'] as const;

class SessionInput extends CommandInput {
  @OptionalField(name, "The session's title; one given at the end replaces one given at the start")
  title?: string;
}

export const startSession = command({
  name: 'session.start',
  summary: 'Begin a session of play',
  input: SessionInput,
  sender: theGm,
  permanent: true,
  decide({ title }, context) {
    const { number, open } = campaign.of(context.state).session;
    if (open) refuse('session-open', `Session ${number} is still running. End it with session.end first.`);
    context.emit(sessionStarted, { number: number + 1, title });
  },
});

const SUMMARY = 'What happened, in your own words. The recap opens with it, and everyone can read it';

class EndInput extends SessionInput {
  @OptionalField(prose, SUMMARY) summary?: string;
}

export const endSession = command({
  name: 'session.end',
  summary: 'End the running session',
  input: EndInput,
  sender: theGm,
  permanent: true,
  decide({ title, summary }, context) {
    const { number, open } = campaign.of(context.state).session;
    if (!open) refuse('no-session', 'No session is running. Begin one with session.start.');
    context.emit(sessionEnded, { number, title });
    if (summary !== undefined) context.emit(sessionSummarized, { number, summary });
  },
});

class AmendInput extends CommandInput {
  @RequiredField(seq(), "The session's number") session!: number;
  @OptionalField(name, 'Its new title') title?: string;
  @OptionalField(orNull(prose), `${SUMMARY}; null takes it off`) summary?: string | null;
}

export const amendSession = command({
  name: 'session.amend',
  summary: "Change a session's title or its summary",
  audit: 'correction',
  input: AmendInput,
  sender: theGm,
  decide({ session, title, summary }, context) {
    if (title === undefined && summary === undefined) badField('title', 'or summary is required');
    if (session > campaign.of(context.state).session.number) unknown('session', session);
    if (title !== undefined) context.emit(sessionAmended, { number: session, title });
    if (summary !== undefined) context.emit(sessionSummarized, { number: session, summary });
  },
});
