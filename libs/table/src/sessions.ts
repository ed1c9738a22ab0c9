import {
  campaign,
  command,
  CommandInput,
  name,
  refuse,
  sessionEnded,
  sessionStarted,
  Takes,
  theGm,
} from '@ledger/rulebook';

class SessionInput extends CommandInput {
  @Takes(name, "The session's title; one given at the end replaces one given at the start") title?: string;
}

export const startSession = command({
  name: 'session.start',
  summary: 'Begin a session of play',
  input: SessionInput,
  sender: theGm,
  permanent: true,
  decide({ title }, play) {
    const { number, open } = campaign.of(play.world).session;
    if (open) refuse('session-open', `Session ${number} is still running. End it with session.end first.`);
    play.emit(sessionStarted, { number: number + 1, title });
  },
});

export const endSession = command({
  name: 'session.end',
  summary: 'End the running session',
  input: SessionInput,
  sender: theGm,
  permanent: true,
  decide({ title }, play) {
    const { number, open } = campaign.of(play.world).session;
    if (!open) refuse('no-session', 'No session is running. Begin one with session.start.');
    play.emit(sessionEnded, { number, title });
  },
});
