import { type FieldType, RequiredField, WebhookSettingsInput } from '@ledger/rulebook';

const MAX_URL_LENGTH = 2000;

/** No error quotes the URL, which may be a password. */
const webhookUrl: FieldType = {
  schema: () => ({ type: 'string', minLength: 1, maxLength: MAX_URL_LENGTH }),
  clean: (value) => (typeof value === 'string' ? value.trim() : value),
  validate(value) {
    if (typeof value !== 'string') return 'must be text';
    if (value.length > MAX_URL_LENGTH) return `must be at most ${MAX_URL_LENGTH} characters long`;
    // The parser drops line breaks, so two URLs pasted together would pass for one.
    if (/\s/.test(value)) return 'must be one URL, with no spaces or line breaks';
    return /^https?:\/\//i.test(value) && URL.canParse(value)
      ? undefined
      : 'must be a URL that starts with https:// or http://';
  },
};

export class NewWebhookInput extends WebhookSettingsInput {
  @RequiredField(webhookUrl, 'Where to post. It is never shown again') url!: string;
}
