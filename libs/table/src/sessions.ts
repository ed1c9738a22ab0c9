import {
  campaign,
  command,
  CommandInput,
  name,
  refuse,
  RequiredField,
  seq,
  sessionAmended,
  sessionEnded,
  sessionStarted,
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

export const endSession = command({
  name: 'session.end',
  summary: 'End the running session',
  input: SessionInput,
  sender: theGm,
  permanent: true,
  decide({ title }, context) {
    const { number, open } = campaign.of(context.state).session;
    if (!open) refuse('no-session', 'No session is running. Begin one with session.start.');
    context.emit(sessionEnded, { number, title });
  },
});

class AmendInput extends CommandInput {
  @RequiredField(seq(), "The session's number") session!: number;
  @RequiredField(name, 'Its new title') title!: string;
}

export const amendSession = command({
  name: 'session.amend',
  summary: "Correct a session's title",
  audit: 'correction',
  input: AmendInput,
  sender: theGm,
  decide({ session, title }, context) {
    if (session > campaign.of(context.state).session.number) unknown('session', session);
    context.emit(sessionAmended, { number: session, title });
  },
});
