// A verifier of the chain, the seeds and the draws that follows docs/ledger-format.md, to show that the page is
// enough. It must import nothing but Node's hashes. It does not look for unlisted or repeated fields,
// nor hold a formula to its limits.
import { createHash, createHmac } from 'node:crypto';

export function jcs(value) {
  if (Array.isArray(value)) return `[${value.map(jcs).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  return `{${names.sort().map((name) => `${JSON.stringify(name)}:${jcs(value[name])}`)}}`;
}

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const commitment = (seed) => sha256(Buffer.from(seed, 'hex'));
const NO_SALT = '0'.repeat(32);
const isErased = ({ type }) => type === 'ledger.erased';
const isErasedCommand = ({ salt, input }) => salt === NO_SALT && input?.digest !== undefined;

export function digest(part) {
  if (part.sealed) return part.digest;
  if (isErased(part)) return part.data.digest;
  return isErasedCommand(part) ? part.input.digest : sha256(jcs(part));
}

export function entryHash({ at, command, commitments, events, format, previous, rules, seq, session }) {
  const digests = { command: digest(command), events: events.map(digest) };
  return digest({
    at,
    commitments,
    format: events.some(isErased) ? 1 : format,
    previous,
    rules,
    seq,
    session,
    ...digests,
  });
}

function must(holds, what) {
  if (!holds) throw new Error(what);
}

export function facesFrom(seed, { entropy = '', index, purpose, formula }) {
  const words = [];
  let blocks = 0;
  return function face(sides) {
    if (sides === 'F') return face(3) - 2;
    if (words.length === 0) {
      const message = jcs([entropy, index, purpose, formula, blocks++]);
      const block = createHmac('sha256', Buffer.from(seed, 'hex')).update(message).digest();
      for (let at = 0; at < 32; at += 4) words.push(block.readUInt32BE(at));
    }
    const word = words.shift();
    return word >= 2 ** 32 - (2 ** 32 % sides) ? face(sides) : (word % sides) + 1;
  };
}

function recordedFaces([...faces]) {
  return (sides) => {
    const face = faces.shift();
    must(sides === 'F' ? Math.abs(face) <= 1 : face >= 1 && face <= sides, 'range');
    return face;
  };
}

const CONDITION = String.raw`(\d+|[<>]?=-?\d+)`;
const TERM = new RegExp(
  String.raw`^(\d+)d(\d+|F)(?:(ro|rr)${CONDITION})?(?:(!)${CONDITION}?)?(?:([kd][hl])(\d+))?` +
    String.raw`(?:min(\d+))?(?:max(\d+))?(?:cs${CONDITION})?`,
);

function matches(face, condition) {
  const bound = Number(condition.replace(/^[<>]?=/, ''));
  return condition[0] === '<' ? face <= bound : condition[0] === '>' ? face >= bound : face === bound;
}

export function roll(formula, face) {
  let rest = formula.replace(/\[[^\]]*\]/g, '');
  let spare = 2000 - [...rest.matchAll(/(\d+)d[\dF]/g)].reduce((all, [, count]) => all + Number(count), 0);
  const drawn = [];
  const take = (pattern) => {
    const found = pattern.exec(rest);
    if (found) rest = rest.slice(found[0].length);
    return found;
  };

  function term([, count, size, reroll, rerollOn, explode, explodeOn, keep, number, min, max, success]) {
    const sides = size === 'F' ? size : Number(size);
    const list = [];
    const draw = (removed) => list.push({ face: face(sides), sides, kept: true, removed });
    const drawAfter = (die) => die.removed < 100 && spare > 0 && (spare--, draw(die.removed + 1));
    while (list.length < Number(count)) draw(0);
    for (const die of reroll ? list : [])
      if ((reroll === 'rr' || die.removed === 0) && matches(die.face, rerollOn) && drawAfter(die))
        die.kept = false;
    for (const die of explode ? list : [])
      if (die.kept && matches(die.face, explodeOn ?? (size === 'F' ? '1' : size))) drawAfter(die);
    if (keep) {
      const best = list.filter(({ kept }) => kept);
      best.sort((a, b) => (keep === 'kh' || keep === 'dl' ? b.face - a.face : a.face - b.face));
      for (const die of best.slice(keep[0] === 'k' ? Number(number) : best.length - number)) die.kept = false;
    }
    drawn.push(...list);
    const worths = list
      .filter(({ kept }) => kept)
      .map((die) => Math.min(Math.max(die.face, min ?? -Infinity), max ?? Infinity));
    return success
      ? worths.filter((worth) => matches(worth, success)).length
      : worths.reduce((a, b) => a + b, 0);
  }

  function factor() {
    if (take(/^-/)) return -factor();
    const dice = take(TERM);
    if (dice) return term(dice);
    if (!take(/^\(/)) return Number(take(/^\d+/)[0]);
    const inner = sum();
    must(take(/^\)/), 'formula');
    return inner;
  }

  function product() {
    let value = factor();
    for (let sign; (sign = take(/^[*/]/));)
      value = sign[0] === '*' ? value * factor() : Math.floor(value / factor());
    return value;
  }

  function sum() {
    let value = product();
    for (let sign; (sign = take(/^[-+]/));) value += sign[0] === '+' ? product() : -product();
    return value;
  }

  const total = sum() + 0;
  must(rest === '', 'formula');
  return {
    faces: drawn.map((die) => die.face),
    dice: drawn.map(({ sides, kept }) => ({ sides, kept })),
    total,
  };
}

export function pick(from, count, face) {
  const left = from.toSorted();
  const faces = Array.from({ length: count }, (_, taken) => face(from.length - taken));
  const cards = faces.map((place) => left.splice(place - 1, 1)[0]);
  return { formula: `${count} of ${from.length}`, from: from.toSorted(), faces, cards };
}

const isDraw = ({ type }) => type === 'dice.rolled' || type === 'cards.drawn';
const isPublic = ({ audience }) => audience === 'everyone';

function checkChain(entry, last) {
  const { events } = entry;
  must(entry.format === (events.some(isErased) ? 2 : 1) && entry.previous === last.hash, 'previous');
  must(
    entry.seq === last.seq + events.length && events.every(({ seq }, at) => seq === last.seq + 1 + at),
    'seq',
  );
  must(!!entry.command.sealed === events.some(({ sealed }) => sealed), 'stubs');
  must(entry.hash === entryHash(entry), 'hash');
  const isPutRight =
    entry.rules >= 3 && entry.at >= '2025' && new Date(last.at) - new Date(entry.at) > 60_000;
  must((entry.at >= last.at || isPutRight) && entry.rules >= last.rules, 'order');
}

function checkErasure({ seq, command, events, commitments, rules }, unnamed) {
  for (const { type, data } of events) if (type === 'ledger.redacted') unnamed.delete(data.entry);
  const isMarked = Array.isArray(command.input?.redactable);
  if (!isMarked && !isErasedCommand(command) && !events.some(isErased)) return;
  must((isMarked || events.length === 1) && !events.some(isDraw) && !commitments.open, 'more than words');
  if (!events.some(isErased)) return must(!isErasedCommand(command), 'erased command');
  must(
    events.filter(isErased).every(({ salt }) => salt === NO_SALT),
    'erased event',
  );
  must(isErasedCommand(command) ? rules < 3 : isMarked, 'more than words');
  unnamed.add(seq);
}

function checkSeeds({ events, command, seeds, commitments }, committed, reseeds) {
  const drawsInTheOpen = events.some((one) => isDraw(one) && isPublic(one) && one.data.source === 'server');
  const retires = { open: drawsInTheOpen, hidden: !events.every(isPublic) };
  must(!reseeds || (events.every(isPublic) && !events.some(isDraw)), 'reseeding');
  for (const kind of ['open', 'hidden']) {
    must(kind in commitments === (reseeds || retires[kind]), 'commitments');
    must(kind in seeds === (retires[kind] && (kind === 'open' || !command.sealed)), 'seeds');
    must(!seeds[kind] || commitment(seeds[kind]) === committed[kind], 'seed');
  }
  Object.assign(committed, commitments);
}

function checkDraws({ events, command, seeds }) {
  const made = { open: 0, hidden: 0 };
  for (const event of events.filter(isDraw)) {
    const { data } = event;
    const kind = isPublic(event) ? 'open' : 'hidden';
    must((data.source === 'server') === 'draw' in data, 'source');
    const seed = data.draw && seeds[kind];
    must(!seed || data.draw.index === made[kind]++, 'index');
    must(!seed || command.sealed || data.draw.entropy === command.input.entropy, 'entropy');
    const face = seed ? facesFrom(seed, { ...data, ...data.draw }) : recordedFaces(data.faces);
    const again =
      event.type === 'dice.rolled' ? roll(data.formula, face) : pick(data.from, data.cards.length, face);
    for (const { value } of data.modifiers ?? []) again.total += value;
    must(jcs({ ...data, ...again }) === jcs(data), 'faces');
  }
}

/** The first entry of an export that is not sound, and why. Nothing if all are. */
export function faultIn(text) {
  const [header, ...entries] = text
    .split(/[\r\n]/)
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line.trim()));
  const committed = {};
  let last = { seq: 0, hash: '0'.repeat(64), at: '', rules: 1 };
  let campaign;
  const unnamed = new Set();
  for (const entry of entries) {
    try {
      const [first] = entry.events;
      const reseeds = /^campaign\.(created|forked|imported)$/.test(first.type);
      checkChain(entry, last);
      must((first.type === 'campaign.created') === (last.seq === 0), 'beginning');
      checkErasure(entry, unnamed);
      checkSeeds(entry, committed, reseeds);
      checkDraws(entry);
      if (reseeds) campaign = first.data.id;
      last = entry;
    } catch (error) {
      return { entry: entry.seq, why: error.message };
    }
  }
  if (unnamed.size > 0) return { entry: Math.min(...unnamed), why: 'unnamed' };
  const expected = {
    ledger: 'campaign-ledger',
    format: entries.some(({ events }) => events.some(isErased)) ? 2 : 1,
    campaign,
    head: { seq: last.seq, hash: last.hash },
  };
  return jcs(header) === jcs(expected) ? undefined : { entry: header.head.seq, why: 'header' };
}
