import { forkLedger, hashKey, memberWithCode, importLedger, newKey } from '@ledger/ledger';
import { fieldsOf } from '@ledger/rulebook';
import { bytesOf, exportOf, linesIn } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import type { Move } from '@test/moves/moves';
import { DONNERJACK_MOVES } from './moves/donnerjack.js';
import { ETHNIS_MOVES } from './moves/ethnis.js';
import { IMPORT_MOVES } from './moves/imports.js';
import { TABLE_MOVES } from './moves/table.js';
import { TRUMP_MOVES } from './moves/trump.js';
import { playTowards } from './search.js';

/** Optional fields that many commands have, and that change no outcome. */
const COMMON_FIELDS = { note: 'For the record', reason: 'a ruling', entropy: 'é "🦉"' };

/** The webhook is deleted again, so that opening the recorded database sends nothing anywhere. */
async function issueKeysAndAddWebhooks(table: LedgerTable) {
  const issue = (input) =>
    table.send('gm', 'member.issue-key', input, { key: { hash: hashKey(newKey(table.id)) } });
  await issue({ member: 'ana', name: 'Dice bot', commands: ['dice.*'] });
  const { seq } = await issue({ member: 'dee', name: 'Phone' });
  await issue({ member: 'dee', name: 'Tablet', reads: 'public' });
  await table.send('gm', 'member.delete-key', { member: 'dee', key: `key-${seq}` });
  const codeHash = hashKey(newKey(table.id));
  const chat = { member: 'ana', name: 'Chat', commands: ['dice.roll'], seesOwnRolls: true, code: true };
  await table.send('gm', 'member.issue-key', chat, { key: { hash: codeHash } });
  const redeeming = { credential: memberWithCode(codeHash), key: { hash: hashKey(newKey(table.id)) } };
  await table.send('ana', 'member.redeem-code', {}, redeeming);
  const added = await table.send('gm', 'webhook.add', { format: 'discord', types: ['dice.*'], member: 'gm' });
  await table.send('gm', 'webhook.resume', { webhook: `webhook-${added.seq}` });
  await table.send('gm', 'webhook.delete', { webhook: `webhook-${added.seq}` });
}

/** Starts the campaign by way of a fork and an import, and gives its members new keys. */
async function begin(store) {
  const campaign = { id: 'root', name: 'Root', settings: { tableDice: 'gm' } };
  const table = await LedgerTable.create({ store, campaign });
  const moveTo = ({ id, key }) => (Object.assign(table, { id }).keys.gm = key);
  // releases.spec.ts undoes a campaign's first note, and expects nothing else to go with it.
  await table.send('gm', 'note.add', { text: 'Nothing later depends on this note.' });
  const roll = await table.send('ana', 'dice.roll', { formula: '4d6!dl1+1dF[fate]', visibility: 'private' });
  await table.send('gm', 'ledger.disclose', { entry: roll.seq });
  moveTo(await forkLedger(table.ledger, await table.read('gm', roll.seq), { id: 'branch', name: 'Branch' }));
  moveTo(await importLedger(table.ledger, bytesOf(await exportOf(table)), { id: 'every-command' }));
  for (const member of Object.keys(table.keys).filter((id) => id !== 'gm')) {
    const key = { hash: hashKey((table.keys[member] = newKey(table.id))) };
    await table.send('gm', 'member.replace-key', { member }, { key });
  }
  await table.send('gm', 'member.add', { id: 'dee', name: 'Dee', role: 'player' });
  await issueKeysAndAddWebhooks(table);
  await table.send('gm', 'member.revoke', { member: 'dee' });
  await table.send('gm', 'fork.open', { fork: 'what-if', name: 'What if', members: ['gm', 'ana'] });
  await table.send('gm', 'fork.close', { fork: 'what-if' });
  // Before the games are played, so that the recorded views keep their secrets.
  await table.send('gm', 'campaign.archive');
  await table.send('gm', 'campaign.unseal');
  await table.send('gm', 'campaign.archive', { archived: false });
  return table;
}

/** Plays the moves, adding the common fields to the first use of each command. An input may be a function of the state. */
async function playScript(table: LedgerTable, moves: Move[]) {
  const sent = new Set<string>();
  for (const { by, command, input: given } of moves) {
    const input = typeof given === 'function' ? given((await table.read()).state) : given;
    const fields = fieldsOf(table.ledger.rulebook.commands.get(command).input);
    const common = Object.entries(COMMON_FIELDS).filter(([name]) => fields.has(name) && !sent.has(command));
    sent.add(command);
    await table.send(by, command, { ...Object.fromEntries(common), ...input }).catch((cause) => {
      throw new Error(`${command} ${JSON.stringify(input)} failed: ${cause.message}`, { cause });
    });
  }
}

