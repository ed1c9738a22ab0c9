/** Text without the spaces, quotes and brackets that come along when it is copied. */
export const unquote = (pasted: string): string => pasted.trim().replace(/^["'<`]+|["'>`]+$/g, '');

/** What may follow the server's own address: a route of the API, or its reference. */
const ROUTE = /\/(v1(\/campaigns(\/.*)?)?|docs|openapi\.json)?\/*$/;

/** A server's address, from any address of it that a person may paste. The error does not repeat it, since a link holds a key. */
export function parsePastedAddress(pasted: string): string {
  const address = unquote(pasted);
  if (!/^https?:\/\/[^/]/i.test(address) || !URL.canParse(address))
    throw new Error("The server's address must start with http:// or https://, as in http://127.0.0.1:3000.");
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(ROUTE, '');
}
