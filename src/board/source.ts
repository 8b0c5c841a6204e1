import type { GameReport } from '../analysis/report';
import type { Document } from '../language/document';
import { gamesOf, type IndexedGame } from '../language/document-games';
import type { ReviewView } from './protocol';
import { MoveList } from './view/move-list';
import { reviewView } from './view/review';

/** The board's game as one version of its document holds it, with the views that last as long. */
export interface Source extends IndexedGame {
  readonly document: Document;
  readonly version: number;
  readonly report: GameReport;
  readonly list: MoveList;
  readonly review: ReviewView | null;
}

/** Keeps the views of `old` that still hold, so that an edit to another game sends the page nothing. */
export function sourceOf(document: Document, placed: IndexedGame, report: GameReport, old?: Source): Source {
  const { game, offset, index } = placed;
  const { count } = gamesOf(document);
  const same = old?.game === game && old.report === report ? old : undefined;
  const list =
    same?.index === index && same.list.count === count ? same.list : new MoveList(game, report, index, count);
  const review = same ? same.review : reviewView(game, report);
  return { game, offset, index, document, version: document.version, report, list, review };
}
