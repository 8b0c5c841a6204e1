/** Whose games, or which study. */
export interface Source {
  readonly kind: 'lichess' | 'chess.com' | 'study';
  /** A user name, or a study's id. */
  readonly name: string;
}

/** The two sites' addresses, and how to introduce ourselves there. */
export interface Sites {
  readonly lichess: string;
  readonly chessCom: string;
  /** Absent in a browser, which sends its own. */
  readonly userAgent?: string;
}

const NAME = '([\\w-]{2,50})';
const FORMS: readonly [Source['kind'], RegExp][] = [
  ['study', /^(?:https?:\/\/)?[^/\s]+\/(?:api\/)?study\/(?:embed\/)?(\w{8})(?:[/?#.]|$)/i],
  ['lichess', new RegExp(`^lichess(?:\\.org)?: *@?${NAME}$`, 'i')],
  ['lichess', new RegExp(`^(?:https?://)?(?:www\\.)?lichess\\.org/@/${NAME}(?:[/?#]|$)`, 'i')],
  ['chess.com', new RegExp(`^chess\\.?com: *@?${NAME}$`, 'i')],
  ['chess.com', new RegExp(`^(?:https?://)?(?:www\\.)?chess\\.com/(?:[\\w-]+/)?member/${NAME}(?:[/?#]|$)`, 'i')],
];

/** Reads `lichess:NAME`, `chess.com:NAME`, or the address of a profile or a study. Only the name is taken from it. */
export function parseSource(text: string): Source | undefined {
  for (const [kind, form] of FORMS) {
    const name = form.exec(text.trim())?.[1];
    if (name) return { kind, name };
  }
  return undefined;
}

export const siteOf = ({ kind }: Source): string => (kind === 'chess.com' ? kind : 'Lichess');

/** Both sites turn away a program that does not say what it is and where to find it. */
export const userAgentOf = (version: string): string =>
  `Plyline/${version} (contact: https://marketplace.visualstudio.com/items?itemName=plyline.plyline)`;

export function sitesFrom(environment: Readonly<Record<string, string | undefined>>, userAgent?: string): Sites {
  const address = (name: string, usual: string): string => (environment[name] || usual).replace(/\/+$/, '');
  return {
    lichess: address('PLYLINE_LICHESS_URL', 'https://lichess.org'),
    chessCom: address('PLYLINE_CHESSCOM_URL', 'https://api.chess.com'),
    userAgent,
  };
}
