import { describe, expect, it } from 'vitest';
import { MemoryBoard } from '../memory-board';

const { open } = MemoryBoard;

const TWO_GAMES = '[White "Ann"]\r\n\r\n1. e4 e5 *\r\n\r\n[White "Bob"]\r\n\r\n1. e4 {Mine} c5 *\r\n';

describe('undo', () => {
  it('takes back edits in several games, each time to the place where it was made, and redoes them', async () => {
    const board = await open(TWO_GAMES);
    await board.type('d4', 'd5');
    await board.send({ type: 'keep-explored' });
    await board.click('c5');
    await board.here({ type: 'glyph', nag: 1 });
    const edited = board.text;
    const added = '[White "Zed"]\r\n\r\n1. b3 *\r\n\r\n';
    board.document.edit({ start: 0, end: 0, text: added });
    await Promise.all([board.send({ type: 'undo' }), board.send({ type: 'undo' })]);
    expect([board.text, board.view.game?.index, board.view.position.explored?.ply]).toEqual([added + TWO_GAMES, 1, 2]);
    await Promise.all([board.send({ type: 'redo' }), board.send({ type: 'redo' })]);
    expect([board.text, board.move, board.notices]).toEqual([added + edited, '1... c5', []]);
  });

  it('never takes back what was typed in the text since', async () => {
    const board = await open('1. e4 e5 *');
    await board.click('e4');
    await board.here({ type: 'glyph', nag: 1 });
    board.document.replace('e5', 'e5 2. f4');
    await board.send({ type: 'undo' });
    expect([board.text, board.notices[0]?.text]).toEqual(['1. e4! e5 2. f4 *', expect.stringContaining('in the text')]);
  });

  it('passes over an edit that was undone in the text', async () => {
    const board = await open('1. e4 e5 *');
    await board.click('e4');
    await board.here({ type: 'glyph', nag: 1 });
    await board.here({ type: 'glyph', nag: 14 });
    board.document.replace(' $14', '');
    await board.send({ type: 'undo' });
    expect(board.text).toBe('1. e4 e5 *');
  });
});

describe('deleting a variation', () => {
  it('says what went, and asks before a second press takes the enclosing one', async () => {
    const board = await open('1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6) *');
    await board.click('d5');
    for (let press = 0; press < 3; press++) await board.here({ type: 'delete-variation' });
    expect(board.text).toBe('1. e4 e5 (1... c5 2. Nf3 d6) *');
    const [deleted, question] = board.notices;
    expect([deleted?.text, question?.text]).toEqual([
      'Deleted the variation 2. c3.',
      'Delete the variation 1... c5 as well?',
    ]);
    await board.send(question?.offer?.request ?? { type: 'ready' });
    expect(board.text).toBe('1. e4 e5 *');
  });
});

describe('a comment draft', () => {
  it('stays with its move in its game, through edits, other saves and a reload', async () => {
    const board = await open(TWO_GAMES);
    await board.click('e4');
    await board.here({ type: 'draft', text: 'For Ann' });
    await board.click('e4', 'Bob');
    expect(board.view.position.notes).toEqual(expect.not.objectContaining({ draft: expect.anything() }));
    await board.here({ type: 'comment', text: 'For Bob' });
    board.document.edit({ start: 0, end: 0, text: '[White "Zed"]\r\n\r\n1. e4 *\r\n\r\n' });
    await board.click('e4');
    expect(board.view.position.notes?.draft).toBeUndefined();

    const reloaded = await board.reload();
    await reloaded.click('e4', 'Ann');
    expect(reloaded.view.position.notes?.draft).toBe('For Ann');
    await reloaded.here({ type: 'comment', text: 'For Ann' });
    expect([reloaded.view.position.notes?.draft, reloaded.saved]).toMatchObject([undefined, { drafts: [] }]);
  });

  it('does not pass to the game that takes the place of its own', async () => {
    const board = await open(TWO_GAMES);
    await board.click('e4');
    await board.here({ type: 'draft', text: 'For Ann' });
    const onlyBob = TWO_GAMES.slice(TWO_GAMES.indexOf('[White "Bob"]'));
    const reloaded = await board.reload(onlyBob);
    await reloaded.click('e4');
    expect([reloaded.move, reloaded.view.position.notes?.draft]).toEqual(['1. e4', undefined]);
  });

  it('outlasts a save that was refused', async () => {
    const board = await open('1. e4 *');
    await board.here({ type: 'draft', text: 'A } here' });
    await board.here({ type: 'comment', text: 'A } here' });
    expect([board.text, board.view.position.notes?.draft]).toEqual(['1. e4 *', 'A } here']);
  });

  it('starts from the paragraphs of the comment, and saving keeps them', async () => {
    const board = await open('1. e4 {One idea.\r\n\r\nAnother.} e5 *\r\n');
    await board.click('e4');
    const { comment } = board.view.position.notes ?? {};
    expect(comment).toBe('One idea.\n\nAnother.');
    await board.here({ type: 'comment', text: `${comment} And more.` });
    expect(board.text).toBe('1. e4 {One idea.\r\n\r\nAnother. And more.} e5 *\r\n');
  });
});

