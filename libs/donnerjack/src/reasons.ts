import { CommandInput, line, Takes } from '@ledger/rulebook';
import { z } from 'zod';

export const Reason = z.string().nullable();

export class ReasonInput extends CommandInput {
  @Takes(line(), 'Why') reason?: string;
}
