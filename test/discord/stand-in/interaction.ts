import { checkChoices, checkMessage } from './limits.js';

const DEADLINE_MS = 3000;
const [EPHEMERAL, LOADING] = [1 << 6, 1 << 7];
const [MESSAGE, DEFERRED, CHOICES] = [4, 5, 8];
export const [COMMAND, AUTOCOMPLETE] = [2, 4];

/** One of Discord's error answers. */
export class Rejection extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export function rejectIf(faults: string[]) {
  if (faults.length > 0) throw new Rejection(400, 50035, `Invalid Form Body: ${faults.join('; ')}`);
}

/** One interaction, and all that the bot has made of it. */
export class Interaction {
  readonly createdAt = Date.now();
  /** The first is the original. The others are shown as replies to it. */
  readonly messages = [];
  /** Each version of each message that the channel could see, even for a moment. */
  readonly everPublic: string[] = [];
  choices: { name: string; value: string }[] | undefined;
  /** Whether any message left Discord free to ping those whom it mentions. */
  mayPing = false;
  private isAcknowledged = false;

  constructor(readonly payload) {}

  /** What only the sender sees now. */
  get forSender(): string[] {
    return this.messages.filter(({ flags }) => flags & EPHEMERAL).map(({ content }) => content);
  }

  get isLate() {
    return Date.now() - this.createdAt > DEADLINE_MS;
  }

  callback({ type, data = {} }) {
    if (this.isAcknowledged) throw new Rejection(400, 40060, 'Interaction has already been acknowledged.');
    if (this.isLate) throw new Rejection(404, 10062, 'Unknown interaction');
    const allowed = this.payload.type === AUTOCOMPLETE ? [CHOICES] : [MESSAGE, DEFERRED];
    rejectIf(allowed.includes(type) ? [] : [`the type ${type} does not answer this interaction`]);
    if (type === CHOICES) {
      rejectIf(checkChoices(data['choices']));
      this.choices = data['choices'];
    } else if (type === MESSAGE) this.add(data);
    else {
      this.messages.push({ content: '', flags: (data['flags'] & EPHEMERAL) | LOADING });
      if (!(data['flags'] & EPHEMERAL)) this.everPublic.push('The bot is thinking…');
    }
    this.isAcknowledged = true;
  }

  get original() {
    const [message] = this.messages;
    if (!message) throw new Rejection(404, 10015, 'Unknown Webhook');
    return message;
  }

  /** An edit cannot change who sees a message. */
  edit(body) {
    return this.write(this.original, body);
  }

  /** Straight after a deferral, a follow-up takes the place of the original, and its own flags are ignored. */
  followUp(body) {
    const [first] = this.messages;
    return !first || first.flags & LOADING ? this.edit(body) : this.add(body);
  }

  private add(body) {
    const message = this.write({ flags: body.flags & EPHEMERAL }, body);
    this.messages.push(message);
    return message;
  }

  private write(message, body) {
    rejectIf(checkMessage(body));
    this.mayPing ||= JSON.stringify(body.allowed_mentions) !== '{"parse":[]}';
    if (!(message.flags & EPHEMERAL)) this.everPublic.push(body.content);
    return Object.assign(message, { content: body.content, flags: message.flags & ~LOADING });
  }
}
