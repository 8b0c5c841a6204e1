import { Roster } from '../analysis/roster';
import type { ReadOptions } from '../pgn/game';
import type { Steps } from '../text/steps';
import { Indexer } from './index/indexer';
import type { Segment } from './index/segment';
import { searchFor } from './search';

/** Gathers the players of segments. Puzzles add to nobody's games. Nor do copies, but `onlyNames` skips that check. */
export function playerCounter({ onlyNames = false } = {}): { readonly roster: Roster; add(segment: Segment): void } {
  const roster = new Roster();
  const search = searchFor({}, { playedOnly: true });
  return {
    roster,
    add(segment) {
      const played = onlyNames ? undefined : new Set(search(segment).map(({ game }) => game));
      for (const game of segment.games()) {
        const counts = played?.has(game) ?? !segment.isDerived(game);
        roster.add(segment.nameOf(game, 'white'), segment.nameOf(game, 'black'), Number(counts));
      }
    },
  };
}

const CHUNK_LENGTH = 32 * 1024;

export function* rosterOfText(text: string, options: ReadOptions): Steps<Roster> {
  const [{ roster, add }, indexer] = [playerCounter(), new Indexer(options)];
  for (let at = 0; at < text.length; at += CHUNK_LENGTH) {
    indexer.push(text.slice(at, at + CHUNK_LENGTH)).forEach(add);
    yield;
  }
  indexer.finish().forEach(add);
  return roster;
}
