import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkPositionLine } from '../../src/language/position-list';
import { describeShared, sharedPath } from '../shared-data';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';

const faults = (line: string): string[] =>
  checkPositionLine(line).map(({ severity, start, end }) => `${severity}: ${line.slice(start, end)}`);

describe('a line of a FEN or EPD file', () => {
  it.each(['', '  # a remark', '// another', `${START} 0 1`, `${START} bm e4, d4; id "Ke2";`, `${START} bm #3;`])(
    'is sound as %j',
    (line) => expect(faults(line)).toEqual([]),
  );

  it('is an error when the position is impossible, and a warning when a right is', () => {
    expect(faults(' 8/8/8/8/8/8/8/K7 w - - ')).toEqual(['error: 8/8/8/8/8/8/8/K7 w - -']);
    expect(faults('4k3/8/8/8/8/8/8/4K3 w K -')).toEqual(['warning: 4k3/8/8/8/8/8/8/4K3 w K -']);
  });

  it('marks the illegal one among its best moves', () => {
    const line = `${START} id "e5"; bm e4 e5;`;
    expect(checkPositionLine(line)).toMatchObject([{ code: 'illegal-move', start: line.lastIndexOf('e5') }]);
  });
});

describeShared('the published test suites', () => {
  it.each(['suites/wacnew', 'suites/arasan2024', 'mates/mates-1-to-5', 'perft/standard'])('%s has no fault', (name) => {
    const lines = readFileSync(sharedPath('corpus', `${name}.epd`), 'utf8').split('\n');
    expect(lines.flatMap(faults)).toEqual([]);
  });
});
