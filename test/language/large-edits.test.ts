import fc from 'fast-check';
import { expect, it } from 'vitest';
import { asOneChange, joinEdits, rewriteToEnd } from '../../src/language/large-edits';
import { applyEdits } from '../../src/text/edit';
import { MemoryDocument } from './memory-document';

it('joins edits into fewer than VS Code would merge, with the same result, and none across the cursor', () => {
  const text = 'abcdefghij'.repeat(1500);
  const property = fc.property(fc.integer({ min: 900, max: 1500 }), fc.nat(899), (count, cursorAt) => {
    const edits = Array.from({ length: count }, (_, index) => {
      const start = index * 10 + ((index * index) % 4);
      return { start, end: start + (index % 3), text: `<${index}>` };
    });
    const cursor = cursorAt * 10 + 8;
    const joined = joinEdits(new MemoryDocument(text), edits.toReversed(), [cursor]);
    expect(joined).toHaveLength(Math.min(count, 999));
    expect(applyEdits(text, joined)).toBe(applyEdits(text, edits));
    expect(joined.filter(({ start, end }) => start <= cursor && cursor <= end)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});

it.each(['\n', '\r\n'])(
  'rewrites to the end with the same result, replaces no line, and is told as one change',
  (eol) => {
    const lines = fc.array(fc.constantFrom('a', 'bc', eol), { maxLength: 4 }).map((parts) => parts.join(''));
    const property = fc.property(fc.array(fc.tuple(lines, lines, lines), { minLength: 1, maxLength: 4 }), (parts) => {
      let text = '';
      const edits = parts.map(([kept, old, added]) => {
        text += kept + old;
        return { start: text.length - old.length, end: text.length, text: added };
      });
      text += `a${eol}`;
      const document = new MemoryDocument(text);
      const rewriting = rewriteToEnd(document, edits);
      expect(rewriting.at(-1)?.end).toBe(text.length);
      for (const edit of rewriting)
        expect(edit.text.includes(eol) && text.slice(edit.start, edit.end).includes(eol)).toBe(false);
      document.edit(...rewriting);
      expect(document.text).toBe(applyEdits(text, edits));
      const { start } = edits[0];
      expect(asOneChange(document, rewriting.toReversed())).toEqual([
        { start, end: text.length, text: document.text.slice(start) },
      ]);
    });
    fc.assert(property, { seed: 1 });
  },
);
