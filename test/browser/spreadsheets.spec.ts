import { readFileSync } from 'node:fs';
import { describeInBrowser } from '@test/browser';
import { shows, withSeats } from './seat.js';
import { Tour } from './tour.js';

describeInBrowser('spreadsheets and dashboards', () => {
  const { running, sit } = withSeats();

  it('saves a list and the tables, and makes a link that reads no secret until its key is deleted', async () => {
    const table = await running.server.table({ rulesets: [] });
    await table.gm.send('character.create', { name: 'Corwin', hitPoints: 40 });
    await table.gm.send('note.add', { text: 'Brand did it', visibility: 'private' });
    const gm = await sit(table.gm);
    const tour = new Tour(gm, 'spreadsheets');
    async function save(button: string) {
      const [file] = await Promise.all([gm.page.waitForEvent('download'), gm.press(button)]);
      return [file.suggestedFilename(), readFileSync(await file.path(), 'utf8')];
    }
    const start = `${table.id}-${await table.gm.head()}`;
    await gm.tab('Chronicle');
    expect(await save('Download CSV')).toEqual([
      `${start}-events.csv`,
      expect.stringContaining('Brand did it'),
    ]);
    expect(await save('Download tables')).toEqual([
      `${start}.sqlite`,
      expect.stringMatching(/^SQLite format 3/),
    ]);

    await gm.panel('Spreadsheets and dashboards').getByLabel('Which list').selectOption('characters');
    await gm.press('Make a link');
    await tour.dialog();
    await gm.press('Make the link');
    const link = () => gm.dialog.getByLabel('The link', { exact: true }).inputValue();
    const characters = await link();
    expect(await (await fetch(characters)).text()).toContain('corwin,Corwin,Corwin,pc,,40,40,0');
    await gm.dialog.getByLabel('Which list').selectOption('events');
    const events = await (await fetch(await link())).text();
    expect([events.includes('Corwin enters'), events.includes('Brand did it')]).toEqual([true, false]);
    await tour.anyDialog('Make a link');

    await gm.tab('Table');
    const keys = gm.panel('Bots and second devices');
    await shows(keys, 'Spreadsheet only reads what is public');
    await gm.ask('Delete', {}, keys);
    await shows(keys, 'No extra keys');
    expect((await fetch(characters)).status).toBe(401);
    expect(tour.inspector.faults).toEqual([]);
  });
});
