import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { editAtPause } from '../../src/language/document';
import { MemoryDocument } from './memory-document';

describe('an edit at the next pause', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  const append = (document: MemoryDocument, text: string) => ({
    start: document.text.length,
    end: document.text.length,
    text,
  });

  it('waits out a minute of unbroken typing', async () => {
    const document = new MemoryDocument('');
    const written = editAtPause(document, () => [append(document, '!')]);
    for (let key = 0; key < 600; key++) {
      document.edit(append(document, 'a'));
      await vi.advanceTimersByTimeAsync(100);
    }
    await vi.runAllTimersAsync();
    expect([await written, document.text]).toEqual(['written', `${'a'.repeat(600)}!`]);
  });

  it('tries again each time that a keystroke overtakes it', async () => {
    const document = new MemoryDocument('');
    const written = editAtPause(document, () => {
      if (document.text.length < 30) queueMicrotask(() => document.edit(append(document, 'a')));
      return [append(document, '!')];
    });
    await vi.runAllTimersAsync();
    expect([await written, document.text]).toEqual(['written', `${'a'.repeat(30)}!`]);
  });

  it.each([
    ['refused', { isReadOnly: true }],
    ['closed', { isClosed: true }],
  ])('ends as %s', async (ending, state) => {
    const document = Object.assign(new MemoryDocument('1. e4'), state);
    const written = editAtPause(document, () => [append(document, '!')]);
    await vi.runAllTimersAsync();
    expect([await written, document.text]).toEqual([ending, '1. e4']);
  });
});
