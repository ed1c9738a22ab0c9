import type { Command } from 'commander';

export function addDiscord(program: Command): void {
  program.command('discord');
}
