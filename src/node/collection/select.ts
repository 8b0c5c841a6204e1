import type { Filter } from '../../collection/filter';
import { type LeftOut, searchFor } from '../../collection/search';
import type { LineColumn } from '../../text/line-column';
import { IndexedFile, type IndexOptions } from './indexed-file';

export interface SelectedGame extends LineColumn {
  readonly text: string;
}

/**
 * The played games that pass a filter, by their main lines, in the order of the file. No other game is parsed or
 * decoded. Copies are among them, as one may be the annotated one.
 */
export async function* selectGames(
  file: string,
  filter: Filter,
  options: IndexOptions = {},
  leftOut?: LeftOut,
): AsyncGenerator<SelectedGame> {
  const search = searchFor(filter, { playedOnly: true, keepsCopy: () => true, leftOut });
  const source = new IndexedFile(file, options);
  for await (const segment of source.segments()) {
    const games = search(segment).map(({ game }) => game);
    for (const [index, text] of source.readTexts(segment, games).entries()) {
      yield { ...segment.placeOf(games[index] ?? 0), text };
    }
  }
}
