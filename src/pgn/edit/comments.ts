import type { Edit, Range } from '../../text/edit';
import { commandsIn, makeShapes, type Shape, shapesOf, withoutCommands } from '../commands';
import type { Comment, Game, MoveNode } from '../game';
import {
  type Change,
  insertAfter,
  insertFirst,
  lineBreakOf,
  numberReply,
  remove,
  replace,
  unnumberReply,
} from './splice';

// Here no node at all stands for the start of the game, whose comments come before the first move.

/** The first version of annotation's mark. Comments that hold it can be stripped only while nobody adds to them. */
const MARK = 'pl';

const isMarked = (comment: Comment): boolean => commandsIn(comment).some(({ name }) => name === MARK);

const wordsIn = (comment: Comment): string => withoutCommands(comment.text);

const commentsOf = (game: Game, node: MoveNode | undefined): readonly Comment[] => (node ?? game.mainLine).comments;

/** The words of all the comments, on one line. */
export const wordsOf = ({ comments }: Pick<MoveNode, 'comments'>): string =>
  comments.map(wordsIn).filter(Boolean).join(' ');

/** The same for editing, with a blank line between paragraphs. */
export const paragraphsOf = ({ comments }: Pick<MoveNode, 'comments'>): string =>
  comments.map(paragraphsIn).filter(Boolean).join(' ');

function paragraphsIn({ text }: Comment): string {
  const paragraphs = text.replace(/\r\n?/g, '\n').split(/\n\s*\n/);
  return paragraphs.map(withoutCommands).filter(Boolean).join('\n\n');
}

/** Gives comments new texts, and removes those that are left blank. */
function rewrite(game: Game, node: MoveNode | undefined, texts: ReadonlyMap<Comment, string>): Edit[] {
  const changed = [...texts].filter(([comment, text]) => text !== comment.text);
  const edits = changed.map(([comment, text]) =>
    text.trim()
      ? replace(game, { start: comment.start + 1, end: comment.start + 1 + comment.text.length }, text)
      : remove(game, comment),
  );
  // Two removals can both claim the space between them.
  const apart = edits
    .sort((a, b) => a.start - b.start)
    .map((edit, index) => ({ ...edit, start: Math.max(edit.start, edits[index - 1]?.end ?? 0) }));
  const removed = changed.filter(([, text]) => !text.trim()).length;
  return node && removed > 0 ? [...apart, ...unnumberReply(game, node, removed)] : apart;
}

/** Adds `text` to the user's last comment, or else in a comment of its own. */
function rewriteAdding(game: Game, node: MoveNode | undefined, texts: Map<Comment, string>, text: string): Edit[] {
  if (!text) return rewrite(game, node, texts);
  const comments = commentsOf(game, node);
  const own = comments.findLast(
    (comment) =>
      comment.kind === 'brace' && !isMarked(comment) && (comment === comments.at(-1) || text.startsWith('[%')),
  );
  const host = own ?? [...texts].find(([comment, rewritten]) => rewritten !== comment.text)?.[0];
  if (host) {
    const old = texts.get(host) ?? host.text;
    const kept = old.trimEnd();
    return rewrite(game, node, texts.set(host, (kept ? `${kept} ` : '') + text + old.slice(kept.length)));
  }
  if (!node) return [insertFirst(game, `{${text}}`)];
  const end = Math.max(node.end, node.glyphs.at(-1)?.end ?? 0, comments.at(-1)?.end ?? 0);
  return [insertAfter(game, node, end, `{${text}}`), ...numberReply(node)];
}

/** A comment's text with other words. Its commands keep their side of the words, and it loses its mark. */
function withWords(game: Game, comment: Comment, words: string): string {
  const { text } = comment;
  const [before, after]: [string[], string[]] = [[], []];
  let done = 0;
  let passedWords = false;
  for (const { name, start, end } of commandsIn(comment)) {
    const [from, to] = [start - comment.start - 1, end - comment.start - 1];
    passedWords ||= text.slice(done, from).trim() !== '';
    done = to;
    if (name !== MARK) (passedWords ? after : before).push(text.slice(from, to));
  }
  // A line end would close a `;` comment.
  const lines = comment.kind === 'line' ? words.replace(/\n+/g, ' ') : words.replaceAll('\n', lineBreakOf(game));
  const body = [...before, lines, ...after].filter(Boolean).join(' ');
  return text.slice(0, text.length - text.trimStart().length) + body + text.slice(text.trimEnd().length);
}

