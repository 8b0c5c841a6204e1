import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { CLI_PATH, plyline } from '../engines';

const GAME = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Nf3 1-0\n';
const folder = mkdtempSync(join(tmpdir(), 'plyline-output-'));
afterAll(() => rmSync(folder, { recursive: true }));

describe.each(['export', 'merge', 'puzzles'])('%s', (subcommand) => {
  it.each(['games.pgn', '-'])('does not write over the games that it reads as %s', (input) => {
    const path = join(folder, 'games.pgn');
    writeFileSync(path, GAME);
    const descriptor = openSync(path, 'r');
    const { status, stderr } = spawnSync(process.execPath, [CLI_PATH, subcommand, input, '-o', 'games.pgn'], {
      cwd: folder,
      stdio: [descriptor, 'ignore', 'pipe'],
      encoding: 'utf8',
    });
    closeSync(descriptor);
    expect(readFileSync(path, 'utf8')).toBe(GAME);
    expect(stderr).toContain('would replace');
    expect(status).toBe(2);
  });
});

describe('merge of a folder', () => {
  it('does not write over a file of games in it', () => {
    const path = join(folder, 'games.pgn');
    writeFileSync(path, GAME);
    writeFileSync(join(folder, 'others.pgn'), GAME.replace('Ann', 'Eve'));
    expect(plyline(['merge', folder, '-o', path]).status).toBe(2);
    expect(readFileSync(path, 'utf8')).toBe(GAME);
  });

  it('replaces the tree of an earlier run, and does not merge that again', () => {
    const own = mkdtempSync(join(folder, 'tree-'));
    const [games, tree] = [join(own, 'games.pgn'), join(own, 'tree.pgn')];
    for (const move of ['Nf3', 'Bc4']) {
      writeFileSync(games, GAME.replace('Nf3', move));
      expect(plyline(['merge', own, '-o', tree]).status).toBe(0);
    }
    expect(readFileSync(tree, 'utf8')).toContain('2. Bc4');
    expect(readFileSync(tree, 'utf8')).not.toContain('Nf3');
  });
});
