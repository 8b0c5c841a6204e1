import type { Diagram, Orientation, SquareName } from '../../board/protocol';
import { cornerOf, parsePlacement, squareAt } from './geometry';

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const DARK_SQUARES = EIGHT.flatMap((y) => EIGHT.filter((x) => (x + y) % 2).map((x) => `M${x} ${y}h1v1h-1z`)).join('');

interface Props {
  diagram: Diagram;
  orientation: Orientation;
  selected?: SquareName;
  destinations: readonly SquareName[];
}

/** All that lies under the pieces. */
export function Squares({ diagram, orientation, selected, destinations }: Props) {
  const occupied = parsePlacement(diagram.placement);
  const tint = (square: SquareName | undefined, kind: string) =>
    square && <rect class={kind} data-at={square} {...cornerOf(square, orientation)} width="1" height="1" />;
  const destination = (square: SquareName) => {
    const { x, y } = cornerOf(square, orientation);
    const capture = occupied.has(square);
    return <circle class={capture ? 'capture' : 'destination'} cx={x + 0.5} cy={y + 0.5} r={capture ? 0.46 : 0.14} />;
  };
  return (
    <>
      <svg class="layer squares" viewBox="0 0 8 8" aria-hidden="true">
        <radialGradient id="check-glow">
          <stop offset="0.2" stop-color="#f01818" />
          <stop offset="1" stop-color="#f01818" stop-opacity="0.1" />
        </radialGradient>
        <rect class="light" width="8" height="8" />
        <path class="dark" d={DARK_SQUARES} />
        {tint(diagram.lastMove?.from, 'last-move')}
        {tint(diagram.lastMove?.to, 'last-move')}
        {tint(diagram.check, 'check')}
        {tint(selected, 'selected')}
        {destinations.map(destination)}
      </svg>
      <div class="layer coordinates" aria-hidden="true">
        {EIGHT.map((y) => (
          <i key={y} class="rank" style={{ '--at': y }} data-text={squareAt({ x: 0, y }, orientation)?.[1]} />
        ))}
        {EIGHT.map((x) => (
          <i key={x + 8} class="file" style={{ '--at': x }} data-text={squareAt({ x, y: 7 }, orientation)?.[0]} />
        ))}
      </div>
    </>
  );
}
