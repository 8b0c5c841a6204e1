/**
 * What runs inside an exported page: it steps each board through its game. The page holds this function's source, so
 * it may use nothing from outside itself. `side` and `tint` are the size of a square and the paint of the last move.
 */
export function runPage(side: number, tint: string): void {
  const currentIn = (game: HTMLElement): HTMLElement | null => game.querySelector('.current');

  /** The first in the text is the line's own next move. A hidden solution cannot be stepped into. */
  function moveAfter(game: HTMLElement, move: HTMLElement | null): HTMLElement | null {
    const next = game.querySelector<HTMLElement>(`[data-after="${move?.dataset.move ?? -1}"]`);
    return next?.closest('details:not([open])') ? null : next;
  }

  /** The letter on each square, from a1, and the side to move. A move without a FEN of its own moves one piece. */
  function positionAfter(game: HTMLElement, move: HTMLElement | null): { letters: string[]; isWhite: boolean } {
    const moves = new Map([...game.querySelectorAll<HTMLElement>('[data-move]')].map((at) => [at.dataset.move, at]));
    const path: HTMLElement[] = [];
    let known = move ?? game;
    for (; !known.dataset.fen; known = moves.get(known.dataset.after) ?? game) path.push(known);
    const [placement = '', turn] = known.dataset.fen.split(' ');
    const ranks = placement.replace(/\d/g, (count) => ' '.repeat(+count)).split('/');
    const letters = [...ranks.reverse().join('')];
    for (const { dataset } of path.reverse()) {
      const [from = 0, to = 0] = (dataset.squares ?? '').split(' ').map(Number);
      [letters[to], letters[from]] = [letters[from] ?? ' ', ' '];
    }
    return { letters, isWhite: (turn === 'w') === (path.length % 2 === 0) };
  }

  function show(game: HTMLElement, move: HTMLElement | null): void {
    currentIn(game)?.classList.remove('current');
    move?.classList.add('current');
    const { squares, marks = '' } = (move ?? game).dataset;
    const { letters, isWhite } = positionAfter(game, move);
    const corner = (square: number): string => {
      const seen = game.dataset.side === 'black' ? 63 - square : square;
      return `x="${(seen % 8) * side}" y="${(7 - (seen >> 3)) * side}"`;
    };
    const tints = (squares?.split(' ') ?? []).map(
      (at) => `<rect ${corner(+at)} width="${side}" height="${side}" ${tint}/>`,
    );
    const pieces = letters.map((letter, index) => {
      const piece = (letter < 'a' ? 'w' : 'b') + letter.toLowerCase();
      return letter === ' ' ? '' : `<use href="#plyline-${piece}" ${corner(index)}/>`;
    });
    const caption = `${isWhite ? 'White' : 'Black'} to move`;
    const ranks = (letters.join('').match(/.{8}/g) ?? []).reverse().join('/');
    const fen = `${ranks.replace(/ +/g, ({ length }) => `${length}`)} ${isWhite ? 'w' : 'b'}`;
    const part = (selector: string): Element => game.querySelector(`.board ${selector}`) as Element;
    part('.position').innerHTML = tints.join('') + pieces.join('') + marks;
    part('[role=img]').setAttribute('aria-label', `Chess diagram, ${caption}: ${fen}`);
    part('figcaption').textContent = caption;
  }

  function step(game: HTMLElement, way: string): void {
    let move = currentIn(game);
    if (way === 'start') move = null;
    else if (way === 'back') move = game.querySelector(`[data-move="${move?.dataset.after}"]`);
    else if (way === 'forward') move = moveAfter(game, move) ?? move;
    else for (let next = moveAfter(game, move); next; next = moveAfter(game, next)) move = next;
    show(game, move);
  }

  const games = (): HTMLElement[] => [...document.querySelectorAll('article')];

  document.addEventListener('click', ({ target }) => {
    const clicked = (target as Element).closest<HTMLElement>('[data-move], button');
    const game = clicked?.closest('article');
    if (clicked?.id === 'solutions') {
      const opens = document.querySelector('main details:not([open], .tools)') !== null;
      for (const solution of document.querySelectorAll<HTMLDetailsElement>('main details:not(.tools)'))
        solution.open = opens;
      clicked.textContent = opens ? 'Hide all solutions' : 'Show all solutions';
    } else if (game && clicked?.dataset.step) step(game, clicked.dataset.step);
    else if (game && clicked) show(game, clicked);
  });

  document.addEventListener('keydown', (event) => {
    const way = { ArrowLeft: 'back', ArrowRight: 'forward', Home: 'start', End: 'end' }[event.key];
    const game = (event.target as Element).closest('article');
    if (!way || !game || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(game, way);
    currentIn(game)?.scrollIntoView({ block: 'nearest' });
  });

  // A solution must not stay on the board once it is closed, nor reach the paper as the puzzle's diagram.
  const rewindClosed = ({ target }: Event): void => {
    const game = (target as Element).closest('article');
    if (game && !(target as HTMLDetailsElement).open) show(game, null);
  };
  document.addEventListener('toggle', rewindClosed, true);
  addEventListener('beforeprint', () => {
    for (const game of games().filter(currentIn)) show(game, null);
  });
}