/** Makes `text` the words of the move's comments. Commands stay, and so does each comment whose words are unchanged. */
export function setComment(game: Game, node: MoveNode | undefined, text: string): Change {
  if (/[{}]/.test(text)) return { error: 'A PGN comment cannot hold { or }. Use ( and ) instead.' };
  let words = text.replace(/\r\n?/g, '\n').trim();
  const open = commentsOf(game, node).filter(wordsIn);
  for (let first = open[0]; first && (open.length > 1 || isMarked(first)); first = open[0]) {
    if (!`${words} `.startsWith(`${paragraphsIn(first)} `)) break;
    words = words.slice(paragraphsIn(first).length).trim();
    open.shift();
  }
  for (let last = open.at(-1); last && open.length > 1; last = open.at(-1)) {
    if (!` ${words}`.endsWith(` ${paragraphsIn(last)}`)) break;
    words = words.slice(0, -paragraphsIn(last).length).trim();
    open.pop();
  }
  if (open.length === 0)
    return { edits: rewriteAdding(game, node, new Map(), words.replaceAll('\n', lineBreakOf(game))) };
  if (paragraphsOf({ comments: open }) === words) return { edits: [] };
  return {
    edits: rewrite(
      game,
      node,
      new Map(open.map((comment, index) => [comment, withWords(game, comment, index === 0 ? words : '')])),
    ),
  };
}

/** Makes `shapes` the move's `[%csl]` squares and `[%cal]` arrows. A command that already says so is left alone. */
export function setShapes(game: Game, node: MoveNode | undefined, shapes: readonly Shape[]): Edit[] {
  const comments = commentsOf(game, node);
  const pending = new Map<string, string>();
  for (const name of ['csl', 'cal']) {
    const make = (all: readonly Shape[]) => makeShapes(all.filter(({ to }) => (to === undefined) === (name === 'csl')));
    if (make(shapes) !== make(shapesOf({ comments }))) pending.set(name, make(shapes));
  }
  const texts = new Map<Comment, string>();
  for (const comment of comments) {
    let text = '';
    let done = comment.start + 1;
    for (const { name, start, end } of commandsIn(comment).filter((command) => pending.has(command.name))) {
      const gap = game.text.slice(done, start);
      text += pending.get(name) ? gap + pending.get(name) : gap.replace(/ $/, '');
      // The first command of a kind takes all of its shapes.
      pending.set(name, '');
      done = end;
    }
    texts.set(comment, text + comment.text.slice(done - comment.start - 1));
  }
  return rewriteAdding(game, node, texts, [...pending.values()].join(''));
}

/** Takes every command of that name out of the move's comments. */
export function removeCommands(game: Game, node: MoveNode | undefined, name: string): Edit[] {
  const texts = commentsOf(game, node).map((comment): [Comment, string] => {
    const commands = commandsIn(comment).filter((command) => command.name === name);
    const without = (text: string, { start, end }: Range): string => {
      const [before, after] = [text.slice(0, start - comment.start - 1), text.slice(end - comment.start - 1)];
      return after.trim() ? before + after.trimStart() : before.trimEnd() + after;
    };
    return [comment, commands.reduceRight(without, comment.text)];
  });
  return rewrite(game, node, new Map(texts));
}

/** As on Lichess: drawing a shape again removes it, and drawing it in another colour recolours it. */
export function toggleShape(shapes: readonly Shape[], drawn: Shape): Shape[] {
  const isThere = ({ from, to }: Shape) => from === drawn.from && to === drawn.to;
  const others = shapes.filter((shape) => !isThere(shape));
  return shapes.some((shape) => isThere(shape) && shape.brush === drawn.brush) ? others : [...others, drawn];
}