async function undoInEveryWay(table: LedgerTable) {
  const blow = await table.send('gm', 'character.damage', { character: 'fighter', amount: 3 });
  const input = { formula: '1d20', visibility: 'blind' };
  const blind = await table.send('ana', 'dice.roll', input, { idempotencyKey: 'golden' });
  await table.send('gm', 'ledger.disclose', { entry: blind.seq, note: 'Shown' });
  await table.send('ana', 'ledger.star', { entry: blind.seq, starred: true, note: 'What a roll' });
  await table.send('gm', 'session.amend', { session: 1, summary: 'Everything happened.\nTwice.' });
  const undo = await table.send('gm', 'ledger.undo', { entry: blow.seq, cascade: true, note: 'A slip' });
  await table.send('gm', 'ledger.undo', { session: 2 });
  await table.send('gm', 'ledger.redo', { note: 'No slip after all' });
  await table.send('gm', 'ledger.redo', { undo: undo.seq });
  await table.send('gm', 'ledger.undo', { after: blow.seq });
}

async function correctInEveryWay(table: LedgerTable) {
  const blow = await table.send('gm', 'character.damage', { character: 'fighter', amount: 3 });
  const roll = await table.send('ana', 'dice.roll', { formula: '1d20', visibility: 'private' });
  await table.send('gm', 'character.heal', { character: 'fighter', amount: 100 });
  const input = { amount: 2 };
  const correction = await table.send('gm', 'ledger.correct', { entry: blow.seq, input, note: 'It was 2' });
  await table.send('gm', 'ledger.correct', { entry: roll.seq, input: { formula: '1d20+1' } });
  await table.send('gm', 'ledger.undo', { entry: correction.seq });
  await table.send('gm', 'ledger.correct', { entry: blow.seq, void: true });
}

async function redactANote(table: LedgerTable) {
  const input = { text: 'I live at 12 Quince Lane.', visibility: 'private' };
  const note = await table.send('ana', 'note.add', input, { idempotencyKey: 'regretted' });
  await table.send('ana', 'ledger.redact', { entry: note.seq, note: 'Too much' });
  await table.ledger.redactor.finish();
}

/** The commands and the event types of the rulebook that the campaign has not used. */
async function unusedIn(table: LedgerTable) {
  const { commands, events, rules } = table.ledger.rulebook;
  const [, ...entries] = linesIn(await exportOf(table));
  const used = new Set(
    entries.flatMap((entry) => [entry.command.name, ...entry.events.map(({ type }) => type)]),
  );
  const kept = [...commands, ...events].filter(([, definition]) => rules.keeps(definition));
  return new Set(kept.map(([name]) => name).filter((name) => !used.has(name)));
}

/** Plays the campaign `every-command` in a store. It fails unless that uses every command and every type of event. */
export async function playEveryCommand(store) {
  const table = await begin(store);
  const games = await movesOfEveryGame();
  const setups = games.flatMap(({ setup }) => setup);
  await table.send('gm', 'session.start', { title: 'First' });
  await playScript(table, [
    ...setups,
    ...TABLE_MOVES,
    ...TRUMP_MOVES,
    ...DONNERJACK_MOVES,
    ...ETHNIS_MOVES,
    ...IMPORT_MOVES,
  ]);
  await table.send('gm', 'session.end', { title: 'The first evening', summary: 'Much happened.' });
  // A server that has just started spends the seeds before it uses them.
  await table.restart();
  await table.send('gm', 'session.start');
  await undoInEveryWay(table);
  await correctInEveryWay(table);

  const unused = await unusedIn(table);
  // The search plays with the seeds and the position that it finds, so this waits until it is over.
  for (const name of ['ledger.redact', 'ledger.redacted', 'ledger.erased']) unused.delete(name);
  // Only a campaign of an outside game has these, and a server without that game would not open it.
  for (const name of ['campaign.adopt-rules', 'campaign.rules-adopted']) unused.delete(name);
  for (let pass = 0; pass < 3; pass++) for (const game of games) await playTowards(unused, table, game);
  if (unused.size > 0)
    throw new Error(`No move used ${[...unused].join(', ')}. Add moves that do to test/golden/moves/.`);
  await redactANote(table);
  return table;
}
