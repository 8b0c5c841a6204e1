import { Chess } from 'chess.js';
import { type ChildNode, makePgn, type Node, type PgnNodeData, parsePgn } from 'chessops/pgn';
import { expect, it } from 'vitest';
import { mergeEdits } from '../../../src/analysis/annotate/merge';
import { finish } from '../../../src/text/steps';
import { Random } from '../../../tools/random';

// The files are edited, written and read by chessops, so that the merge is not its own judge.

const TRIALS = Number(process.env.MERGE_TRIALS ?? 150);
const NEW_GAMES = { base: 'h3 h6', ours: 'g3 g6', theirs: 'b3 b6' };
const BASE = ['e4 e5 Nf3 {Old. Older.} (f4 exf4 (d5)) Nc6 Bb5 $1 a6', 'd4 d5 {Solid.} (Nf6 c4 e6) c4', 'c4 e5 Nc3']
  .map((moves, index) => `[Event "Chapter ${index}"]\n\n${moves} *\n`)
  .join('\n');

function* walk(node: Node<PgnNodeData>, path: string[] = []): Generator<[Node<PgnNodeData>, string[]]> {
  yield [node, path];
  for (const child of node.children) yield* walk(child, [...path, child.data.san]);
}

const replies = new Map<string, string[]>();
function repliesTo(path: string[]): string[] {
  if (!replies.has(`${path}`)) {
    const chess = new Chess();
    for (const san of path) chess.move(san);
    // Few, so that the two sides often choose the same.
    replies.set(`${path}`, chess.moves().slice(0, 3));
  }
  return replies.get(`${path}`);
}

function edited(text: string, random: Random, side: string): string {
  const games = parsePgn(text);
  for (let count = random.between(1, 7); count > 0; count--) {
    const game = random.pick(games);
    const [node, path] = random.pick([...walk(game.moves)]);
    const data = (node as ChildNode<PgnNodeData>).data ?? { san: '' };
    const san = random.pick(repliesTo(path));
    const addMove = () =>
      node.children.some((child) => child.data.san === san) ||
      node.children.push(parsePgn(`${san} *`)[0].moves.children[0]);
    random.pick([
      addMove,
      addMove,
      () => Object.assign(data, { comments: [`${data.comments?.[0] ?? ''} Said ${side}${count}.`.trim()] }),
      () => Object.assign(data, { comments: [`Rewrote ${side}${count}.`] }),
      () => Object.assign(data, { comments: undefined }),
      () => Object.assign(data, { nags: [random.pick([1, 2, 14, 16])] }),
      () => node.children.reverse(),
      () => node.children.splice(random.between(0, 1), 1),
      () => game.headers.set('Annotator', side + count),
      () => games.length > 1 && games.splice(games.indexOf(game), 1),
      () => games.reverse(),
      () => games.push(parsePgn(`[Event "${side}${count}"]\n\n${NEW_GAMES[side]} *`)[0]),
    ])();
  }
  return games.map((game) => makePgn(game).replaceAll(' ( ', random.pick([' (', '\n  ( ']))).join('\n');
}

/** Every game, move, glyph and sentence, with its place. */
function factsOf(text: string): Set<string> {
  const facts = parsePgn(text).flatMap(({ headers, moves }) =>
    [...walk(moves)].flatMap(([node, path]) => {
      const { nags = [], comments = [] } = (node as ChildNode<PgnNodeData>).data ?? {};
      const sentences = comments.flatMap((comment) => comment.split(/(?<=\.) /));
      return ['', ...nags, ...sentences].map((fact) => `${headers.get('Event')}/${path}/${fact}`);
    }),
  );
  return new Set(facts);
}

it('loses nothing that either side added or both kept, and makes nothing up', () => {
  const random = new Random(29);
  let conflicts = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const base = edited(BASE, random, 'base');
    const texts = { base, ours: edited(base, random, 'ours'), theirs: edited(base, random, 'theirs') };
    const { text, messages } = finish(mergeEdits(texts));
    const [old, ours, theirs, merged] = [base, texts.ours, texts.theirs, text].map(factsOf);
    const isDue = (fact: string) => !old.has(fact) || (ours.has(fact) && theirs.has(fact));
    const story = [...Object.values(texts), text].join('\n----\n');
    expect(
      [...ours, ...theirs].filter((fact) => isDue(fact) && !merged.has(fact)),
      story,
    ).toEqual([]);
    expect(
      [...merged].filter((fact) => !ours.has(fact) && !theirs.has(fact) && !/Merge conflict/.test(fact)),
      story,
    ).toEqual([]);
    expect(text, story).not.toContain('here twice');
    for (const [annotator] of (texts.ours + texts.theirs).matchAll(/(?<=Annotator )"(ours|theirs)\d"/g))
      expect(text, story).toContain(annotator);
    if (messages.length > 0) conflicts++;
    else
      expect(
        [...merged].filter((fact) => !isDue(fact)),
        story,
      ).toEqual([]);
  }
  expect(conflicts).toBeGreaterThan(TRIALS / 10);
  expect(conflicts).toBeLessThan(TRIALS * 0.7);
});
