import { counted } from '@ledger/rulebook';
import type { LogImport } from '../imports/imports.shapes.js';
import type { Follow } from '../imports/log-following.js';
import type { Reporter } from './follow-outbox.js';
import { describeSpeaker, listSkipped, summarise } from './import-log.js';

/** One line for each speaker of some new rolls. */
function listNews(answer: LogImport): string[] {
  const { rolls, speakers } = answer;
  const others = speakers.reduce((left, speaker) => left - speaker.rolls, rolls);
  const unnamed = others > 0 ? [`Someone: ${counted(others, 'roll')}`] : [];
  return [...speakers.map(describeSpeaker), ...unnamed, ...listSkipped(answer)];
}

/** Prints what a follower brings in. */
export class FollowReport implements Reporter {
  constructor(private readonly asJson: boolean) {}

  imported(answer: LogImport, follow: Follow): void {
    const { rolls, skippedInAll, disclosed = 0 } = answer;
    if (follow === 'changes' && rolls + skippedInAll + disclosed === 0) return;
    if (this.asJson) {
      console.log(JSON.stringify(answer));
      return;
    }
    const lines = follow === 'start' ? [summarise(answer, { withFormat: false })] : listNews(answer);
    for (const line of lines) console.log(line);
    if (disclosed > 0)
      console.log(`Showed ${counted(disclosed, 'entry', 'entries')} to everyone, as Foundry now does`);
  }

  skipped(message: string, why: string): void {
    console.error(`Skipped message ${JSON.stringify(message)}: ${why}`);
  }
}

/** Says once that something has gone away, and once that it is back. */
export class Outage {
  private isOn = false;

  constructor(private readonly subject: string) {}

  begin(error: unknown): void {
    if (!this.isOn)
      console.error(`Waiting for ${this.subject}. ${error instanceof Error ? error.message : ''}`);
    this.isOn = true;
  }

  end(): void {
    if (this.isOn) console.error(`Done waiting for ${this.subject}.`);
    this.isOn = false;
  }
}
