import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Windows's ids for the system and the administrators, who may read any folder, as root may. Their names are translated. */
const SYSTEM_IDS = ['S-1-5-18', 'S-1-5-32-544'];

/** Makes a folder, and any that are missing above it, for this user alone. One that exists is left as it is. */
export function makePrivateFolder(path: string): void {
  if (process.platform === 'win32') makeOnWindows(resolve(path));
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Windows ignores modes. This makes the highest folder that is missing, and those below inherit its access list. */
function makeOnWindows(path: string): void {
  const parent = dirname(path);
  if (parent === path) return;
  if (!existsSync(parent)) {
    makeOnWindows(parent);
    return;
  }
  if (mkdirSync(path, { recursive: true }) === undefined) return;
  try {
    // The answer is "computer\name","id".
    const user = runSystemProgram('whoami', ['/user', '/fo', 'csv', '/nh']).replace(/^.*,"|"\s*$/g, '');
    const grants = [user, ...SYSTEM_IDS].map((id) => `*${id}:(OI)(CI)F`);
    runSystemProgram('icacls', [path, '/inheritance:r', '/grant:r', ...grants]);
  } catch (cause) {
    // If it stayed, the next start would take it as it is.
    rmdirSync(path);
    throw new Error(
      `Windows would not make ${path} private. To use it all the same, make the folder yourself.`,
      { cause },
    );
  }
}

/** By its full path, since Git for Windows puts another `whoami` first. */
function runSystemProgram(name: string, args: string[]): string {
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', `${name}.exe`);
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', windowsHide: true });
}
