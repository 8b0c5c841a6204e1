import type { Filter } from '../../collection/filter';
import { searchFor } from '../../collection/search';
import type { LineColumn } from '../../text/line-column';
import { IndexedFile, type IndexOptions } from './indexed-file';

export interface SelectedGame extends LineColumn {
  readonly text: string;
}

/** The games that pass a filter, by their main lines, in the order of the file. No other game is parsed or decoded. */
export async function* selectGames(
  file: string,
  filter: Filter,
  options: IndexOptions = {},
): AsyncGenerator<SelectedGame> {
  const search = searchFor(filter);
  const source = new IndexedFile(file, options);
  for await (const segment of source.segments()) {
    const games = search(segment).map(({ game }) => game);
    for (const [index, text] of source.readTexts(segment, games).entries()) {
      yield { ...segment.placeOf(games[index] ?? 0), text };
    }
  }
}
