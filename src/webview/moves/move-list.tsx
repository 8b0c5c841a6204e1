import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { GameMove, GameView, MoveBlock, Preferences } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { makeCount } from '../count';
import { prefer, send } from '../host';
import { useItemInSight } from '../layout';

/** Deeper variations are indented no further, or they would leave the panel. */
const MAX_INDENT = 6;

/** The review's glyph is part of the move and colours it. The author's stands apart. */
export function Glyphs({ move: { judged, written, score } }: { move: GameMove }) {
  return (
    <>
      {judged?.symbol}
      {written && (
        <span class={judged || score ? 'written beside-review' : 'written'} title="The author's mark">
          {written}
        </span>
      )}
    </>
  );
}

// The arrow keys walk the moves, so none is a tab stop.
function Move({ move, numbered }: { move: GameMove; numbered: boolean }) {
  return (
    <button type="button" class={`move ${move.judged?.tone ?? ''}`} data-move={move.id} tabIndex={-1}>
      {numbered && move.number && <span class="number">{move.number} </span>}
      <span class="san">
        {move.san}
        <Glyphs move={move} />
      </span>
      {!numbered && move.score && <span class="stored-score">{move.score}</span>}
    </button>
  );
}

function Run({ parts }: { parts: readonly (GameMove | string)[] }) {
  return parts.map((part, index) =>
    typeof part === 'string' ? (
      <span key={index} class="comment">
        {' '}
        {part}{' '}
      </span>
    ) : (
      <Move key={index} move={part} numbered />
    ),
  );
}

function Block({ block }: { block: MoveBlock }) {
  if (block.kind === 'pair') {
    return (
      <div class="pair">
        <span class="number">{block.number}</span>
        {block.white ? <Move move={block.white} numbered={false} /> : <span class="gap">…</span>}
        {block.black && <Move move={block.black} numbered={false} />}
      </div>
    );
  }
  return (
    <div
      class={`prose ${block.depth > 0 ? 'side-line' : ''} ${block.opensVariation ? 'opens' : ''}`}
      style={{ '--depth': Math.min(block.depth, MAX_INDENT) }}
    >
      <Run parts={block.parts} />
    </div>
  );
}

/** As in a book, the main line runs on until a comment ends its paragraph, or a variation breaks it. */
function Book({ blocks }: { blocks: readonly MoveBlock[] }) {
  const paragraphs: (MoveBlock | (GameMove | string)[])[] = [];
  for (const block of blocks) {
    const last = paragraphs.at(-1);
    const open = Array.isArray(last) && typeof last.at(-1) !== 'string' ? last : undefined;
    if (block.kind === 'prose') {
      if (open && block.depth === 0) open.push(...block.parts);
      else paragraphs.push(block);
    } else {
      const { number, white, black } = block;
      const moves = [white ?? [], black ? { ...black, number: white ? undefined : `${number}...` } : []].flat();
      if (open) open.push(...moves);
      else paragraphs.push(moves);
    }
  }
  return paragraphs.map((paragraph, index) =>
    Array.isArray(paragraph) ? (
      <div key={index} class="main-line">
        <Run parts={paragraph} />
      </div>
    ) : (
      <Block key={index} block={paragraph} />
    ),
  );
}

function Page({ page, where }: { page: GameView['later']; where: string }) {
  if (!page) return null;
  return (
    <button type="button" class="link page" data-move={page.id}>
      {makeCount(page.count)} {where} {page.count === 1 ? 'move' : 'moves'}
    </button>
  );
}

function Heading({ game: { heading, index, count }, search }: Pick<Props, 'game' | 'search'>) {
  const goTo = (by: 1 | -1) => () => send({ type: 'step-game', by });
  if (!heading && count === 1) return null;
  return (
    <div class="game-heading muted">
      <span title={heading}>{heading}</span>
      {count > 1 && (
        <>
          {search && (
            <button
              type="button"
              class="link search"
              title="Only the games that this search found are stepped through"
              onClick={() => prefer({ tab: 'games' })}
            >
              “{search}”
            </button>
          )}
          <IconButton icon="back" label="Previous game" shortcut="[" onClick={goTo(-1)} />
          {`${makeCount(index + 1)} of ${makeCount(count)}`}
          <IconButton icon="forward" label="Next game" shortcut="]" onClick={goTo(1)} />
        </>
      )}
    </div>
  );
}

interface Props {
  game: GameView;
  notation: Preferences['notation'];
  /** What the list of games has been narrowed to. */
  search?: string;
  moveId?: number;
  /** The board has left the game at `moveId`. */
  exploring: boolean;
  onMenu: (event: MouseEvent) => void;
}

export function MoveList({ game, notation, search, moveId, exploring, onMenu }: Props) {
  const list = useRef<HTMLDivElement>(null);
  // A step changes one attribute. The blocks are built again only when the page does.
  const blocks = useMemo(
    () =>
      notation === 'book' ? (
        <Book blocks={game.blocks} />
      ) : (
        game.blocks.map((block, index) => <Block key={index} block={block} />)
      ),
    [game, notation],
  );

  useLayoutEffect(() => {
    const current = list.current?.querySelector(`.move[data-move="${moveId}"]`);
    current?.setAttribute('aria-current', 'step');
    return () => current?.removeAttribute('aria-current');
  }, [game, notation, moveId]);
  useItemInSight(list, '[aria-current]', [game, notation, moveId]);

  function goToTarget(event: MouseEvent): boolean {
    const id = (event.target as Element).closest<HTMLElement>('[data-move]')?.dataset.move;
    if (id) send({ type: 'go-to-move', id: Number(id) });
    return id !== undefined;
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: it hears the clicks of its buttons
    <section
      ref={list}
      class={`move-list scroller in-${notation} ${exploring ? 'exploring' : ''}`}
      aria-label="Move list"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus so that Page Down can scroll it
      tabIndex={0}
      onClick={goToTarget}
      onContextMenu={(event) => goToTarget(event) && onMenu(event)}
    >
      <Heading game={game} search={search} />
      <Page page={game.earlier} where="earlier" />
      {blocks}
      <Page page={game.later} where="later" />
      {game.problem && <p class="error">{game.problem}</p>}
      {game.result && <p class="result">{game.result}</p>}
    </section>
  );
}
