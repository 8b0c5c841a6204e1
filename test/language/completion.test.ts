import { Chess } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { type MoveOffer, movesToOffer, tagsToOffer } from '../../src/language/completion';
import { parseGame } from '../../src/pgn/read/parse';

// A § marks where the word at the cursor begins.
const offers = (marked: string): MoveOffer[] => movesToOffer(parseGame(marked.replace('§', '')), marked.indexOf('§'));
const tags = (marked: string): string[] =>
  tagsToOffer(parseGame(marked.replace('§', '')), marked.indexOf('§')).map(({ name }) => name);

describe('completing a move', () => {
  it.each([
    ['§', ''],
    ['[Event "A"]\n\n§', ''],
    ['1. e4 e5 2. §', 'e4 e5'],
    ['1. e4 e5 2.§N *', 'e4 e5'],
    ['1. e4 e5 2. §Nf3 Nc6 *', 'e4 e5'],
    ['1. e4 §e *', 'e4'],
    ['1. e4 e5 (§) 2. Nf3 *', 'e4'],
    ['1. e4 e5 (1... c5 2. Nf3 §d', 'e4 c5 Nf3'],
    ['1. e4 e5 (1... c5) {back} §*', 'e4 e5'],
    ['1. e4 e5 (1... Ke3) 2. §B', 'e4 e5'],
    ['1. e4 ; remark\n§', 'e4'],
  ])('offers the legal moves at %j', (marked, played) => {
    const chess = new Chess();
    for (const san of played.match(/\S+/g) ?? []) chess.move(san);
    expect(
      offers(marked)
        .map(({ san }) => san)
        .sort(),
    ).toEqual(chess.moves().sort());
  });

  it.each([
    '1. e4 {a §remark} e5 *',
    '1. e4 {open §',
    '1. e4 ; remark §',
    '[Event "§"]\n1. e4 *',
    '1. e4 Ke3 2. §',
    '1. e4 1-0 §',
    '1. f3 e5 2. g4 Qh4# §',
    '[Variant "Atomic"]\n1. §',
  ])('offers nothing at %j', (marked) => expect(offers(marked)).toEqual([]));

  it.each([
    ['1. e4 e5 §', '2. Nf3'],
    ['1. e4 e5 2. §', 'Nf3'],
    ['1. e4! §', 'Nf6'],
    ['1. e4 {good} §', '1... Nf6'],
    ['1. e4 e5 (§)', '1... Nf6'],
  ])('adds the number only where %j lacks it', (marked, text) => {
    expect(offers(marked).map((offer) => offer.text)).toContain(text);
  });

  it('names the opening that a move leads to', () => {
    expect(offers('1. e4 §').find(({ san }) => san === 'c5')?.opening?.name).toBe('Sicilian Defense');
  });
});

describe('completing a tag name', () => {
  it('offers the seven standard tags first, without those that the game has', () => {
    expect(tags('[Event "A"]\n§[\n[White "B"]\n\n1. e4 *').slice(0, 5)).toEqual([
      'Site',
      'Date',
      'Round',
      'Black',
      'Result',
    ]);
  });

  it('offers all of them after a game, and none in a comment', () => {
    expect(tags('[Event "A"]\n\n1. e4 *\n\n§[')[0]).toBe('Event');
    expect(tags('1. e4 {§[} *')).toEqual([]);
  });
});
