import { counted } from '@ledger/rulebook';
import type { LogImport } from '../imports/imports.shapes.js';
import type { Reporter } from './follow-outbox.js';
import { summarise } from './import-log.js';

/** Prints what a follower brings in. */
export class FollowReport implements Reporter {
  constructor(private readonly asJson: boolean) {}

  imported(answer: LogImport): void {
    const { rolls, skippedInAll, disclosed = 0 } = answer;
    if (rolls + skippedInAll + disclosed === 0) return;
    if (this.asJson) {
      console.log(JSON.stringify(answer));
      return;
    }
    if (rolls + skippedInAll > 0) console.log(summarise(answer, false).join('\n'));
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
