import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { stripEdits } from '../../../src/analysis/annotate/strip';
import { readPgnBytes } from '../../../src/node/files/pgn-file';
import { describeShared, sharedPath } from '../../shared-data';
import { expectHarmless } from './promises';

/** The first games of every file keep the suite quick. PLYLINE_WHOLE_CORPUS=1 takes them all. */
const GAMES_A_FILE = process.env.PLYLINE_WHOLE_CORPUS ? Infinity : 2;

const pgnExtract = [...(process.env.PATH ?? '').split(delimiter), '/usr/games']
  .map((folder) => join(folder, 'pgn-extract'))
  .find(existsSync);

/** Nothing where pgn-extract complains. */
function mainLinesByPgnExtract(program: string, input: Buffer): string | undefined {
  const flags = ['--quiet', '--notags', '--nocomments', '--nonags', '--novars'];
  const { stdout, stderr } = spawnSync(program, flags, { input, encoding: 'latin1', maxBuffer: 2 ** 28 });
  return stderr === '' ? stdout : undefined;
}

describeShared('annotating real files', () => {
  if (!pgnExtract) console.warn('pgn-extract is not installed, so its reading of annotated files is not checked.');
  const files = ['cases', 'more-cases', 'corpus'].flatMap((folder) =>
    readdirSync(sharedPath(folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.pgn'))
      .map((name) => join(folder, name)),
  );

  test.each(files)('does no harm to %s', { timeout: 600_000 }, async (file) => {
    const originals: Buffer[] = [];
    const outputs: Buffer[] = [];
    for await (const game of readPgnBytes([readFileSync(sharedPath(file))])) {
      originals.push(game.toBytes());
      outputs.push(game.edit(expectHarmless(game.text, 25, { variations: originals.length % 2 === 0 })));
      if (originals.length >= GAMES_A_FILE) break;
    }
    const [original, annotated] = [Buffer.concat(originals), Buffer.concat(outputs)];
    const stripped: Buffer[] = [];
    for await (const game of readPgnBytes([annotated])) stripped.push(game.edit(stripEdits(game.text)));
    expect(Buffer.concat(stripped).equals(original)).toBe(true);

    const expected = pgnExtract && !annotated.equals(original) && mainLinesByPgnExtract(pgnExtract, original);
    if (expected) expect(mainLinesByPgnExtract(pgnExtract, annotated)).toBe(expected);
  });
});
