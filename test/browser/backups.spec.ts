import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowser } from '@test/browser';
import { ADMIN_KEY, runProgram } from '@test/server';
import { shows, withSeats } from './seat.js';

describeInBrowser('automatic backups', () => {
  const { running, visit, sit } = withSeats({ inProcess: false });

  it("shows the admin the last one, and what to do once the store's file is gone", async () => {
    const admin = await visit('/');
    await admin.signIn(ADMIN_KEY);
    const panel = admin.panel('Automatic backups');
    await shows(panel, 'None yet');
    const { gm } = await running.server.table({ rulesets: [] });
    await gm.send('session.start');
    await gm.send('session.end');
    await shows(panel, /Last backup: .*, at the end of a session \(\d+ KB\)\. It has been checked/);
    await shows(panel, `-session.db --store ${running.server.store}`);

    rmSync(running.server.store);
    await shows(panel.getByRole('alert'), /has been removed.* restore \S+-rescued\.db --store /);
    await running.server.halt();
    await restore();
  });

  it("keeps a player's key while the server is on an empty store, so that it works again after the restore", async () => {
    const { server } = running;
    const ana = await sit((await server.table({ name: 'The Long Road', rulesets: [] })).ana);
    await server.halt();
    rmSync(server.store);
    await server.run('--new');
    await shows(ana.panel('Your tables'), /The Long Road as ana\s*Refused last time/);
    await server.halt();
    await restore();
    await ana.page.getByRole('button', { name: /^The Long Road/ }).click();
    await ana.page.getByLabel('Dice formula').waitFor();
  });

  it('names the backups of a copy of the store, which erasing does not reach', async () => {
    const { server } = running;
    await server.table({ rulesets: [] });
    const copy = join(server.folder, 'trial.db');
    await runProgram(['backup', copy, '--store', server.store]);
    await runProgram(['backup', '--store', copy]);
    const admin = await visit('/');
    await admin.signIn(ADMIN_KEY);
    await shows(
      admin.panel('Automatic backups'),
      new RegExp(
        `do not reach the backups in ${server.folder}/backups/\\S+ It belongs to the copy .* ${copy}`,
      ),
    );
  });

  async function restore() {
    expect((await runProgram(['restore', '--store', running.server.store])).stderr).toBe('');
    await running.server.run();
  }
});
