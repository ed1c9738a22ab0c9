import { type FieldType, OptionalField, seq } from '@ledger/rulebook';
import { isNumber } from 'class-validator';
import { LONGEST_PAUSE_MS } from './entry-sender.service.js';

const SPEED = { minimum: 0.1, maximum: 1_000_000 };

const speed: FieldType = {
  schema: () => ({ type: 'number', ...SPEED }),
  fromText: (typed) => Number(typed.replace(/x$/i, '')),
  validate: (value) =>
    isNumber(value) && value >= SPEED.minimum && value <= SPEED.maximum
      ? undefined
      : `must be a number from ${SPEED.minimum} to ${SPEED.maximum}`,
};

export class StreamQuery {
  @OptionalField(seq(0), 'Start after this position, unless Last-Event-ID says where') after?: number;
}

export class ReplayQuery extends StreamQuery {
  @OptionalField(
    speed,
    `How many times faster than it was played; 1 by default. No pause is over ${LONGEST_PAUSE_MS} ms`,
  )
  speed?: number;
}
