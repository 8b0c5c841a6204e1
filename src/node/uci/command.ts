// How the user names an engine: by a path, by a name on PATH, or by either with arguments. No shell is involved.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';

/** Words are parted by spaces, except inside quotes. A backslash is an ordinary character, as Windows needs. */
function splitCommand(command: string): string[] {
  const words = command.matchAll(/'([^']*)'(?!\S)|(?:"[^"]*"|\S)+/g);
  return Array.from(words, ([word, quoted]) => quoted ?? word.replace(/"([^"]*)"/g, '$1'));
}

const withHome = (word: string): string => word.replace(/^~(?=[/\\])/, homedir);

/** A path with spaces needs no quotes where it stands alone. Relative paths start from `folder`. */
export function parseCommand(command: string, folder = '.'): { path: string; args: string[] } {
  const isBare = (word: string): boolean => basename(word) === word;
  const exists = (word: string): boolean => existsSync(resolve(folder, word));
  const whole = withHome(command);
  const [first = '', ...args] = splitCommand(command).map(withHome);
  const isOnePath = exists(whole) || (!/^["']/.test(command) && !isBare(first) && !exists(first));
  const path = isOnePath ? whole : first;
  return { path: isBare(path) || folder === '.' ? path : resolve(folder, path), args: isOnePath ? [] : args };
}
