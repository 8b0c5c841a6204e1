import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from '../../tools/script';

test('every benchmark loads as `npm run bench` loads it, with no bundler', () => {
  const script = "[...require('./tools/bench/main.ts').findBenchmarks().keys()].join(' ')";
  const names = execFileSync(process.execPath, ['--import', 'tsx', '--print', script], { cwd: ROOT, encoding: 'utf8' });
  expect(names.trim().split(' ')).toEqual(expect.arrayContaining(['speed', 'board', 'commands', 'verdicts']));
});
