import { hp } from './hp.js';
import { link } from './link.js';
import { note } from './note.js';
import { quiet } from './quiet.js';
import { roll } from './roll.js';
import { sheet } from './sheet.js';
import type { SlashCommand } from './slash-command.js';
import { unlink } from './unlink.js';

export const SLASH_COMMANDS: readonly SlashCommand[] = [link, unlink, roll, hp, sheet, note, quiet];
