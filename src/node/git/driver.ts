// The program that git runs: `merge-driver.js BASE OURS THEIRS NAME`. It is a bundle of its own, small enough to copy
// into each repository.

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { mergeFiles } from './merge-files';

const [base = '', ours = '', theirs = '', name = ours] = process.argv.slice(2);
const say = (message: string): void => console.error(message.replace(/\p{Cc}/gu, ' '));

mergeFiles({ base, ours, theirs }, name).then(
  ({ bytes, messages, hasConflict }) => {
    writeFileSync(ours, bytes);
    for (const message of messages) say(message);
    process.exitCode = Number(hasConflict);
  },
  (error: Error) => {
    // Git would take our untouched file for the result, and the other side's work would be easy to lose.
    say(`plyline: ${name} is merged by lines. ${error.message}`);
    process.exitCode = Number(spawnSync('git', ['merge-file', ours, base, theirs], { stdio: 'inherit' }).status !== 0);
  },
);