describe('the Undo that a deletion offers', () => {
  it.each<[string, (board: MemoryBoard) => Promise<unknown>]>([
    ['a later edit', (board) => board.here({ type: 'glyph', nag: 1 })],
    ['an undo by the keys', (board) => board.send({ type: 'undo' })],
    ['an undo in the text', async (board) => board.document.replace('e5', 'e5 (1... c5) ')],
  ])('is withdrawn by %s, and then takes back nothing else', async (_, then) => {
    const board = await open('1. e4 e5 (1... c5)  *');
    await board.click('e4');
    await board.here({ type: 'glyph', nag: 3 });
    await board.click('c5');
    await board.here({ type: 'delete-variation' });
    const offered = board.messages.length;
    await then(board);
    await board.settle();
    const { text } = board;
    await board.send(board.notices[0]?.offer?.request ?? { type: 'redo' });
    expect(board.text).toBe(text);
    expect(board.messages.slice(offered)).toContainEqual({ type: 'game-changed' });
  });

  it('brings the variation back', async () => {
    const board = await open('1. e4 e5 (1... c5) *');
    await board.click('c5');
    await board.here({ type: 'delete-variation' });
    await board.send(board.notices[0]?.offer?.request ?? { type: 'redo' });
    expect(board.text).toBe('1. e4 e5 (1... c5) *');
  });
});

describe('what was drawn or typed on an explored line', () => {
  const ENDING = '4k3/8/8/8/8/8/8/4K2R w K - 0 1';

  it('goes into the text with the line, as one edit', async () => {
    const board = await open(TWO_GAMES);
    await board.type('d4', '@c2c4', 'd5', 'c4', '@Rd5', '@c4d5');
    await board.send({ type: 'keep-explored' });
    expect(board.text).toBe(
      TWO_GAMES.replace('e5', '(1. d4 {[%cal Gc2c4]} 1... d5 2. c4 {[%csl Rd5][%cal Gc4d5]}) 1... e5'),
    );
    expect([board.move, board.view.position.shapes.length]).toEqual(['2. c4', 2]);
    await board.send({ type: 'undo' });
    expect([board.text, board.view.position.shapes.length]).toEqual([TWO_GAMES, 2]);
  });

  it("goes in with an engine's line, and with the moves after a finished game", async () => {
    const board = await open('1. e4 1-0');
    await board.type('e4', 'e5', '@g1f3');
    await board.here({ type: 'add-line', moves: ['g1f3'] });
    expect(board.text).toBe('1. e4 (1. e4 e5 {[%cal Gg1f3]} 2. Nf3) 1-0');
  });

  it('goes into a new game, with what was drawn on its first position', async () => {
    const board = await open('*');
    await board.send({ type: 'load', text: ENDING });
    await board.type('@h1h7', 'Rh7', '@Re8');
    await board.send({ type: 'keep-explored' });
    expect(board.text).toMatch(/\{\[%cal Gh1h7\]\}\s1\. Rh7 \{\[%csl Re8\]\} \*/);
  });

  it('is added by a comment or a glyph on one of its moves', async () => {
    const board = await open('1. e4 e5 *');
    await board.type('d4', 'd5');
    await board.send({ type: 'step', direction: 'back' });
    await board.here({ type: 'draft', text: 'Solid' });
    await board.here({ type: 'glyph', nag: 1 });
    expect([board.text, board.view.position.notes?.draft]).toEqual(['1. e4 (1. d4! d5) 1... e5 *', 'Solid']);
    await board.type('Nf6');
    await board.here({ type: 'comment', text: 'Uncommon' });
    expect(board.text).toBe('1. e4 (1. d4! d5 (1... Nf6 {Uncommon})) 1... e5 *');
  });

  it('stays as a draft on a position from no game, until a comment that PGN can hold makes a game of it', async () => {
    const first = await open('*');
    await first.send({ type: 'load', text: ENDING });
    await first.type('Rh7');
    await first.here({ type: 'draft', text: 'A } here' });
    await first.here({ type: 'comment', text: 'A } here' });
    const board = await first.reload();
    expect(board.view.position.notes?.draft).toBe('A } here');
    await board.here({ type: 'comment', text: 'Cut off' });
    expect([board.text, board.saved]).toMatchObject([expect.stringContaining('1. Rh7 {Cut off} *'), { drafts: [] }]);
  });
});
