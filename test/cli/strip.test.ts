import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plyline } from '../engines';

test('strip names the place where some annotations may remain', () => {
  const annotated = readFileSync(join(__dirname, '../analysis/annotate/format-3/annotated.pgn'), 'utf8');
  const { status, out, err } = plyline(['strip', '-'], annotated.replace('3. d4 {', '3. d3 {'));
  expect([status, out]).toEqual([0, expect.stringContaining('3. d3 {[%eval 0.45]} 3... Bg4 4. dxe5 Bxf3')]);
  expect(err).toMatch(/^.*:13:4: Some of Plyline's annotations may remain in this game.*\n$/);
});
