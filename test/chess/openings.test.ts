import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type Opening, openingOf } from '../../src/chess/openings';
import { Position } from '../../src/chess/position';
import { parseGame } from '../../src/pgn/read/parse';
import { describeShared, sharedPath } from '../shared-data';

const openingAfter = (pgn: string): Opening | undefined =>
  openingOf(
    Position.start(),
    parseGame(pgn).mainLine.moves.map(({ move }) => move),
  );

describe('openingOf', () => {
  it('keeps the last name once the game leaves the book', () => {
    expect(openingAfter('1. e4 e5 2. Nf3 Nc6 3. Bb5 h5 4. Rg1')).toEqual({ eco: 'C60', name: 'Ruy Lopez' });
  });

  it('knows a transposition, and a position with an en passant capture', () => {
    expect(openingAfter('1. Nf3 Nc6 2. e4 e5 3. Bb5')?.name).toBe('Ruy Lopez');
    expect(openingAfter('1. d4 c5 2. d5 e5')?.eco).toBe('A44');
  });

  it('has no name for the start position', () => expect(openingAfter('*')).toBeUndefined());
});

describeShared("Lichess's list of openings", () => {
  it('gets its own ECO code for nearly every line, though the bundled list is older', () => {
    const rows = [...'abcde'].flatMap((letter) =>
      readFileSync(sharedPath('corpus', 'openings', `${letter}.tsv`), 'utf8')
        .trim()
        .split('\n')
        .slice(1),
    );
    const sample = rows.filter((_, index) => index % 5 === 0);
    const right = sample.filter((row) => openingAfter(row.split('\t')[2] ?? '')?.eco === row.slice(0, 3));
    expect(right.length / sample.length).toBeGreaterThan(0.95);
  });
});
