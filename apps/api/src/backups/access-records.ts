// The types of the records that change who can read what. With the store lost, the newest backup is all that remembers them.

const GIVES =
  /^(member\.(added|key-issued)|webhook\.added|webhooks\.endpoints|fork\.opened|campaign\.listed)$/;
const ENDS =
  /^(member\.(revoked|key-deleted|key-replaced|keys-ended)|webhook\.deleted|fork\.closed|(campaign|redaction)\.erased)$/;

export const endsAccess = (type: string): boolean => ENDS.test(type);

export const changesAccess = (type: string): boolean => GIVES.test(type) || endsAccess(type);
